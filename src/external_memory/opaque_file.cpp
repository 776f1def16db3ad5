#include "src/external_memory/opaque_file.h"

#include <algorithm>

namespace weft {
namespace {

/// Lavapipe's file begins with its own size, the payload's offset and 16 bytes that name the driver. The word just
/// before the payload repeats the offset. Returns 0 for a file without all that.
size_t payloadOffset(const SharedMapping& file) {
  constexpr size_t leastOffset = 3 * sizeof(size_t) + 16;
  const auto* words = reinterpret_cast<const size_t*>(file.data());
  if (file.size() <= leastOffset || words[0] != file.size()) return 0;
  const size_t offset = words[1];
  if (offset < leastOffset || offset >= file.size() || offset % sizeof(size_t) != 0) return 0;
  return words[offset / sizeof(size_t) - 1] == offset ? offset : 0;
}

}  // namespace

OpaqueFile::OpaqueFile(int descriptor, std::vector<const Device*> devices)
    : mapping_(descriptor, CL_INVALID_PROPERTY), devices_(std::move(devices)) {
  data = mapping_.data() + payloadOffset(mapping_);
}

bool OpaqueFile::isFor(const Device& device) const {
  return devices_.empty() || std::ranges::count(devices_, &device) != 0;
}

}  // namespace weft
