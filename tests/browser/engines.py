"""Firefox and WebKit, through WebDriver: Playwright drives only its own builds of them.

Their proxy is a local server that has nothing, so they reach no address but 127.0.0.1.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from urllib3.exceptions import ReadTimeoutError

from tests.browser.hosting import hosted

FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


def stopped_by_signal(service):
    """Neither driver has the address at which Selenium asks first, and it leaks their refusal."""
    service.send_remote_shutdown_command = lambda: None
    return service


@contextmanager
def confined(options):
    with hosted({}) as dead_end:
        address = f"127.0.0.1:{dead_end.server_port}"
        proxies = {"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
        options.proxy = Proxy({"proxyType": "manual", **proxies})
        yield options


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = stopped_by_signal(webdriver.FirefoxService(program("geckodriver")))
    with confined(options), webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    with screen() as display, confined(webdriver.WebKitGTKOptions()) as options:
        settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card

        def launch():
            service = webdriver.WebKitGTKService(path, env={**os.environ, **settings})
            return webdriver.WebKitGTK(options, stopped_by_signal(service))

        socket.setdefaulttimeout(45)  # Selenium would otherwise wait for ever.
        try:
            with twice_if_silent(launch) as driver:
                yield driver
        finally:
            socket.setdefaulttimeout(None)


def twice_if_silent(launch):
    """Now and then WebKit's driver starts no browser, and never answers."""
    try:
        return launch()
    except ReadTimeoutError:
        return launch()


@contextmanager
def screen():
    """A display that nobody sees, because WebKitGTK has no headless mode."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1600x1200x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
