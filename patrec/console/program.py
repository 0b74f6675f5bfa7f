"""One run of a student's program, from a clean start, on the lab's scenario."""

import ast
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

import patrec
from patrec.console import showing
from patrec.console.output import CURRENT, Output, Send, shortened
from patrec.console.tracebacks import PROGRAM, explained
from patrec.console.wheels import NotOnThisSite
from patrec.errors import PatrecError
from patrec.evaluation.naming import Predictor
from patrec.lab.drawing.plane import Plane
from patrec.lab.programs import rule_map
from patrec.lab.results.results import Results
from patrec.lab.worker import wire
from patrec.problem import Problem

BACKEND = "module://patrec.console.figures"


def run(source: str, results: Results, send: Send) -> None:
    output = Output(send)
    outer = CURRENT.set(output)
    with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings():
        warnings.showwarning = _warn
        try:
            value = _evaluate(source, _names(results, output))
            output.send_tail()
            _present(value, output)
        except BaseException as error:
            output.send_tail()
            if not (isinstance(error, SystemExit) and not error.code):
                send("error", explained(error, source))
            if isinstance(error, NotOnThisSite):
                send("offer", "")
        finally:
            CURRENT.reset(outer)
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")


def _evaluate(source: str, names: dict[str, Any]) -> object:
    """Run the program, and give the value of its last line if that is an expression."""
    tree = ast.parse(source, PROGRAM)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if tree.body and isinstance(final := tree.body[-1], ast.Expr):
        last, tree.body = final.value, tree.body[:-1]
    exec(compile(tree, PROGRAM, "exec"), names)
    return eval(compile(ast.Expression(last), PROGRAM, "eval"), names)


def _present(value: object, output: Output) -> None:
    """The last value, and any figures that were drawn but not yet shown."""
    if "matplotlib.figure" in sys.modules:
        from patrec.console import figures

        value = figures.finish(value)
    if value is not None:
        output.send("value", shortened(repr(value)))


def _names(results: Results, output: Output) -> dict[str, Any]:
    """What a program starts with. The arrays are its own to change."""

    def show(
        *rules: Predictor,
        problem: Problem | None = None,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
    ) -> None:
        """Draw rules, with their errors: on the lab's data, or on the data given."""
        if problem is None and X is None and y is None:
            data, shown = results.data, rule_map.on_data(rules, results.data)
            plane = Plane.of(results) if data.dimension > 1 else None
        else:
            data, shown = rule_map.gathered(rules, problem, X, y)
            plane = Plane.through(data, 0, 1) if data.dimension > 1 else None
        output.picture("scene", wire.pack(showing.scene(shown, data, plane)))

    names = {"__name__": "__main__", "pr": patrec, "np": np, "show": show, "input": _no_input}
    if results.doubt:
        print(f"There is no X or y until the lab's table is settled. {results.doubt}")
        return names
    data, test = results.data, results.data.test
    return names | {
        "problem": data.problem,
        "X": data.training.X.copy(),
        "y": data.training.y.copy(),
        "X_test": test.X.copy() if test else None,
        "y_test": test.y.copy() if test else None,
        "class_names": data.names,
        "feature_names": data.features,
    }


def _no_input(prompt: object = "") -> NoReturn:
    raise PatrecError("input() cannot wait for typing here. Put the value in the program.")


def _warn(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: str | None = None,
) -> None:
    print(f"Line {lineno}: " * (filename == PROGRAM) + f"{category.__name__}: {message}")
