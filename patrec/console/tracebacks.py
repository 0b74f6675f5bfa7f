"""An error as a student needs it: the program's own lines, and the message."""

import traceback

from patrec.console.output import shortened
from patrec.errors import PatrecError

PROGRAM = "<program>"
MOST_LINES = 6


def explained(error: BaseException, source: str) -> str:
    lines = source.split("\n")
    places = [
        (number, frame.f_code.co_name)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == PROGRAM
    ]
    message = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, SyntaxError) and error.filename == PROGRAM and error.lineno:
        places.append((error.lineno, "<module>"))
        message = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, PatrecError):
        message = str(error)
    elif isinstance(error, NameError | AttributeError):  # These can add "Did you mean ...?"
        message = "".join(
            traceback.TracebackException.from_exception(error).format_exception_only()
        )
    elif isinstance(error, ModuleNotFoundError):
        message += "\nThis tab has patrec, NumPy, matplotlib and Python's standard library."
    shown = [
        f"Line {number}{'' if name == '<module>' else f', in {name}'}: "
        + "".join(lines[number - 1 : number]).strip()
        for number, name in list(dict.fromkeys(places))[
            -MOST_LINES:
        ]  # Recursion gives the same line many times.
    ]
    return shortened("\n".join([*shown, message.strip()]))
