#pragma once

#include <mutex>
#include <vector>

#include "runtime/trace/span.h"

namespace weft {

/// Traces each thread's share of one parallel loop. Pieces that a thread runs without a pause make one span.
class TracedShares {
 public:
  /// The loop over `count` parts belongs to the kernel or the command `owner`.
  TracedShares(std::string_view owner, uint64_t count) : owner_(owner), count_(count) {}
  TracedShares(const TracedShares&) = delete;
  ~TracedShares();

  /// For a piece that the calling thread has just ended.
  void add(const TracePoint& start, uint64_t parts);

 private:
  struct Share {
    TracePoint start;
    uint64_t endNanoseconds;
    uint64_t parts;
  };

  std::string_view owner_;
  uint64_t count_;
  std::mutex mutex_;
  std::vector<Share> shares_;
};

}  // namespace weft
