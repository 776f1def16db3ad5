// A device's ready commands, and the threads that run those which no waiting thread of the application does.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/commands/graph.h"
#include "weft/hardware.h"

namespace weft {

/// Most commands are waited for just after they are enqueued, and run best on the thread that waits. So enqueuing wakes
/// no thread while one is on watch: that runner looks at the lists every millisecond for as long as commands keep
/// coming. It sleeps in between, since a spinning thread would take a core from the arena.
///
/// There is a list for each part of the graph, which that part's lock guards.
class Scheduler : public std::enable_shared_from_this<Scheduler> {
 public:
  explicit Scheduler(const Device& device);

  bool keepsToItsCpus() const { return !ownCpus_.empty(); }

  /// Throws if there is no runner and none can be started. From then on, every command is sure to run.
  void ensureRunner();
  /// Lets the runners go. No command may come after this.
  void dismiss() noexcept;

  void push(Node& node);
  Node* take(unsigned part);
  Node* takeAwaitedBy(Node& goal);

  /// Sees to it that a runner takes up what is ready in these parts: at once, or within about a millisecond. The parts
  /// need not be locked.
  void attendNow(Parts parts);
  void attendSoon(Parts parts);

 private:
  struct alignas(cacheLineBytes) ReadyList {
    llvm::simple_ilist<Node> nodes;
    std::atomic<bool> hasAny = false;
  };

  Node* remove(Node& node);
  Parts readyAmong(Parts parts) const;
  void startRunner();
  void serve();

  std::array<ReadyList, graphParts> ready_;
  std::vector<unsigned> ownCpus_;

  // A runner clears a flag before it looks at the lists, and a command is listed before the flags are read. So one of
  // the two sees the other.
  std::atomic<bool> runnerIsComing_ = false;
  std::atomic<bool> runnerIsOnWatch_ = false;
  std::atomic<bool> hadCommandsLately_ = false;
  std::atomic<unsigned> runners_ = 0;

  std::mutex mutex_;  ///< Only to start, wake or put to sleep a runner. No part is taken while it is held.
  std::condition_variable call_;
  unsigned runnerLimit_;
  unsigned idleRunners_ = 0;
  bool isDismissed_ = false;
};

}  // namespace weft
