// A command is a value that owns what it touches and is valid once built. A queue runs it once; a command buffer
// replays it. Any movable type with a `run` member is one, so no file has to know them all.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/commands/event.h"

namespace weft {

class TraceSpan;

/// One run of a command.
struct Execution {
  Queue& queue;
  Device& device;
  /// Set by a command that cannot start yet, say for want of its code: it is run again when this event has ended.
  Ref<Event> retryAfter;
  /// Set by a command that leaves work behind: it ends when this event does, and fails if that fails.
  Ref<Event> finishAfter;
  /// The command's event in the trace, for it to describe. Null if there is no trace.
  TraceSpan* span = nullptr;
  /// Null unless the use of the API is checked.
  CommandRecord* record = nullptr;
  /// Set by a kernel that chose to succeed without running all its work-items.
  bool endedEarly = false;
};

/// The longest that a brief command takes.
inline constexpr uint64_t briefNanoseconds = 100'000;

/// `run` fails by throwing; the reason then goes to the context's callback.
///
/// A type may also have `bool isBrief() const`. A brief command whose turn has come runs inside the call that enqueues
/// it, with no event, allocation or other thread. So it must be certain to end soon, whatever its data and whatever
/// the host does next, must not call the application, and sets neither `retryAfter` nor `finishAfter`.
template <class W>
concept Work = std::move_constructible<W> && requires(const W work, Execution& execution) { work.run(execution); };

class Command {
 public:
  virtual ~Command() = default;
  virtual void run(Execution& execution) const = 0;
  virtual bool isBrief() const = 0;
  virtual std::unique_ptr<Command> moveToHeap() = 0;
};

/// Runs the command, and returns what it throws.
std::optional<Error> attempt(const Command& command, Execution& execution) noexcept;

template <Work W>
class CommandOf final : public Command {
 public:
  explicit CommandOf(W&& value) : work(std::move(value)) {}

  void run(Execution& execution) const override { work.run(execution); }
  bool isBrief() const override {
    if constexpr (requires { work.isBrief(); }) return work.isBrief();
    return false;
  }
  std::unique_ptr<Command> moveToHeap() override { return std::make_unique<CommandOf>(std::move(work)); }

  W work;
};

/// Markers, barriers, maps and migrations only take their place in the order, as all memory is the host's.
struct Marker {
  void run(Execution&) const {}
  bool isBrief() const { return true; }
};

}  // namespace weft
