#include "runtime/services/printf_buffer.h"

#include <csignal>
#include <cstdio>

namespace weft {
namespace {

/// Through the application's own stream, so that its output and the kernel's keep their order. A pipe that nobody reads
/// or a file at its size limit raises a signal that would end the application, so that is held back and discarded.
void print(std::string_view text) {
  sigset_t refusals, original;
  sigemptyset(&refusals);
  sigaddset(&refusals, SIGPIPE);
  sigaddset(&refusals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &refusals, &original);
  const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
  constexpr timespec noWait{};
  if (std::fflush(stdout) != 0 || !written) sigtimedwait(&refusals, nullptr, &noWait);
  pthread_sigmask(SIG_SETMASK, &original, nullptr);
}

}  // namespace

void PrintfBuffer::append(std::string_view text) {
  constexpr size_t flushBytes = 1 << 20;
  const std::lock_guard lock(mutex_);
  pending_ += text;
  if (pending_.size() >= flushBytes) flush();
}

void PrintfBuffer::flush() {
  if (pending_.empty()) return;
  print(pending_);
  pending_.clear();
}

}  // namespace weft
