"""Makes the imports at the page's start-up faster."""

import dataclasses
import gc
import marshal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any

KEPT = Path(__file__).with_name("dataclasses.marshal")


@contextmanager
def reusing_dataclass_code(compiled: dict[str, CodeType]) -> Iterator[None]:
    """`dataclasses` writes each class's methods as text. Compile only text that is new."""

    def run(text: str, *namespaces: dict[str, Any]) -> None:
        if text not in compiled:
            compiled[text] = compile(text, "<string>", "exec")
        exec(compiled[text], *namespaces)

    vars(dataclasses)["exec"] = run
    try:
        yield
    finally:
        del vars(dataclasses)["exec"]


@contextmanager
def starting() -> Iterator[None]:
    """The time of start-up's imports. They make many objects and no garbage, so none is sought."""
    gc.disable()
    try:
        with reusing_dataclass_code(marshal.loads(KEPT.read_bytes())):
            yield
    finally:
        gc.freeze()
        gc.enable()
