// The little that the driver has to know of a SPIR-V module before the compiler reads it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>

namespace weft {

/// The size in bytes, at most eight, of each specialization constant by its id.
using SpirvConstants = std::unordered_map<uint32_t, uint32_t>;

/// Nothing unless `module` is a SPIR-V header and then whole instructions, in either byte order.
std::optional<SpirvConstants> findSpirvConstants(std::string_view module);

}  // namespace weft
