"""What the math library approximates, and the constants that it needs to more than working precision."""

from dataclasses import dataclass

from mpmath import mp, mpf
from remez import Function

mp.dps = 70


@dataclass(frozen=True)
class Fit:
    """`weight` turns an error in `target` into the relative error of the result that the library builds from it."""

    name: str
    formula: str
    target: Function
    weight: Function
    interval: tuple[float, float]
    degree: int
    denominator_degree: int | None = None
    stored_as: str = "real"


def of_square(function: Function) -> Function:
    return lambda z: function(mp.sqrt(z))


def exponential(name: str, formula: str, base: mpf, degree: int, stored_as: str = "real") -> Fit:
    reach = 0.5001 / mp.log(base, 2)
    return Fit(
        name, formula, lambda r: (base**r - 1) / r, lambda r: r / base**r, (-reach, reach), degree, None, stored_as
    )


def odd_tail(name: str, formula: str, function: Function, reach: mpf, degree: int) -> Fit:
    return Fit(
        name,
        formula,
        of_square(lambda x: (function(x) - x) / x**3),
        of_square(lambda x: x**3 / function(x)),
        (0, reach**2),
        degree,
    )


def stirling_remainder(a: mpf) -> mpf:
    return mp.loggamma(a) - (a - 0.5) * mp.log(a) + a - mp.log(2 * mp.pi) / 2


ATANH_REACH = (mp.sqrt(2) - 1) / (mp.sqrt(2) + 1)
# Near the end of the range that sin reduces inline, the rounded quotient can name the next quarter turn.
SINE_REACH = mp.pi / 4 + 0.012


def shared_fits(single: bool) -> list[Fit]:
    def pick(for_float: int, for_double: int) -> int:
        return for_float if single else for_double

    return [
        exponential("expQuotient", "e^r = 1 + r P(r)", mp.e, pick(4, 10)),
        exponential("exp2Quotient", "2^r = 1 + r P(r)", mpf(2), pick(4, 10)),
        exponential("exp10Quotient", "10^r = 1 + r P(r)", mpf(10), pick(5, 10)),
        Fit(
            "expTail",
            "e^r = 1 + r + r^2 P(r)",
            lambda r: (mp.expm1(r) - r) / r**2,
            lambda r: r**2 / mp.expm1(r),
            (-0.3467, 0.3467),
            pick(4, 9),
        ),
        Fit(
            "atanhLongTail",
            "atanh s = s + s^3 / 3 + s^5 P(s^2)",
            of_square(lambda s: (mp.atanh(s) - s - s**3 / 3) / s**5),
            lambda z: z**2,
            (0, ATANH_REACH**2),
            pick(2, 6),
        ),
        odd_tail("sinTail", "sin r = r + r^3 P(r^2)", mp.sin, SINE_REACH, pick(2, 5)),
        Fit(
            "cosQuotient",
            "cos r = 1 + r^2 P(r^2)",
            of_square(lambda r: (mp.cos(r) - 1) / r**2),
            of_square(lambda r: r**2 / mp.cos(r)),
            (0, SINE_REACH**2),
            pick(2, 5),
        ),
        odd_tail("tanTail", "tan r = r + r^3 P(r^2)", mp.tan, mp.pi / 4, pick(5, 13)),
        odd_tail("atanTail", "atan t = t + t^3 P(t^2)", mp.atan, mpf(1), pick(7, 18)),
        odd_tail("asinTail", "asin s = s + s^3 P(s^2)", mp.asin, mpf(0.5), pick(4, 11)),
        Fit("cubeRoot", "cbrt v = R(v)", mp.cbrt, lambda v: 1 / mp.cbrt(v), (0.353, 2.829), pick(2, 5), pick(2, 5)),
        Fit(
            "erfExponent",
            "erf a = 1 - e^(-a R(a))",
            lambda a: -mp.log(mp.erfc(a)) / a,
            lambda a: a * mp.erfc(a) / mp.erf(a),
            (0, pick(4, 6)),
            pick(6, 7),
            pick(0, 6),
        ),
        Fit(
            "erfcSlope",
            "erfc a = e^(-a^2) / (1 + a R(a))",
            lambda a: (mp.exp(-a * a) / mp.erfc(a) - 1) / a,
            lambda a: a * mp.erfc(a) * mp.exp(a * a),
            (0, pick(11, 28)),
            pick(4, 9),
            pick(4, 9),
        ),
        Fit(
            "gammaBulge",
            "1 / gamma(1 + f) = 1 + f (1 - f) P(f)",
            lambda f: (mp.rgamma(1 + f) - 1) / (f * (1 - f)),
            lambda f: mpf(1),
            (0, 1),
            pick(6, 14),
        ),
        Fit(
            "stirlingTail",
            "lgamma a = (a - 1/2) log a - a + log(2 pi) / 2 + P(1 / a^2) / a",
            of_square(lambda u: stirling_remainder(1 / u) / u),
            mp.sqrt,
            (0, 1 / 24**2),
            pick(1, 3),
        ),
    ]


def float_fits() -> list[Fit]:
    return [
        *shared_fits(single=True),
        Fit(
            "log1pTail",
            "log(1 + f) = f + f^2 P(f)",
            lambda f: (mp.log1p(f) - f) / f**2,
            lambda f: f**2 / mp.log1p(f),
            (mp.sqrt(0.5) - 1, mp.sqrt(2) - 1),
            7,
        ),
        Fit(
            "wideLog2Quotient",
            "log2((1 + s) / (1 - s)) = s P(s^2)",
            of_square(lambda s: 2 * mp.atanh(s) / s / mp.ln2),
            lambda z: mp.ln2 / 2,
            (0, ATANH_REACH**2),
            3,
            stored_as="double",
        ),
        exponential("wideExp2Quotient", "2^r = 1 + r P(r)", mpf(2), 5, stored_as="double"),
        Fit(
            "sinpiQuotient",
            "sin(pi h) = h P(h^2)",
            of_square(lambda h: mp.sinpi(h) / h),
            of_square(lambda h: h / mp.sinpi(h)),
            (0, 0.25),
            4,
        ),
        Fit(
            "cospiQuotient",
            "cos(pi h) = 1 + h^2 P(h^2)",
            of_square(lambda h: (mp.cospi(h) - 1) / h**2),
            lambda z: z,
            (0, 0.25),
            3,
        ),
    ]


def double_fits() -> list[Fit]:
    return [*shared_fits(single=False), odd_tail("atanhTail", "atanh s = s + s^3 P(s^2)", mp.atanh, ATANH_REACH, 6)]


@dataclass(frozen=True)
class Constant:
    """A sum of `parts` numbers. If `spare_bits` is given, the first is rounded down and leaves that many bits zero."""

    name: str
    value: mpf
    parts: int
    spare_bits: int | None = None


def constants(exponent_bits: int) -> list[Constant]:
    # The product of a leading part and any exponent is exact.
    spare = exponent_bits + 1
    return [
        Constant("lnTwoParts", +mp.ln2, 2, spare),
        Constant("log10TwoParts", mp.log10(2), 2, spare),
        Constant("log2EParts", 1 / mp.ln2, 2),
        Constant("log10EParts", 1 / mp.ln10, 2),
        Constant("thirdParts", mpf(1) / 3, 2),
        Constant("halfPiParts", mp.pi / 2, 3),
    ]
