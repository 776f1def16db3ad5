#include "runtime/services/printf_buffer.h"

#include <cstdio>

namespace weft {

void PrintfBuffer::append(std::string_view text) {
  constexpr size_t flushBytes = 1 << 20;
  const std::lock_guard lock(mutex_);
  pending_ += text;
  if (pending_.size() >= flushBytes) flush();
}

void PrintfBuffer::flush() {
  if (pending_.empty()) return;
  // Through the application's own stream, so that its output and the kernel's keep their order.
  std::fwrite(pending_.data(), 1, pending_.size(), stdout);
  std::fflush(stdout);
  pending_.clear();
}

}  // namespace weft
