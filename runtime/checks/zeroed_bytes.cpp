#include "runtime/checks/zeroed_bytes.h"

#include <sys/mman.h>

#include <cstdlib>

#include "runtime/base/error.h"
#include "runtime/base/limits.h"

namespace weft {

void ZeroedBytesDeleter::operator()(uint8_t* bytes) const {
  if (mappedBytes != 0)
    munmap(bytes, mappedBytes);
  else
    std::free(bytes);
}

ZeroedBytes allocateZeroed(size_t size) {
  const bool isMapped = size >= 4 * limits::mib;
  void* bytes = isMapped
                    ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                    : std::calloc(size + 1, 1);
  require(bytes && bytes != MAP_FAILED, CL_OUT_OF_RESOURCES, "there is no memory left for the checker");
  if (isMapped) madvise(bytes, size, MADV_HUGEPAGE);
  return {static_cast<uint8_t*>(bytes), {isMapped ? size : 0}};
}

}  // namespace weft
