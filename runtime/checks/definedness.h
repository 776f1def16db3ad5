#pragma once

#include <mutex>

#include "runtime/checks/zeroed_bytes.h"
#include "weft/check_abi.h"

namespace weft {

/// Which bytes of an allocation have been written. A byte never becomes unwritten again.
class Definedness {
 public:
  Definedness(size_t size, bool isWritten);

  void write(ByteRange range);
  /// Marks as written, from `offset` on, the bytes whose counterparts in a range of `source` are.
  void copy(Definedness& source, ByteRange range, uint64_t offset);
  /// For checked code: a byte of all ones for each written byte of the allocation. Null if all in `range` are written.
  uint8_t* shadowFor(ByteRange range);

 private:
  std::mutex mutex_;
  size_t size_;
  size_t writtenPrefix_;  ///< At least the bytes before this are written.
  ZeroedBytes shadow_;
};

}  // namespace weft
