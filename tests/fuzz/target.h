// What a fuzz target includes. It defines `fuzz`, and libFuzzer brings `main`.
#pragma once

#include <string_view>

#include <llvm/Support/ErrorHandling.h>

#include "weft/serialization.h"

namespace weft::test {

void fuzz(std::string_view input);

/// Makes the input a finding unless the claim holds.
inline void expect(bool holds, const char* claim) {
  if (!holds) llvm::reportFatalInternalError(llvm::Twine("not true: ") + claim);
}

template <class T>
void decodeAndEncode(std::string_view bytes) {
  const std::optional<T> value = decode<T>(bytes);
  if (!value) return;
  const std::string canonical = encode(*value);
  const std::optional<T> again = decode<T>(canonical);
  expect(again && encode(*again) == canonical, "what was read survives being written and read");
}

}  // namespace weft::test
