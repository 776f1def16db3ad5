#include "src/external_memory/opaque_file.h"

#include <sys/stat.h>

#include <algorithm>
#include <map>

#include "runtime/process/fork.h"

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

ForkSafeMutex mappingsMutex;

/// All imports of a file get one address, since that is how a launch finds out that its arguments overlap.
std::shared_ptr<const SharedMapping> mapOnce(int descriptor) {
  auto fresh = std::make_shared<const SharedMapping>(descriptor, CL_INVALID_PROPERTY);
  struct stat status{};
  require(fstat(descriptor, &status) == 0, CL_INVALID_PROPERTY, "the file cannot be examined");

  const std::lock_guard lock(mappingsMutex);
  static auto& mappings = *new std::map<std::tuple<dev_t, ino_t, size_t>, std::weak_ptr<const SharedMapping>>;
  std::erase_if(mappings, [](const auto& each) { return each.second.expired(); });
  auto& known = mappings[{status.st_dev, status.st_ino, fresh->size()}];
  if (auto older = known.lock()) return older;
  known = fresh;
  return fresh;
}

}  // namespace

OpaqueFile::OpaqueFile(int descriptor, std::vector<const Device*> devices)
    : mapping_(mapOnce(descriptor)), devices_(std::move(devices)) {
  data = mapping_->data() + payloadOffset(*mapping_);
}

bool OpaqueFile::isFor(const Device& device) const {
  return devices_.empty() || std::ranges::count(devices_, &device) != 0;
}

}  // namespace weft
