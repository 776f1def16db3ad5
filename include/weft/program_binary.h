// A built program, and the file that applications store it in. docs/binary-format.md gives the layout.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "weft/manifest.h"

namespace weft {

/// The values are those of cl_program_binary_type.
enum class ModuleKind : uint8_t { Object = 1, Library = 2, Executable = 4 };

struct PortableModule {
  ModuleKind kind = ModuleKind::Executable;
  std::string bitcode;
  Manifest manifest;  ///< Empty unless the module is executable.
};

inline constexpr uint32_t binaryFormatVersion = 1;

std::string writeProgramBinary(const PortableModule& module);

/// Nothing if the bytes are damaged, foreign, or of a later format version.
std::optional<PortableModule> readProgramBinary(std::string_view bytes);

}  // namespace weft
