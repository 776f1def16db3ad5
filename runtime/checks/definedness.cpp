#include "runtime/checks/definedness.h"

#include <algorithm>
#include <cstring>
#include <functional>

namespace weft {
namespace {

constexpr uint8_t written = 0xff;

}  // namespace

Definedness::Definedness(size_t size, bool isWritten)
    : size_(size), writtenPrefix_(isWritten ? size : 0), shadow_(isWritten ? ZeroedBytes() : allocateZeroed(size)) {}

void Definedness::write(ByteRange range) {
  const std::lock_guard lock(mutex_);
  if (range.end <= writtenPrefix_ || range.isEmpty()) return;
  // Once all is written, only a kernel that is still running looks at the shadow.
  if (range.begin > writtenPrefix_ || range.end < size_)
    std::memset(shadow_.get() + range.begin, written, range.end - range.begin);
  if (range.begin <= writtenPrefix_) writtenPrefix_ = range.end;
}

void Definedness::copy(Definedness& source, ByteRange range, uint64_t offset) {
  const ByteRange target{offset, offset + range.end - range.begin};
  const uint8_t* from = source.shadowFor(range);
  if (!from) return write(target);
  if (uint8_t* to = shadowFor(target))
    std::transform(from + range.begin, from + range.end, to + offset, to + offset, std::bit_or());
}

uint8_t* Definedness::shadowFor(ByteRange range) {
  const std::lock_guard lock(mutex_);
  // Kernels write the shadow themselves. A whole block is tested with no branch, so that the loop is vectorized.
  constexpr size_t blockBytes = 256;
  while (writtenPrefix_ < range.end) {
    const size_t count = std::min(blockBytes, size_ - writtenPrefix_);
    uint8_t all = written;
    for (size_t index = 0; index < count; ++index) all &= shadow_.get()[writtenPrefix_ + index];
    if (all != written) return shadow_.get();
    writtenPrefix_ += count;
  }
  return nullptr;
}

}  // namespace weft
