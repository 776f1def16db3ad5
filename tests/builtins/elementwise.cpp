#include "tests/builtins/elementwise.h"

#include <CL/cl_half.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <random>
#include <sstream>

namespace weft::test {
namespace {

constexpr size_t elementCount = 48 * 25;  // A multiple of every width, and of no large number of lanes.

std::vector<uint64_t> edgePatterns(const Scalar& type) {
  const uint64_t top = uint64_t{1} << (type.bits - 1);
  std::vector<uint64_t> patterns{0, 1, ~uint64_t{0}, top, top - 1, top + 1};
  if (type.isFloat())
    for (Number value : {Number{INFINITY}, type.highest(), 0.5L, 1.5L, 2.5L, 127.5L, 255.5L})
      patterns.insert(patterns.end(), {type.patternOf(value), type.patternOf(-value)});
  return patterns;
}

/// Conversions and saturation go wrong next to powers of two, so a third of the values lie there.
std::vector<uint64_t> operandPatterns(const Scalar& type, std::mt19937_64& random) {
  const std::vector<uint64_t> edges = edgePatterns(type);
  std::vector<uint64_t> patterns(elementCount);
  for (uint64_t& pattern : patterns) {
    const int exponent = static_cast<int>(random() % (type.isFloat() ? 96 : type.bits)) - (type.isFloat() ? 28 : 0);
    const Number power = std::ldexp(random() % 2 ? 1.0L : -1.0L, exponent);
    const uint64_t choices[] = {edges[random() % edges.size()], type.patternOf(power) + random() % 5 - 2, random()};
    pattern = choices[random() % 3];
  }
  return patterns;
}

std::string withWidth(std::string text, int width) {
  for (size_t at = text.find('#'); at != std::string::npos; at = text.find('#'))
    text.replace(at, 1, width == 1 ? "" : std::to_string(width));
  return text;
}

/// Each operand and each result has a row of eight bytes an element, of which it fills the first part.
std::string kernelSource(const Scalar& operand, int width, const std::vector<Case>& cases) {
  const std::string prelude =
      "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
      "#define vload(i, p) (p)[i]\n#define vstore(x, i, p) (p)[i] = x\n";
  std::ostringstream body;
  body << "kernel void k(global ulong* in, global ulong* out) {\n  size_t i = get_global_id(0);\n";
  for (size_t row = 0; row < 3; ++row)
    body << operand.name << "# " << "abc"[row] << " = vload#(i, (global " << operand.name << "*)(in + "
         << row * elementCount << "));\n";
  for (size_t row = 0; row < cases.size(); ++row)
    body << "vstore#(" << cases[row].expression << ", i, (global " << cases[row].result.name << "*)(out + "
         << row * elementCount << "));\n";
  return prelude + withWidth(body.str(), width) + "}";
}

std::byte* elementAt(std::vector<uint64_t>& rows, const Scalar& type, size_t row, size_t index) {
  return reinterpret_cast<std::byte*>(&rows[row * elementCount]) + index * type.bits / 8;
}

Number numberAt(std::vector<uint64_t>& rows, const Scalar& type, size_t row, size_t index) {
  uint64_t pattern = 0;
  std::memcpy(&pattern, elementAt(rows, type, row, index), type.bits / 8);
  return type.valueOf(pattern);
}

bool same(const Scalar& type, Number a, Number b) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) && std::isnan(b);
  return a == b && (!type.isFloat() || std::signbit(a) == std::signbit(b));
}

}  // namespace

Number Scalar::highest() const {
  if (!isFloat()) return std::ldexp(1.0L, bits - isSigned) - 1;
  return std::ldexp(1 - std::ldexp(1.0L, -digits), 1 << (bits - digits - 1));
}

Number Scalar::lowest() const { return isFloat() ? -highest() : isSigned ? -highest() - 1 : 0; }

Number Scalar::saturated(Number value) const { return std::clamp(value, lowest(), highest()); }

Number Scalar::valueOf(uint64_t pattern) const {
  if (isFloat() && bits == 16) return cl_half_to_float(pattern);
  if (isFloat() && bits == 32) return std::bit_cast<float>(static_cast<uint32_t>(pattern));
  if (isFloat()) return std::bit_cast<double>(pattern);
  const uint64_t atTop = pattern << (64 - bits);
  if (isSigned) return static_cast<int64_t>(atTop) >> (64 - bits);
  return atTop >> (64 - bits);
}

uint64_t Scalar::patternOf(Number value) const {
  if (!isFloat()) return static_cast<uint64_t>(static_cast<__int128>(value)) & ~uint64_t{0} >> (64 - bits);
  if (bits == 16) return cl_half_from_double(value, CL_HALF_RTE);
  return bits == 32 ? std::bit_cast<uint32_t>(static_cast<float>(value))
                    : std::bit_cast<uint64_t>(static_cast<double>(value));
}

const Scalar& Scalar::withSign(bool wanted) const {
  return *std::ranges::find_if(integerTypes(),
                               [&](const Scalar& each) { return each.bits == bits && each.isSigned == wanted; });
}

const std::vector<Scalar>& integerTypes() {
  static const std::vector<Scalar> types{{"char", 8, true},     {"uchar", 8, false}, {"short", 16, true},
                                         {"ushort", 16, false}, {"int", 32, true},   {"uint", 32, false},
                                         {"long", 64, true},    {"ulong", 64, false}};
  return types;
}

const std::vector<Scalar>& floatTypes() {
  static const std::vector<Scalar> types{{"half", 16, true, 11}, {"float", 32, true, 24}, {"double", 64, true, 53}};
  return types;
}

std::vector<Scalar> allTypes() {
  std::vector<Scalar> types = integerTypes();
  types.insert(types.end(), floatTypes().begin(), floatTypes().end());
  return types;
}

void ElementwiseTest::expectCases(const Scalar& operand, int width, const std::vector<Case>& cases) {
  std::mt19937_64 random(operand.bits * 100 + width);
  std::vector<uint64_t> inputs(3 * elementCount);
  for (size_t row = 0; row < 3; ++row) {
    const std::vector<uint64_t> patterns = operandPatterns(operand, random);
    for (size_t index = 0; index < elementCount; ++index)
      std::memcpy(elementAt(inputs, operand, row, index), &patterns[index], operand.bits / 8);
  }
  const auto out = makeBuffer<uint64_t>(cases.size() * elementCount);
  run(buildKernel(kernelSource(operand, width, cases), "-cl-std=CL3.0"), {{elementCount / width}}, makeBuffer(inputs),
      out);
  std::vector<uint64_t> outputs = read(out);

  for (size_t row = 0; row < cases.size(); ++row) {
    for (size_t index = 0; index < elementCount; ++index) {
      const Operands x{numberAt(inputs, operand, 0, index), numberAt(inputs, operand, 1, index),
                       numberAt(inputs, operand, 2, index)};
      const Number actual = numberAt(outputs, cases[row].result, row, index), expected = cases[row].reference(x);
      if (same(cases[row].result, actual, expected)) continue;
      ADD_FAILURE() << std::hexfloat << withWidth(cases[row].expression, width) << " of " << operand.name << " " << x[0]
                    << ", " << x[1] << ", " << x[2] << " is " << actual << ", not " << expected;
      break;
    }
  }
}

}  // namespace weft::test
