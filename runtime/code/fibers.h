// Runs the groups of a kernel that was built for a debugger. Each work-item has a stack of its own, and a barrier is a
// call that returns when the others have come. So a debugger that steps over one stays with its work-item.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "runtime/base/size3.h"
#include "runtime/code/kernel_call.h"
#include "weft/debug_info.h"

namespace weft {

class Fibers {
 public:
  Fibers(const KernelCall& call, const Worker& worker);
  Fibers(const Fibers&) = delete;
  ~Fibers();

  KernelStatus runGroup(const Size3& groupId);

  /// The work-item that has faulted, or one that waits at a barrier which others do not.
  const WorkItem& culprit() const { return *running_; }
  /// Within the call of that barrier.
  const void* barrierAddress() const { return static_cast<const char*>(running_->returnAddress) - 1; }

  // What kernel code calls.
  static WorkItem* workItem();
  static void barrier(uint64_t place);
  /// Returns a bit for each work-item of the sub-group that has come to this place.
  static uint32_t meet(uint64_t place, uint64_t value);
  static void stopIf(const std::atomic<bool>* flag);

 private:
  enum class State : uint8_t { New, AtBarrier, AtMeeting, Done };
  struct Fiber : WorkItem {
    State state = State::New;
    void* stackPointer = nullptr;
    uint64_t place = 0;
    uint64_t value = 0;
    const void* returnAddress = nullptr;
  };

  static void start(void* fibers);
  void resume(Fiber& fiber);
  void suspend(State state, uint64_t place);
  void runSubGroup(std::span<Fiber> lanes);

  const KernelCall& call_;
  const DebugInfo& debug_;
  std::vector<Fiber> fibers_;
  Fibers* outer_;
  Fiber* running_;
  void* stackPointer_ = nullptr;  ///< The scheduler's.
  bool isStopped_ = false;
  uint32_t meetingLanes_ = 0;
  std::array<uint64_t, warpSize> laneValues_{};
};

}  // namespace weft
