#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "runtime/commands/context.h"
#include "runtime/commands/graph_lock.h"
#include "runtime/commands/unseen_failures.h"

namespace weft {

class CommandRecord;
class Queue;
struct EventTrace;
struct Node;

/// Handles that were checked to be events.
using WaitList = std::span<const cl_event>;

/// The status of a command, or of something else that commands wait for.
class Event final : public _cl_event, public Counted {
 public:
  using Callback = void(CL_CALLBACK*)(cl_event, cl_int, void*);
  enum Moment : uint8_t { Queued, Submitted, Started, Ended, Completed };

  /// An event that settle() ends. With a context it is a user event, or another API's fence. Without, only the driver
  /// sees it.
  static Ref<Event> gate(Context* context = nullptr, cl_command_type type = CL_COMMAND_USER);

  Event(Context* context, Queue* queue, cl_command_type type);
  ~Event() override;

  Context& context() const { return *context_; }
  Queue* queue() const { return queue_.get(); }
  cl_command_type type() const { return type_; }
  cl_int status() const { return status_.load(std::memory_order_acquire); }
  bool ended() const { return status() <= CL_COMPLETE; }
  /// As in Execution, once the command has ended.
  bool endedEarly() const { return endedEarly_; }
  /// Counts the commands of its queue from 1.
  uint64_t number() const { return span_.last; }
  /// Where it lies in the graph, as a number and as a set.
  unsigned part() const { return part_; }
  Parts parts() const { return Parts{1} << part_; }
  bool isTimed() const { return isTimed_; }
  uint64_t time(Moment moment) const { return times_[moment]; }

  /// Ends a gate with CL_COMPLETE or an error, and returns false if it had ended before. Calls the application's
  /// callbacks, so no lock may be held.
  bool settle(cl_int status);
  /// Helps to run the command and those before it, and returns its final status.
  cl_int wait();
  /// The status, for the application's eyes: its queue no longer has to report a failure that this returns.
  cl_int observe();
  /// For the application's eyes too: whether the command, which has ended, and all that came before it succeeded.
  bool observeAllSucceeded();
  void addCallback(cl_int status, Callback function, void* data);

  /// Of a command buffer's replay on several queues. They are set before the application has the event.
  bool spansQueues = false;
  bool spansUntimedQueue = false;
  /// Null if there is no trace.
  std::shared_ptr<EventTrace> trace;

  /// Null unless the use of the API is checked.
  std::shared_ptr<CommandRecord> record;

 private:
  friend class Graph;
  friend class Queue;

  void stamp(Moment moment);
  /// Tells the context's callback why the command failed. No lock may be held.
  void blame(const Error& error) const;
  /// Its part of the graph is locked.
  void end(cl_int status);

  Ref<Context> context_;
  Ref<Queue> queue_;
  cl_command_type type_;
  unsigned part_;
  std::atomic<cl_int> status_ = CL_SUBMITTED;
  std::atomic<bool> hasSleepers_ = false;
  bool isTimed_;
  bool endedEarly_ = false;
  std::array<uint64_t, 5> times_{};
  UnseenFailures::Span span_;  ///< The command, and those of its queue that end before it starts.
  Node* node_ = nullptr;       ///< Its place in the graph, until it ends.
};

}  // namespace weft
