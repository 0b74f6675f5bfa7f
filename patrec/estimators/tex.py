"""Numbers, matrices and polynomials in TeX, for the formulas of rules."""

import math
from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.estimators.description import Equation
from patrec.numerals import subscript
from patrec.theory.discriminants import Discriminants

MOST_LINES = 8
_MOST_TERMS, _TERMS_A_LINE, _MOST_ENTRIES = 12, 3, 4
_FAR = 1e4
"""About a farther origin, a polynomial is not multiplied out, because its digits would cancel."""


class WhoWins(str):
    """The sentence that says which class wins. A rule that decides differently replaces it."""


def number(value: float, digits: int = 4) -> str:
    """To so many significant digits."""
    mantissa, _, power = f"{value + 0.0:.{digits}g}".replace("inf", r"\infty").partition("e")
    return rf"{mantissa}{{\times}}10^{{{int(power)}}}" if power else mantissa


def signed(value: float) -> str:
    """A term of a sum."""
    return f"{'-' if value < 0 else '+'} {number(abs(value))}"


def array(value: Array | float, digits: int = 3) -> str:
    """A number, a vector or a matrix. A large one is cut short with dots."""
    A = np.asarray(value)
    if A.size == 1:
        return number(A.item(), max(digits, 4))
    down, across = (n if n <= _MOST_ENTRIES else _MOST_ENTRIES - 1 for n in np.atleast_2d(A).shape)
    rows = [
        [number(x, digits) for x in row] + [r"\cdots"] * (across < A.shape[-1])
        for row in np.atleast_2d(A)[:down, :across].tolist()
    ]
    if A.ndim == 1:
        return f"({', '.join(rows[0])})"
    if down < len(A):
        rows.append([r"\vdots"] * across + [r"\ddots"] * (across < A.shape[1]))
    return r"\begin{bmatrix}" + r" \\ ".join(map(" & ".join, rows)) + r"\end{bmatrix}"


def aligned(rows: Sequence[tuple[str, Sequence[str]]], each: int = _TERMS_A_LINE) -> Equation:
    """Equations, each given as its left side and the terms of its right, `each` terms to a line."""
    lines = []
    for left, terms in rows:
        first, *rest = (" ".join(terms[k : k + each]) for k in range(0, len(terms), each))
        lines += [f"{left} &= {first.removeprefix('+')}", *(rf"&\quad {line}" for line in rest)]
    return Equation(r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}")


def is_short(b: Matrix, curved: bool) -> bool:
    """Whether polynomials for these (classes, features) are worth reading term by term."""
    K, d = map(int, b.shape)
    terms = (d + 1) * (d + 2) // 2 if curved else d + 1
    return terms * (1 if K == 2 else K) <= _MOST_TERMS


def polynomials(g: Discriminants) -> list[Equation]:
    """h(x) for two classes, or else each g_k, with their numbers. Nothing if they are long."""
    if not is_short(g.b, curved=g.A is not None):
        return []
    A = np.zeros((len(g.c), 0, 0)) if g.A is None else g.A
    b, c, letter, shift = g.b, g.c, "x", []
    if np.abs(g.origin).max() > _FAR:
        letter, shift = "z", [Equation(f"z = x - {array(g.origin, digits=12)}")]
    else:
        pull = np.zeros_like(b) if g.A is None else g.A @ g.origin
        b, c = b - 2 * pull, c + (pull - b) @ g.origin
    if len(c) == 2:
        return [aligned([("h(x)", _terms(A[1] - A[0], b[1] - b[0], c[1] - c[0], letter))]), *shift]
    rows = [(f"g_{k + 1}", _terms(A[k], b[k], c[k], letter)) for k in range(len(c))]
    return [aligned(rows), *shift]


def verdict(names: Sequence[str], of_scores: bool = False) -> WhoWins:
    """How h, or the largest g, chooses. `of_scores` says that h comes from two scores g."""
    if len(names) == 2:
        h = "h = g₂ − g₁" if of_scores else "h"
        return WhoWins(f"Chooses {names[1]} where {h} > 0, and otherwise {names[0]}.")
    key = ", ".join(f"g{subscript(k + 1)} for {name}" for k, name in enumerate(names[:MOST_LINES]))
    return WhoWins(f"The largest wins: {key}{', and so on' * (len(names) > MOST_LINES)}.")


def risks(loss: Matrix) -> Equation:
    """The expected loss r_j of each choice."""
    if len(loss) > 4:
        return Equation(r"r_j = \textstyle\sum_k L_{kj} P(k \mid x)")
    sums = [[rf"{signed(L)}\,P({k + 1} \mid x)" for k, L in enumerate(to) if L] for to in loss.T]
    return aligned([(f"r_{j + 1}", terms or ["0"]) for j, terms in enumerate(sums)], each=2)


def _terms(A: Array, b: Vector, c: float, letter: str) -> list[str]:
    """z'Az + b'z + c, as signed terms."""
    if math.isinf(c):
        return [signed(c)]
    z = [f"{letter}_{{{j + 1}}}" for j in range(len(b))] if len(b) > 1 else [letter]
    products = [
        (A[i, i], f"{z[i]}^2") if i == j else (2 * A[i, j], z[i] + z[j])
        for i, j in combinations_with_replacement(range(len(A)), 2)
    ]
    terms = [rf"{signed(w)}\,{term}" for w, term in (*products, *zip(b, z, strict=True)) if w]
    return [*terms, signed(c)] if c or not terms else terms
