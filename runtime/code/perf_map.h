#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace weft {

/// Names a kernel's code in the file where `perf` looks for the symbols of this process's generated code.
void addToPerfMap(std::span<const std::byte> text, std::string_view kernel);

}  // namespace weft
