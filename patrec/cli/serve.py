"""`patrec serve`: the lab on this computer."""

import argparse

from patrec.cli.site import add_contents, contents
from patrec.errors import PatrecError
from patrec.site.server import SiteServer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # A fixed default, because the browser keeps saved work for each address.
    parser.add_argument("--port", type=int, default=8765, help="default 8765; 0 takes a free one")
    add_contents(parser)


def run(args: argparse.Namespace) -> int:
    files = contents(args)
    try:
        server = SiteServer(files, args.port)
    except (OSError, OverflowError) as error:
        raise PatrecError(
            f"Port {args.port} cannot be used ({error}). Choose another with --port."
        ) from error
    with server:
        print(f"The lab is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
    return 0
