"""Weighted minimax approximation by polynomials and their quotients, with the Remez exchange algorithm."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from mpmath import mp, mpf

Function = Callable[[mpf], mpf]
GRID_SIZE = 500
MOST_EXCHANGES = 30


@dataclass(frozen=True)
class Sample:
    x: mpf
    value: mpf
    weight: mpf


@dataclass(frozen=True)
class Quotient:
    """Coefficients run from the constant term up. A polynomial has the denominator [1]."""

    numerator: list[mpf]
    denominator: list[mpf]

    def error(self, sample: Sample) -> mpf:
        value = evaluate(self.numerator, sample.x) / evaluate(self.denominator, sample.x)
        return (value - sample.value) * sample.weight


def evaluate(coefficients: list[mpf], x: mpf) -> mpf:
    return mp.polyval(coefficients[::-1], x)


def sample_grid(target: Function, weight: Function, low: mpf, high: mpf) -> list[Sample]:
    """Chebyshev nodes: they crowd where the error changes fastest, and avoid the ends, where targets are 0/0."""
    nodes = (low + (high - low) * (1 - mp.cospi((i + 0.5) / GRID_SIZE)) / 2 for i in range(GRID_SIZE))
    return [Sample(x, target(x), abs(weight(x))) for x in nodes]


def level(reference: list[Sample], degree: int, denominator: list[mpf]) -> Quotient:
    """The quotient whose errors at the reference alternate evenly, linearized around the last denominator."""
    rows = [
        [point.x**k for k in range(degree + 1)]
        + [-point.value * point.x**k for k in range(1, len(denominator))]
        + [(-1) ** i * evaluate(denominator, point.x) / point.weight]
        for i, point in enumerate(reference)
    ]
    solution = list(mp.lu_solve(rows, [point.value for point in reference]))
    return Quotient(solution[: degree + 1], [mpf(1), *solution[degree + 1 : -1]])


def peaks(grid: list[Sample], quotient: Quotient, count: int) -> list[tuple[Sample, mpf]]:
    """The largest error between each two changes of sign, less the smaller ones at the ends."""
    errors = [(point, quotient.error(point)) for point in grid]
    runs = groupby(errors, key=lambda entry: entry[1] > 0)
    found = [max(((point, abs(error)) for point, error in run), key=lambda entry: entry[1]) for _, run in runs]
    while len(found) > count:
        found.pop(0 if found[0][1] < found[-1][1] else -1)
    return found


def minimax(grid: list[Sample], degree: int, denominator_degree: int) -> tuple[Quotient, mpf]:
    """Returns the best approximation and its largest weighted error."""
    count = degree + denominator_degree + 2
    reference = [grid[int((i + 0.7) * len(grid) / (count + 0.5))] for i in range(count)]
    quotient = Quotient([], [mpf(1)] + [mpf(0)] * denominator_degree)
    for _ in range(MOST_EXCHANGES):
        for _ in range(4 if denominator_degree else 1):
            quotient = level(reference, degree, quotient.denominator)
        found = peaks(grid, quotient, count)
        if len(found) < count:
            break
        reference = [point for point, _ in found]
        sizes = [size for _, size in found]
        if max(sizes) < 1.01 * min(sizes):
            return quotient, max(sizes)
    raise ArithmeticError(f"no fit of degree {degree}/{denominator_degree} converges")
