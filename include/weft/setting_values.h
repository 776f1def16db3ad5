// The values of environment variables, which the driver and weft-run have to read alike.
#pragma once

#include <optional>
#include <string>

#include <llvm/ADT/StringRef.h>

namespace weft {

std::optional<bool> parseFlag(llvm::StringRef text);

/// The absolute path of a tool's output, since applications change their directory. `1` and its kin stand for
/// `defaultName`. Empty if the tool is off.
std::string parseOutputPath(llvm::StringRef text, llvm::StringRef defaultName);

}  // namespace weft
