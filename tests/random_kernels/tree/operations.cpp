#include "tests/random_kernels/tree/operations.h"

#include <algorithm>
#include <cmath>

namespace weft::fuzz {
namespace {

using UnsignedWide = unsigned __int128;

Wide widen(Scalar scalar, Word word) { return isSigned(scalar) ? Wide{static_cast<int64_t>(word)} : Wide{word}; }
Wide saturated(Scalar scalar, Wide value) { return std::clamp(value, lowest(scalar), highest(scalar)); }
uint64_t bitsOfFirst(const Operands& x) { return fromBits(integerOfSize(sizeOf(x.scalar), false), x.a); }
int shiftCount(const Operands& x) { return static_cast<int>(x.b & (x.bits() - 1)); }
Wide product(const Operands& x) { return static_cast<Wide>(static_cast<UnsignedWide>(x.a) * x.b); }

Wide unlessOverflow(const Operands& x, Wide result) {
  requireDefined(!isSigned(x.scalar) || result == saturated(x.scalar, result), "signed overflow");
  return result;
}

Wide quotient(const Operands& x) {
  requireDefined(x.b != 0, "division by zero");
  return unlessOverflow(x, x.a / x.b);
}

Wide rotated(const Operands& x) {
  const UnsignedWide shifted = static_cast<UnsignedWide>(bitsOfFirst(x)) << shiftCount(x);
  return static_cast<Wide>(shifted | shifted >> x.bits());
}

template <class Number>
Number clamped(Number value, Number low, Number high) {
  requireDefined(low <= high, "clamp to an empty range");
  return std::clamp(value, low, high);
}

/// Implementations may take either of two zeros for the smaller.
RealOperands ordered(const RealOperands& x) {
  requireDefined(x.a != x.b || std::signbit(x.a) == std::signbit(x.b), "minimum or maximum of two zeros");
  return x;
}

/// Division and square root need only be correctly rounded for doubles.
double ifDouble(const RealOperands& x, double result) {
  requireDefined(x.scalar == Scalar::Double, "inexact float operation");
  return result;
}

double fused(const RealOperands& x) {
  return x.scalar == Scalar::Float ? std::fmaf(x.a, x.b, x.c) : std::fma(x.a, x.b, x.c);
}

#define INTEGERS(result) [](const Operands& x) -> Wide { return result; }
#define REALS(result) [](const RealOperands& x) -> double { return result; }
#define COMPARISON(symbol) {#symbol, "($0 " #symbol " $1)", Comparison, INTEGERS(x.a symbol x.b), REALS(x.a symbol x.b)}

using enum Operation::Kind;

// A float's sum, difference or product may be computed as a double: rounding twice then changes nothing.
constexpr Operation table[] = {
    {"+", "($0 + $1)", Operator, INTEGERS(unlessOverflow(x, x.a + x.b)), REALS(x.a + x.b)},
    {"-", "($0 - $1)", Operator, INTEGERS(unlessOverflow(x, x.a - x.b)), REALS(x.a - x.b)},
    {"*", "($0 * $1)", Operator, INTEGERS(unlessOverflow(x, product(x))), REALS((x.a * x.b))},
    {"/", "($0 / $1)", Operator, quotient, REALS(ifDouble(x, x.a / x.b))},
    {"%", "($0 % $1)", Operator, INTEGERS(x.a - quotient(x) * x.b)},
    {"&", "($0 & $1)", Operator, INTEGERS((x.a & x.b))},
    {"|", "($0 | $1)", Operator, INTEGERS(x.a | x.b)},
    {"^", "($0 ^ $1)", Operator, INTEGERS(x.a ^ x.b)},
    {"<<", "($0 << $1)", Operator, INTEGERS(bitsOfFirst(x) << shiftCount(x))},
    {">>", "($0 >> $1)", Operator, INTEGERS(x.a >> shiftCount(x))},
    {"~", "(~$0)", Operator, INTEGERS(~x.a)},
    {"negate", "(- $0)", Operator, INTEGERS(unlessOverflow(x, -x.a)), REALS(-x.a)},
    COMPARISON(<),
    COMPARISON(<=),
    COMPARISON(>),
    COMPARISON(>=),
    COMPARISON(==),
    COMPARISON(!=),
    {"min", "min($0, $1)", Builtin, INTEGERS(std::min(x.a, x.b)), REALS(std::min(ordered(x).a, x.b))},
    {"max", "max($0, $1)", Builtin, INTEGERS(std::max(x.a, x.b)), REALS(std::max(ordered(x).a, x.b))},
    {"clamp", "clamp($0, $1, $2)", Builtin, INTEGERS(clamped(x.a, x.b, x.c))},
    {"abs", "abs($0)", UnsignedBuiltin, INTEGERS(unlessOverflow(x, x.a < 0 ? -x.a : x.a))},
    {"abs_diff", "abs_diff($0, $1)", UnsignedBuiltin, INTEGERS(x.a < x.b ? x.b - x.a : x.a - x.b)},
    {"add_sat", "add_sat($0, $1)", Builtin, INTEGERS(saturated(x.scalar, x.a + x.b))},
    {"sub_sat", "sub_sat($0, $1)", Builtin, INTEGERS(saturated(x.scalar, x.a - x.b))},
    {"hadd", "hadd($0, $1)", Builtin, INTEGERS((x.a + x.b) >> 1)},
    {"rhadd", "rhadd($0, $1)", Builtin, INTEGERS((x.a + x.b + 1) >> 1)},
    {"mul_hi", "mul_hi($0, $1)", Builtin, INTEGERS(product(x) >> x.bits())},
    {"mad_hi", "mad_hi($0, $1, $2)", Builtin, INTEGERS(unlessOverflow(x, (product(x) >> x.bits()) + x.c))},
    {"rotate", "rotate($0, $1)", Builtin, rotated},
    {"clz", "clz($0)", Builtin, INTEGERS(x.bits() - std::bit_width(bitsOfFirst(x)))},
    {"popcount", "popcount($0)", Builtin, INTEGERS(std::popcount(bitsOfFirst(x)))},
    {"bitselect", "bitselect($0, $1, $2)", Builtin, INTEGERS((x.a & ~x.c) | (x.b & x.c))},
    {"fabs", "fabs($0)", Builtin, nullptr, REALS(std::fabs(x.a))},
    {"floor", "floor($0)", Builtin, nullptr, REALS(std::floor(x.a))},
    {"ceil", "ceil($0)", Builtin, nullptr, REALS(std::ceil(x.a))},
    {"trunc", "trunc($0)", Builtin, nullptr, REALS(std::trunc(x.a))},
    {"rint", "rint($0)", Builtin, nullptr, REALS(std::rint(x.a))},
    {"round", "round($0)", Builtin, nullptr, REALS(std::round(x.a))},
    {"fmin", "fmin($0, $1)", Builtin, nullptr, REALS(std::min(ordered(x).a, x.b))},
    {"fmax", "fmax($0, $1)", Builtin, nullptr, REALS(std::max(ordered(x).a, x.b))},
    {"fdim", "fdim($0, $1)", Builtin, nullptr, REALS(std::fdim(x.a, x.b))},
    {"copysign", "copysign($0, $1)", Builtin, nullptr, REALS(std::copysign(x.a, x.b))},
    {"step", "step($0, $1)", Builtin, nullptr, REALS(x.b >= x.a)},
    {"fma", "fma($0, $1, $2)", Builtin, nullptr, fused},
    {"sqrt", "sqrt(fabs($0))", Builtin, nullptr, REALS(ifDouble(x, std::sqrt(std::fabs(x.a))))},
};

/// Keeps infinities and NaNs, whose payloads are not specified, out of every kernel.
Word finite(Scalar scalar, double real) {
  const Word word = fromReal(scalar, real);
  requireDefined(std::isfinite(toReal(word)), "floating-point overflow");
  return word;
}

}  // namespace

int Operation::arity() const { return static_cast<int>(std::ranges::count(pattern, '$')); }

Type Operation::resultFor(const Type& operand) const {
  if (kind == Comparison) return operand.isVector() ? operand.asSigned() : Scalar::Int;
  return kind == UnsignedBuiltin ? operand.asUnsigned() : operand;
}

Word Operation::compute(Scalar scalar, Word a, Word b, Word c) const {
  if (isFloat(scalar)) {
    const double result = onReals({scalar, toReal(a), toReal(b), toReal(c)});
    return kind == Comparison ? static_cast<Word>(result) : finite(scalar, result);
  }
  const Wide result = onIntegers({scalar, widen(scalar, a), widen(scalar, b), widen(scalar, c)});
  return fromBits(kind == UnsignedBuiltin ? integerOfSize(sizeOf(scalar), false) : scalar, result);
}

std::span<const Operation> operations() { return table; }

const Operation& operationNamed(std::string_view name) { return *std::ranges::find(table, name, &Operation::name); }

Wide lowest(Scalar integer) { return isSigned(integer) ? -highest(integer) - 1 : 0; }
Wide highest(Scalar integer) { return (Wide{1} << (8 * sizeOf(integer) - (isSigned(integer) ? 1 : 0))) - 1; }

Word converted(Word word, Scalar from, Scalar to, bool saturate) {
  if (isFloat(from) && isFloat(to)) return finite(to, toReal(word));
  const Wide integer =
      isFloat(from) ? static_cast<Wide>(std::clamp(toReal(word), -0x1p100, 0x1p100)) : widen(from, word);
  if (isFloat(to))
    return fromReal(to, to == Scalar::Float ? static_cast<float>(integer) : static_cast<double>(integer));
  if (saturate) return saturated(to, integer);
  requireDefined(!isFloat(from) || integer == saturated(to, integer), "conversion out of range");
  return fromBits(to, integer);
}

}  // namespace weft::fuzz
