"""A rule's formula, typeset with its current numbers. Classes are numbered: names stay text."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.classifiers.bernoulli_bayes import BinarizedRule
from patrec.classifiers.knn import VoteRule
from patrec.classifiers.likelihood_ratio import ThresholdRule
from patrec.classifiers.parzen import ParzenRule
from patrec.distributions import Bernoulli, Exponential, Gaussian, Mixture
from patrec.distributions.base import Density
from patrec.estimators.rules import BayesRule, DensityRule, Rule
from patrec.lab.results.results import Results
from patrec.lab.results.trained import Trained
from patrec.lab.scene.blocks import Block, Formula, Note
from patrec.numerals import subscript
from patrec.problem import is_zero_one
from patrec.theory.discriminants import Discriminants

MOST_TERMS, TERMS_A_LINE, _MOST_LINES = 11, 3, 8
_FAR = 1e4
"""About a farther origin, a polynomial is not multiplied out: its digits would cancel."""


def blocks(results: Results, rule: Trained) -> list[Block]:
    names = [results.data.names[k] for k in rule.classifier.classes_]
    whole, last = rule.classifier.rule_, rule.last.rule_
    joint = last.joint if isinstance(last, BayesRule) else last
    shown: list[Block] = []
    if isinstance(last, ThresholdRule):
        ratio = r"\ln \dfrac{p(x \mid 2)}{p(x \mid 1)}"
        shown.append(Formula(f"h(x) = {ratio} {_signed(-last.threshold)}"))
    if g := whole.polynomials():
        shown += _polynomials(g, names)
    else:
        shown += (scores := _scores(joint))
        if isinstance(last, BayesRule) and not scores:  # All that is known is that it has them.
            shown.append(Formula(r"g_i = P(i \mid x)"))
        if isinstance(last, BayesRule) and not is_zero_one(last.loss):
            shown += [*_risks(last.loss), Note("The least r wins.", "quiet")]
        elif scores or isinstance(last, BayesRule):
            shown.append(Note("The largest g wins.", "quiet"))
        if shown and whole is not last:
            shown.append(Note("Here x is what the feature steps give.", "quiet"))
    if isinstance(joint, BinarizedRule):
        shown.append(Note(f"Each x is 1 above {joint.threshold:g}, and otherwise 0.", "quiet"))
    if rule.rejects:
        risk = r"\min_j \sum_i L_{ij} P(i \mid x)"
        cost = _number(results.scenario.reject_cost or 0)
        shown.append(Formula(rf"\text{{reject if }} {risk} > {cost}"))
    return shown


def _polynomials(g: Discriminants, names: Sequence[str]) -> list[Block]:
    A = np.zeros((len(g.c), 0, 0)) if g.A is None else g.A
    b, c, letter = g.b, g.c, "x"
    shown: list[Block] = []
    if np.abs(g.origin).max() > _FAR:
        letter = "z"
        shown.append(Formula(f"z = x - {_vector(g.origin, digits=12)}"))
    else:
        pull = np.zeros_like(b) if g.A is None else g.A @ g.origin
        b, c = b - 2 * pull, c + (pull - b) @ g.origin
    if len(c) == 2:
        terms = _terms(A[1] - A[0], b[1] - b[0], c[1] - c[0], letter)
        verdict = f"Chooses {names[1]} where h > 0, and otherwise {names[0]}."
        return [Formula(_aligned([("h(x)", terms)])), *shown, Note(verdict, "quiet")]
    rows = [(f"g_{k + 1}", _terms(A[k], b[k], c[k], letter)) for k in range(len(c[:_MOST_LINES]))]
    key = ", ".join(f"g{subscript(k + 1)} for {name}" for k, name in enumerate(names[:_MOST_LINES]))
    more = ", and so on" if len(c) > _MOST_LINES else ""
    verdict = f"The largest wins: {key}{more}."
    return [Formula(_aligned(rows)), *shown, Note(verdict, "quiet")]


def _terms(A: Array, b: Vector, c: float, letter: str) -> list[str]:
    """z'Az + b'z + c as signed terms, cut short where there are many."""
    if math.isinf(c):
        return [_signed(c)]

    def variable(j: int) -> str:
        return f"{letter}_{{{j + 1}}}" if len(b) > 1 else letter

    def products() -> Iterator[tuple[float, str]]:
        for i, j in combinations_with_replacement(range(len(A)), 2):
            yield (
                (A[i, i], f"{variable(i)}^2")
                if i == j
                else (2 * A[i, j], variable(i) + variable(j))
            )
        yield from ((weight, variable(j)) for j, weight in enumerate(b))

    terms: list[str] = []
    for weight, product in products():
        if weight and len(terms) == MOST_TERMS - 1:
            terms.append(r"+ \cdots")
            break
        terms += [rf"{_signed(weight)}\,{product}"] if weight else []
    return [*terms, _signed(c)] if c or not terms else terms


def _scores(joint: Rule) -> list[Block]:
    """P(i) p(x | i), or what stands for it, for a rule that is no polynomial.

    A rule of any other kind has no formula here.
    """
    if isinstance(joint, BinarizedRule):
        return _scores(joint.binary)
    if isinstance(joint, VoteRule):
        votes = rf"\dfrac{{\text{{votes for }} i \text{{ of the {joint.k} nearest}}}}{{{joint.k}}}"
        return [Formula(f"g_i = {votes}")]
    if isinstance(joint, ParzenRule):
        bump = rf"N(x;\, x_n,\, {_number(joint.densities[0].bandwidth)}^2 I)"
        return [Formula(rf"\displaystyle g_i = \frac{{P_i}}{{N_i}} \sum_{{n \in i}} {bump}")]
    if isinstance(joint, DensityRule):
        pairs = enumerate(zip(joint.priors[:_MOST_LINES], joint.densities, strict=False), start=1)
        return [Formula(_aligned([(f"g_{k}", _density(P, p)) for k, (P, p) in pairs], 1))]
    return []


def _density(prior: float, density: Density) -> list[str]:
    """The terms of P p(x), each with its weight and its mean."""
    if isinstance(density, Mixture):
        pairs = zip(density.weights, density.components, strict=True)
        terms = [term for weight, part in pairs for term in _density(prior * weight, part)]
        return terms if len(terms) <= 3 else [*terms[:2], r"+ \cdots"]
    if isinstance(density, Gaussian):
        spread = _number(density.cov[0, 0]) if density.dimension == 1 else "S"
        return [rf"{_signed(prior)}\, N({_vector(density.mean)},\, {spread})"]
    if isinstance(density, Bernoulli | Exponential):
        return [rf"{_signed(prior)}\, \text{{{type(density).__name__}}}{_vector(density.mean)}"]
    return [rf"{_signed(prior)}\, p(x)"]


def _risks(loss: Matrix) -> list[Block]:
    """Up to a common factor, the expected loss of each choice."""
    rows = [
        (
            f"r_{j + 1}",
            [rf"{_signed(L)}\,g_{{{i + 1}}}" for i, L in enumerate(column) if L] or ["0"],
        )
        for j, column in enumerate(loss.T[:_MOST_LINES])
    ]
    return [Formula(_aligned(rows))]


def _aligned(rows: Sequence[tuple[str, list[str]]], each: int = TERMS_A_LINE) -> str:
    lines = []
    for left, terms in rows:
        first, *rest = (" ".join(terms[k : k + each]) for k in range(0, len(terms), each))
        lines += [f"{left} &= {first.removeprefix('+')}", *(rf"&\quad {line}" for line in rest)]
    return r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"


def _number(value: float, digits: int = 4) -> str:
    mantissa, _, power = f"{value + 0.0:.{digits}g}".replace("inf", r"\infty").partition("e")
    return rf"{mantissa}{{\times}}10^{{{int(power)}}}" if power else mantissa


def _signed(value: float) -> str:
    return f"{'-' if value < 0 else '+'} {_number(abs(value))}"


def _vector(values: Vector, digits: int = 3) -> str:
    shown = [_number(value, digits) for value in values[:4]]
    if len(values) > 4:
        shown.append(r"\ldots")
    return shown[0] if len(values) == 1 else f"({', '.join(shown)})"
