#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/checks/command_order.h"
#include "runtime/commands/command.h"
#include "runtime/objects/live_objects.h"

namespace weft {

class Scheduler;

class Queue final : public _cl_command_queue, public Counted {
 public:
  /// `properties` is the list that the application gave, if any.
  Queue(Context& context, Device& device, cl_command_queue_properties flags,
        std::vector<cl_queue_properties> properties);
  ~Queue() override;

  Context& context() const { return *context_; }
  Device& device() const { return *device_; }
  /// The part of the device that runs its commands.
  Device& workers() const { return *workers_; }
  /// Only while the queue is being created. Throws unless the device has so many.
  void limitComputeUnits(uint64_t units);
  cl_command_queue_properties flags() const { return flags_.load(std::memory_order_relaxed); }
  bool isInOrder() const { return !(flags() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE); }
  bool profiles() const { return flags() & CL_QUEUE_PROFILING_ENABLE; }
  bool isOnDevice() const { return flags() & CL_QUEUE_ON_DEVICE; }
  /// Whether each command runs to its end within the call that enqueues it, and on that thread alone.
  bool runsOnCaller() const { return flags() & CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL; }
  std::span<const cl_queue_properties> properties() const { return properties_; }
  /// Of a device queue, in bytes.
  size_t size() const;
  void setFlags(cl_command_queue_properties flags);

  /// The type of a command that holds the place of another queue's command, which it waits for. It never fails itself.
  static constexpr cl_command_type standIn = 0;

  /// Gives the application the command's event if `event` is not null. A blocking call throws if the command fails, or
  /// if an earlier one did and the application has not seen that.
  template <Work W>
  void submit(cl_command_type type, W work, WaitList waits, cl_event* event, bool blocking = false) {
    CommandOf<W> command(std::move(work));
    submitCommand(type, command, waits, event, blocking);
  }
  /// May move from `command`.
  void submitCommand(cl_command_type type, Command& command, WaitList waits, cl_event* event, bool blocking);

  void flush();
  /// The event after which all commands so far have ended, or null if they have.
  Ref<Event> markEnd();
  void finish();
  /// Of a terminated context: its commands no longer wait for anything but each other, and do not start.
  void abandon();

 private:
  friend class Event;
  friend class Graph;

  Scheduler& scheduler();
  Parts parts() const { return Parts{1} << place_.part(); }
  /// Whether such a command waits for all before it.
  bool followsAll(cl_command_type type, WaitList waits) const;
  bool mayStartNow(cl_command_type type, WaitList waits) const;
  /// Gives the next command its number.
  UnseenFailures::Span place(cl_command_type type, WaitList waits);
  void runInPlace(std::unique_lock<std::mutex> turn, cl_command_type type, UnseenFailures::Span span,
                  const Command& command, WaitList waits, Ref<Event>& event);
  void addRecord(Event& event, WaitList waits);
  void runOnCaller(cl_command_type type, const Command& command, WaitList waits, cl_event* result);
  void awaitBlocking(Event* event, uint64_t number);
  /// The code of the first unseen failure within `span`, or CL_SUCCESS. All of those then count as seen.
  cl_int takeFailure(UnseenFailures::Span span);

  Ref<Context> context_;
  Ref<Device> device_;
  Ref<Device> workers_ = device_;
  PerProcessShare<Scheduler> scheduler_;
  std::atomic<cl_command_queue_properties> flags_;
  std::vector<cl_queue_properties> properties_;
  std::mutex submitting_;                   ///< Held while a command is placed, or run in place.
  std::atomic<bool> gotCallbacks_ = false;  ///< Since the last finish().
  std::atomic<uint64_t> lastNumber_ = 0;
  uint64_t barrierHorizon_ = 0;  ///< The commands up to this number end before any new one starts.

  GraphPlace place_;
  // The lock of that part of the graph guards changes to these.
  std::atomic<Node*> newest_ = nullptr;   ///< The last of the commands that have not ended.
  std::atomic<Node*> barrier_ = nullptr;  ///< The last barrier among them.
  UnseenFailures unseenFailures_;

  CommandOrder order_;

  LiveEntry live_{cl_command_queue{this}, *this};
};

}  // namespace weft
