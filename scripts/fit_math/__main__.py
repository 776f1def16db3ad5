"""Rewrites the math library's coefficient headers. Run as `python3 scripts/fit_math`; needs mpmath and clang-format."""

import re
import subprocess
from pathlib import Path

from fits import Constant, Fit, constants, double_fits, float_fits
from mpmath import mp, mpf
from remez import minimax, sample_grid

FOLDER = Path(__file__).resolve().parents[2] / "kernels-builtin/math/generated"
DIGITS = {"float": 24, "double": 53}
EXPONENT_BITS = {"float": 8, "double": 11}


def rounded(value: mpf, digits: int, direction: str = "n") -> mpf:
    return mpf(value, prec=digits, rounding=direction)


def array(element: str, name: str, values: list[mpf]) -> str:
    suffix = "f" if element == "float" else ""
    literals = (re.sub(r"\.?0*p", "p", float(rounded(value, DIGITS[element])).hex()) + suffix for value in values)
    return f"static __constant {element} {name}[] = {{{', '.join(literals)}}};"


def split(constant: Constant, real: str) -> str:
    parts = []
    if constant.spare_bits is not None:
        parts.append(rounded(constant.value, DIGITS[real] - constant.spare_bits, "d"))
    while len(parts) < constant.parts:
        parts.append(rounded(constant.value - sum(parts), DIGITS[real]))
    return array(real, constant.name, parts)


def fitted(fit: Fit, real: str) -> str:
    low, high = map(mpf, fit.interval)
    quotient, error = minimax(sample_grid(fit.target, fit.weight, low, high), fit.degree, fit.denominator_degree or 0)
    element = real if fit.stored_as == "real" else fit.stored_as
    lines = [
        f"\n// {fit.formula} on [{float(low):.4g}, {float(high):.4g}], to 2^{float(mp.log(error, 2)):.1f}.",
        array(element, fit.name, quotient.numerator),
    ]
    if fit.denominator_degree is not None:
        lines.append(array(element, fit.name + "Denominator", quotient.denominator))
    return "\n".join(lines)


def two_over_pi(word_count: int) -> str:
    with mp.workprec(64 * word_count + 64):
        words = [int(mp.ldexp(2 / mp.pi, 64 * i)) % 2**64 for i in range(word_count)]
    return (
        "// The bits of 2 / pi. The binary point follows the first word.\n"
        f"static __constant ulong twoOverPiWords[] = {{{', '.join(f'{word:#018x}' for word in words)}}};"
    )


def write(name: str, declarations: list[str]) -> None:
    path = FOLDER / name
    path.write_text("\n".join(["// Written by scripts/fit_math. Do not edit.\n#pragma once\n", *declarations, ""]))
    subprocess.run(["clang-format-22", "-i", path], check=True)


def main() -> None:
    for real, fits in (("float", float_fits()), ("double", double_fits())):
        splits = [split(constant, real) for constant in constants(EXPONENT_BITS[real])]
        write(f"{real}_coefficients.h", splits + [fitted(fit, real) for fit in fits])
    write("two_over_pi.h", [two_over_pi(20)])


main()
