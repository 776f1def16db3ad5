// Writing the files that a user has asked for.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

#include "weft/descriptor.h"

namespace weft {

inline std::error_code lastSystemError() { return {errno, std::generic_category()}; }

/// Raises no signal at the limit on a file's size. A part of the bytes may be written even if it fails.
std::error_code writeAt(const Descriptor& file, uint64_t offset, std::string_view bytes);

/// Makes the folders too. Other processes see the old file or the whole new one.
std::error_code replaceFile(const std::string& path, std::string_view bytes);

}  // namespace weft
