#include "tests/random_kernels/tree/mixed_functions.h"

#include <algorithm>
#include <numeric>

namespace weft::fuzz {
namespace {

using Call = MixedFunction::Call;
using Types = std::vector<Type>;

bool isNegative(Word word) { return static_cast<int64_t>(word) < 0; }
bool canBeShuffled(const Type& type) { return type.isVector() && type.lanes != 3; }

Types halvesOf(const Type& result, int) {
  if (isFloat(result.scalar) || sizeOf(result.scalar) == 1) return {};
  const Type high = result.with(integerOfSize(sizeOf(result.scalar) / 2, isSigned(result.scalar)));
  return {high, high.asUnsigned()};
}

Types signsToTest(const Type& result, int lanes) {
  return result == Scalar::Int ? Types{{lanes == 2 ? Scalar::Int : Scalar::Char, lanes}} : Types{};
}

Types bytesToMultiply(const Type& result, int) {
  if (result != Scalar::Int && result != Scalar::UInt) return {};
  return Types(2, {integerOfSize(1, isSigned(result.scalar)), 4});
}

Word selected(const Call& call, int lane) {
  return (call.result.isVector() ? isNegative(call.c[lane]) : call.c[0] != 0) ? call.b[lane] : call.a[lane];
}

Word shuffledFromTwo(const Call& call, int lane) {
  return (call.c[lane] & call.first.lanes ? call.b : call.a)[call.c[lane] % call.first.lanes];
}

int64_t negativeComponents(const Call& call) {
  return std::ranges::count_if(std::span(call.a).first(call.first.lanes), isNegative);
}

#define OPERANDS(...) [](const Type& result, [[maybe_unused]] int lanes) -> Types { return __VA_ARGS__; }
#define COMPONENT(word) [](const Call& call, [[maybe_unused]] int lane) -> Word { return word; }

constexpr MixedFunction table[] = {
    {"select($0, $1, $2)", OPERANDS({result, result, result.asSigned()}), selected},
    {"shuffle($0, $1)", OPERANDS(canBeShuffled(result) ? Types{{result.scalar, lanes}, result.asUnsigned()} : Types{}),
     COMPONENT(call.a[call.b[lane] % call.first.lanes])},
    {"shuffle2($0, $1, $2)",
     OPERANDS(canBeShuffled(result) ? Types{{result.scalar, lanes}, {result.scalar, lanes}, result.asUnsigned()}
                                    : Types{}),
     shuffledFromTwo},
    {"upsample($0, $1)", halvesOf, COMPONENT(call.a[lane] << 8 * sizeOf(call.first.scalar) | call.b[lane])},
    {"any($0)", signsToTest, COMPONENT(negativeComponents(call) > 0)},
    {"all($0)", signsToTest, COMPONENT(negativeComponents(call) == call.first.lanes)},
    {"dot($0, $1)", bytesToMultiply,
     COMPONENT(std::inner_product(call.a.begin(), call.a.begin() + 4, call.b.begin(), Word{0})), true},
};

}  // namespace

std::span<const MixedFunction> mixedFunctions() { return table; }

}  // namespace weft::fuzz
