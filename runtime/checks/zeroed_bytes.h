#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace weft {

struct ZeroedBytesDeleter {
  size_t mappedBytes = 0;  ///< Zero if the bytes are from the heap.
  void operator()(uint8_t* bytes) const;
};

/// Shadow memory. It is several times as large as what it describes, so a large block costs only what is touched.
using ZeroedBytes = std::unique_ptr<uint8_t, ZeroedBytesDeleter>;

/// Throws CL_OUT_OF_RESOURCES.
ZeroedBytes allocateZeroed(size_t size);

}  // namespace weft
