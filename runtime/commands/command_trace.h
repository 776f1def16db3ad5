// Commands in the trace, and the arrows from what they waited for.
#pragma once

#include <memory>
#include <vector>

#include "runtime/commands/command.h"
#include "runtime/trace/span.h"

namespace weft {

/// Each event has one while there is a trace. It outlives the event if a command that has not run waited for that.
struct EventTrace {
  TracePoint enqueued;  ///< Within the call, unless the command ran there.
  TracePoint ended;     ///< Within the command, or the work that a gate stands for, or else its settling.
  std::vector<std::shared_ptr<const EventTrace>> awaited;
};

/// Notes that the command of `waiter` starts after `awaited` has ended. The waiter has a trace.
void traceWait(const Event& waiter, const Event& awaited) noexcept;

/// One run of a command.
class CommandSpan {
 public:
  CommandSpan(cl_command_type type, Execution& execution) noexcept : execution_(execution) {
    if (span_) begin(type);
  }

  /// For a command that runs in place, and so may have no event to keep its waits in.
  void follow(WaitList waits) noexcept {
    if (span_) addArrows(waits);
  }
  /// The trace's file then holds the command, unless that is to be run again.
  void end(const Event* event, const std::optional<Error>& error) noexcept {
    if (span_) write(event, error);
  }

 private:
  void begin(cl_command_type type) noexcept;
  void addArrows(WaitList waits) noexcept;
  void write(const Event* event, const std::optional<Error>& error) noexcept;

  Execution& execution_;
  TraceSpan span_{"command", "command"};
};

}  // namespace weft
