"""Arithmetic and comparisons of quantities, such as `true_error(lda) - bayes_error() < 0.01`.

Python's parser reads the text, but nothing is ever run: the few forms below are all that is known.
"""

import ast
import inspect
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from patrec.errors import PatrecError, quoted
from patrec.lab.quiz.quantities import QUANTITIES
from patrec.lab.quiz.values import Result, Share, equal
from patrec.lab.results.results import Entry, Results

LONGEST, DEEPEST = 300, 30

_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_ORDER: dict[type, Callable[[float, float], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "abs": abs,
    "sqrt": math.sqrt,
    "ln": math.log,
    "exp": math.exp,
    "round": round,
    "percent": Share,
}


@dataclass(frozen=True)
class Scope:
    """The results that quantities are taken from, and the one that `before(...)` goes back to."""

    results: Results
    earlier: "Scope | None" = None

    def value(self, text: str) -> Result:
        if len(text) > LONGEST:
            raise PatrecError(f"An expression can be up to {LONGEST} characters long.")
        try:
            tree = ast.parse(" ".join(text.split()), mode="eval")
        except (SyntaxError, ValueError):
            raise PatrecError(f"{quoted(text)} is not an expression like posterior(1).") from None
        if _depth(tree) > DEEPEST:
            raise PatrecError(f"{quoted(text)} is nested too deeply.")
        try:
            return self._value(tree.body)
        except PatrecError:
            raise
        except (ArithmeticError, ValueError):
            raise PatrecError(f"{quoted(text)} has no finite value here.") from None

    def holds(self, text: str) -> bool:
        if not isinstance(value := self.value(text), bool):
            raise PatrecError(f"{quoted(text)} must be a comparison, like posterior(1) > 0.5.")
        return value

    def _value(self, node: ast.expr) -> Result:
        value = self._form(node)
        if isinstance(value, float | int) and not math.isfinite(value):
            raise ArithmeticError
        return value

    def _form(self, node: ast.expr) -> Result:
        match node:
            case ast.Constant(value=int() | float() | str() as constant):
                return constant
            case ast.List(elts=items):
                return tuple(map(self._number, items))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -self._number(operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                a, b = self._number(left), self._number(right)
                result = _ARITHMETIC[type(op)](a, b)
                if isinstance(a, Share) and isinstance(op, ast.Add | ast.Sub):
                    return a.changed(result, b)
                return result
            case ast.BoolOp(op=op, values=parts):
                return (all if isinstance(op, ast.And) else any)(
                    self.holds(ast.unparse(part)) for part in parts
                )
            case ast.Compare(left=left, ops=ops, comparators=rest):
                pairs = zip(ops, pairwise([left, *rest]), strict=True)
                return all(self._compare(op, *pair) for op, pair in pairs)
            case ast.Call(func=ast.Name(id="before"), args=[inner], keywords=[]):
                if self.earlier is None:
                    raise PatrecError("before(…) has nothing to go back to here.")
                return self.earlier._value(inner)
            case ast.Call(func=ast.Name(id=name), args=[inner], keywords=[]) if name in FUNCTIONS:
                return FUNCTIONS[name](self._number(inner))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self._quantity(name, arguments)
        raise PatrecError(f"{quoted(ast.unparse(node))} is not a quantity like bayes_error().")

    def _number(self, node: ast.expr) -> float:
        if not isinstance(value := self._value(node), int | float):
            raise PatrecError(f"{quoted(ast.unparse(node))} is not a single number.")
        return value

    def _compare(self, op: ast.cmpop, left: ast.expr, right: ast.expr) -> bool:
        if type(op) in _ORDER:
            return _ORDER[type(op)](self._number(left), self._number(right))
        if not isinstance(op, ast.Eq | ast.NotEq):
            raise PatrecError("Compare with <, <=, >, >=, == or !=.")
        return equal(self._value(left), self._value(right)) == isinstance(op, ast.Eq)

    def _quantity(self, name: str, nodes: list[ast.expr]) -> Result:
        if name not in QUANTITIES:
            raise PatrecError(f"There is no quantity {quoted(name)}, only {', '.join(QUANTITIES)}.")
        wanted = list(inspect.signature(QUANTITIES[name]).parameters.values())[1:]
        if wanted and wanted[-1].kind is inspect.Parameter.VAR_POSITIONAL:
            wanted *= max(len(nodes), 2)
        least = sum(p.default is p.empty and p.name != "x" for p in wanted)
        if not least <= len(nodes) <= len(wanted):
            raise PatrecError(f"Write it as {name}({', '.join(p.name for p in wanted)}).")
        arguments = [self._argument(p.name, node) for p, node in zip(wanted, nodes, strict=False)]
        at_probe = [self.results.probe for p in wanted[len(nodes) :] if p.name == "x"]
        return QUANTITIES[name](self.results, *arguments, *at_probe)

    def _argument(self, kind: str, node: ast.expr) -> Any:
        if kind in ("name", "rule"):  # To Python, naive-bayes is a subtraction.
            word = str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)
            return self._rule(word) if kind == "rule" else word
        data = self.results.data
        value = node.id if isinstance(node, ast.Name) else self._value(node)
        if kind == "x":
            if not (isinstance(value, tuple) and len(value) == data.dimension):
                raise PatrecError(f"A point here is {data.dimension} numbers in square brackets.")
            return np.array(value, dtype=float)
        what, names = ("feature", data.features) if kind in ("i", "j") else ("class", data.groups)
        if not (isinstance(value, int) and 1 <= value <= len(names)):
            raise PatrecError(f"There is no {what} {quoted(value)}: count from 1 to {len(names)}.")
        return value - 1

    def _rule(self, word: str) -> Entry:
        """A rule by its place from 1, or the last one of that name: the student's newest."""
        name = word.replace(" ", "").replace("_", "-")
        for entry in reversed(self.results.entries):
            if name in (entry.spec.name, str(entry.index + 1)):
                return entry
        raise PatrecError(f"The classifier {quoted(name)} is not ticked.")


def _depth(node: ast.AST) -> int:
    level, depth = [node], 0
    while level := [child for each in level for child in ast.iter_child_nodes(each)]:
        depth += 1
    return depth
