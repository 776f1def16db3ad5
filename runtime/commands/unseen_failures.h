#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>

#include "weft/opencl.h"

namespace weft {

/// The failures that a queue has yet to report, each under the number of the command from which on it matters. A
/// command's own failure matters from that command on, and also to a command of another queue that waits for a later
/// one. Once the application has seen a failure, no queue reports it.
///
/// All members but mayHaveAny() need the lock of the queue's part of the graph.
class UnseenFailures {
 public:
  /// Some commands of the queue: those up to `horizon`, and the one numbered `last`.
  struct Span {
    uint64_t horizon = 0;
    uint64_t last = 0;
  };

  bool mayHaveAny() const { return mayHaveAny_.load(std::memory_order_acquire); }

  void add(uint64_t number, cl_int code) noexcept;
  /// Makes the first failure within `span` of another queue matter from this queue's command `number` on.
  void inherit(uint64_t number, const UnseenFailures& other, Span span) noexcept;
  /// Counts the failures within `span` as seen. Returns the code of the first that was not, or CL_SUCCESS.
  cl_int take(Span span);

 private:
  /// Its code, or CL_SUCCESS once it is seen. Queues in different parts may share it.
  using Failure = std::shared_ptr<std::atomic<cl_int>>;

  std::map<uint64_t, Failure> failures_;
  cl_int unplaced_ = CL_SUCCESS;  ///< A failure that there was no memory to list. It is within every span.
  std::atomic<bool> mayHaveAny_ = false;
};

}  // namespace weft
