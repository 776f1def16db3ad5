#pragma once

#include <optional>

#include "compiler/main/command_line.h"

namespace weft::compiler {

/// Builds the files of the command line into one module, and prints the logs. Nothing if that fails.
std::optional<PortableModule> loadProgram(const CommandLine& line);

}  // namespace weft::compiler
