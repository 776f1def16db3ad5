#pragma once

#include <sys/resource.h>

#include <cstdint>

namespace weft {

/// Writing past the limit would kill the application with SIGXFSZ.
inline bool exceedsFileSizeLimit(uint64_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes > limit.rlim_cur;
}

}  // namespace weft
