// The graph is guarded in parts, so that threads which drive different queues do not wait for each other. Each queue
// and each gate lies in one part. An edge is changed only while the parts of both its ends are locked.
#pragma once

#include <cstdint>

namespace weft {

inline constexpr unsigned graphParts = 32;
/// A set of parts, with one bit for each.
using Parts = uint32_t;
inline constexpr Parts allParts = ~Parts{};

/// A queue's part: the one that had the fewest queues when it was made.
class GraphPlace {
 public:
  GraphPlace();
  GraphPlace(const GraphPlace&) = delete;
  ~GraphPlace();

  unsigned part() const { return part_; }

 private:
  unsigned part_;
};

class GraphLock {
 public:
  explicit GraphLock(Parts parts) { lock(parts); }
  GraphLock(const GraphLock&) = delete;
  ~GraphLock() { unlock(); }

  Parts parts() const { return held_; }
  /// Nothing is held before.
  void lock(Parts parts);
  void unlock();
  /// Locks the parts that `needed` returns as well. It may let go of all in between, and then asks again.
  void widen(auto needed) {
    for (Parts wanted = held_ | needed(); wanted != held_; wanted |= needed()) {
      unlock();
      lock(wanted);
    }
  }

 private:
  Parts held_ = 0;
};

}  // namespace weft
