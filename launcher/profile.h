#pragma once

#include <llvm/Support/raw_ostream.h>

#include "launcher/growing_file.h"

namespace weft::launcher {

/// Prints a table of the kernels that have been launched since `trace` was made, by the time that they took.
void printProfile(const GrowingFile& trace, llvm::raw_ostream& out);

}  // namespace weft::launcher
