#include "runtime/command_buffer/replay.h"

#include <algorithm>

#include "runtime/base/clock.h"
#include "runtime/commands/queue.h"
#include "runtime/trace/span.h"

namespace weft {

Script::Script(std::vector<Step> recorded)
    : steps(std::move(recorded)),
      isComplete(std::ranges::all_of(steps, [](const Step& step) { return step.command != nullptr; })) {}

void Replay::run(Execution& execution) const {
  // No step may run before the replay knows that it will not have to start again.
  for (const Step& step : script->steps)
    if (step.launch && !step.launch->prepare(execution)) return;

  const uint64_t start = now();
  for (const Step& step : script->steps) {
    execution.queue.context().requireNotTerminated();
    TraceSpan span("command", step.name);
    Execution onDevice{
        .queue = execution.queue, .device = *step.device, .span = span ? &span : nullptr, .record = execution.record};
    step.command->run(onDevice);
  }
  script->lastNanoseconds.store(now() - start, std::memory_order_relaxed);
}

bool Replay::isBrief() const {
  return script->lastNanoseconds.load(std::memory_order_relaxed) <= briefNanoseconds &&
         std::ranges::all_of(script->steps, [](const Step& step) { return step.command->isBrief(); });
}

}  // namespace weft
