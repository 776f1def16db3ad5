#pragma once

#include <cstddef>

#include <llvm/ADT/SmallVector.h>

#include "weft/service_abi.h"

namespace weft {

/// The greatest field width or precision.
inline constexpr unsigned maxPrintfField = 1 << 16;

/// Appends what OpenCL C's printf prints, in the C locale. False if the format is wrong or does not fit the arguments.
/// It holds no lock while it reads a kernel's pointer, so a fault may jump out of it.
bool formatPrintf(llvm::SmallVectorImpl<char>& text, const char* format, const PrintfArgument* types,
                  const std::byte* values);

}  // namespace weft
