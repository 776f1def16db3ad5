#include "runtime/services/printf_buffer.h"

#include "runtime/base/cancellation.h"
#include "runtime/base/output.h"

namespace weft {

void PrintfBuffer::append(std::string_view text) {
  constexpr size_t flushBytes = 1 << 20;
  const std::lock_guard lock(mutex_);
  // Something is left for the last flush, which says that the output is complete.
  if (pending_.size() >= flushBytes && !text.empty()) flush(/*isComplete=*/false);
  pending_ += text;
}

void PrintfBuffer::flush(bool isComplete) {
  if (pending_.empty()) return;
  const DeferredCancellation deferred;
  if (context_.printer)
    context_.printer(pending_.c_str(), pending_.size(), isComplete, context_.listenerData());
  else
    print(stdout, pending_);
  pending_.clear();
}

}  // namespace weft
