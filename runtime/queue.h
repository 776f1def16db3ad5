#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/command.h"
#include "runtime/live_objects.h"

namespace weft {

class Queue final : public _cl_command_queue, public Counted {
 public:
  /// `properties` is the list that the application gave, if any.
  Queue(Context& context, Device& device, cl_command_queue_properties flags,
        std::vector<cl_queue_properties> properties);
  ~Queue() override;

  Context& context() const { return *context_; }
  Device& device() const { return *device_; }
  cl_command_queue_properties flags() const { return flags_.load(std::memory_order_relaxed); }
  bool isInOrder() const { return !(flags() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE); }
  bool profiles() const { return flags() & CL_QUEUE_PROFILING_ENABLE; }
  bool isOnDevice() const { return flags() & CL_QUEUE_ON_DEVICE; }
  std::span<const cl_queue_properties> properties() const { return properties_; }
  /// Of a device queue, in bytes.
  size_t size() const;
  void setFlags(cl_command_queue_properties flags);

  /// Gives the application the command's event if `event` is not null. A blocking call throws if the command fails.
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

  /// Whether such a command waits for all before it.
  bool followsAll(cl_command_type type, WaitList waits) const;
  bool mayStartNow(cl_command_type type, WaitList waits) const;
  void runInPlace(std::unique_lock<std::mutex> turn, cl_command_type type, const Command& command, Ref<Event>& event);
  void throwUnseenFailure();

  Ref<Context> context_;
  Ref<Device> device_;
  std::atomic<cl_command_queue_properties> flags_;
  std::vector<cl_queue_properties> properties_;
  std::mutex submitting_;  ///< Held while a command is placed, or run in place.
  /// The error of a command whose status the application did not see, until a blocking call returns it.
  std::atomic<cl_int> unseenFailure_ = CL_SUCCESS;

  // The graph's lock guards changes to these.
  std::atomic<Node*> newest_ = nullptr;   ///< The last of the commands that have not ended.
  std::atomic<Node*> barrier_ = nullptr;  ///< The last barrier among them.

  LiveEntry live_{cl_command_queue{this}, *this};
};

}  // namespace weft
