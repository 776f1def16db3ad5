#include "runtime/process/shared_mapping.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>

#include "runtime/base/error.h"

namespace weft {

SharedMapping::SharedMapping(int descriptor, int refusal) {
  // Only files in memory have seals, and a Mesa that is built without memfd_create uses a deleted file instead.
  // A GPU's buffer may be mappable too, but its layout and coherence are unknown.
  struct stat status{};
  require(fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
              (status.st_nlink == 0 || fcntl(descriptor, F_GET_SEALS) >= 0),
          refusal, "the descriptor is not that of a file in memory, or of a deleted one");
  size_ = status.st_size;
  void* mapped = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  require(mapped != MAP_FAILED, errno == ENOMEM ? CL_OUT_OF_HOST_MEMORY : refusal,
          "the descriptor cannot be mapped for writing");
  data_ = static_cast<std::byte*>(mapped);
}

SharedMapping::~SharedMapping() { munmap(data_, size_); }

}  // namespace weft
