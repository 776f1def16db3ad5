#include "runtime/trace/shares.h"

#include <algorithm>

#include "runtime/base/clock.h"

namespace weft {
namespace {

/// Less than a piece of another loop takes, which would otherwise overlap the span.
constexpr uint64_t longestPauseNanoseconds = 3'000;

}  // namespace

TracedShares::~TracedShares() {
  for (const Share& share : shares_) {
    TraceSpan span("share", "share");
    span.place(share.start, share.endNanoseconds);
    span.note("of", owner_);
    span.note("parts", share.parts);
    span.note("all parts", count_);
  }
}

void TracedShares::add(const TracePoint& start, uint64_t parts) {
  const uint64_t end = now();
  const std::lock_guard lock(mutex_);
  const auto last = std::find_if(shares_.rbegin(), shares_.rend(),
                                 [&](const Share& share) { return share.start.thread == start.thread; });
  if (last == shares_.rend() || start.nanoseconds - last->endNanoseconds > longestPauseNanoseconds)
    return shares_.push_back({start, end, parts});
  last->endNanoseconds = end;
  last->parts += parts;
}

}  // namespace weft
