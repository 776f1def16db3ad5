// The builtin functions whose operands differ in type, or that look at more than one component at a time.
#pragma once

#include <span>
#include <string_view>

#include "tests/random_kernels/tree/type.h"

namespace weft::fuzz {

struct MixedFunction {
  struct Call {
    Type result, first;  ///< The types of the result and of the first operand.
    Value a, b, c;
  };

  std::string_view pattern;  ///< The source text, with $0, $1 and $2 for the operands.
  /// The operands that give a result of this type, or none. `lanes` is free to choose: 2 or 4.
  std::vector<Type> (*operandsFor)(const Type& result, int lanes);
  Word (*component)(const Call& call, int lane);
  bool needsOpenCl3 = false;
};

std::span<const MixedFunction> mixedFunctions();

}  // namespace weft::fuzz
