#include "runtime/commands/command_trace.h"

#include "runtime/commands/queue.h"
#include "weft/cl_extensions.h"

// It has to follow the version macros.
#include <CL/cl_egl.h>

namespace weft {
namespace {

#define WEFT_COMMAND(name) {CL_COMMAND_##name, #name}
constexpr std::pair<cl_command_type, const char*> commandNames[] = {
    WEFT_COMMAND(ACQUIRE_EGL_OBJECTS_KHR),
    WEFT_COMMAND(ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR),
    WEFT_COMMAND(ACQUIRE_GL_OBJECTS),
    WEFT_COMMAND(BARRIER),
    WEFT_COMMAND(COMMAND_BUFFER_KHR),
    WEFT_COMMAND(COPY_BUFFER),
    WEFT_COMMAND(COPY_BUFFER_RECT),
    WEFT_COMMAND(COPY_BUFFER_TO_IMAGE),
    WEFT_COMMAND(COPY_IMAGE),
    WEFT_COMMAND(COPY_IMAGE_TO_BUFFER),
    WEFT_COMMAND(FILL_BUFFER),
    WEFT_COMMAND(FILL_IMAGE),
    WEFT_COMMAND(GENERATE_MIPMAP_IMG),
    WEFT_COMMAND(MAP_BUFFER),
    WEFT_COMMAND(MAP_IMAGE),
    WEFT_COMMAND(MARKER),
    WEFT_COMMAND(MEMADVISE_INTEL),
    WEFT_COMMAND(MEMCPY_INTEL),
    WEFT_COMMAND(MEMFILL_INTEL),
    WEFT_COMMAND(MIGRATEMEM_INTEL),
    WEFT_COMMAND(MIGRATE_MEM_OBJECTS),
    WEFT_COMMAND(MIGRATE_MEM_OBJECT_EXT),
    WEFT_COMMAND(NATIVE_KERNEL),
    WEFT_COMMAND(NDRANGE_KERNEL),
    WEFT_COMMAND(READ_BUFFER),
    WEFT_COMMAND(READ_BUFFER_RECT),
    WEFT_COMMAND(READ_IMAGE),
    WEFT_COMMAND(RELEASE_EGL_OBJECTS_KHR),
    WEFT_COMMAND(RELEASE_EXTERNAL_MEM_OBJECTS_KHR),
    WEFT_COMMAND(RELEASE_GL_OBJECTS),
    WEFT_COMMAND(SEMAPHORE_SIGNAL_KHR),
    WEFT_COMMAND(SEMAPHORE_WAIT_KHR),
    WEFT_COMMAND(SVM_FREE),
    WEFT_COMMAND(SVM_MAP),
    WEFT_COMMAND(SVM_MEMCPY),
    WEFT_COMMAND(SVM_MEMFILL),
    WEFT_COMMAND(SVM_MIGRATE_MEM),
    WEFT_COMMAND(SVM_UNMAP),
    WEFT_COMMAND(TASK),
    WEFT_COMMAND(UNMAP_MEM_OBJECT),
    WEFT_COMMAND(WRITE_BUFFER),
    WEFT_COMMAND(WRITE_BUFFER_RECT),
    WEFT_COMMAND(WRITE_IMAGE),
};

constexpr char waitArrow[] = "wait";

}  // namespace

void traceWait(const Event& waiter, const Event& awaited) noexcept try {
  // A command may both name the one before it and follow it.
  if (awaited.trace && (waiter.trace->awaited.empty() || waiter.trace->awaited.back() != awaited.trace))
    waiter.trace->awaited.push_back(awaited.trace);
} catch (const std::bad_alloc&) {
  return;  // The graph must not fail here, so the arrow is left out.
}

void CommandSpan::begin(cl_command_type type) noexcept {
  for (const auto& [each, name] : commandNames)
    if (each == type) span_.rename("command", name);
  span_.note("queue", reinterpret_cast<intptr_t>(cl_command_queue{&execution_.queue}));
  execution_.span = &span_;
}

void CommandSpan::addArrows(WaitList waits) noexcept {
  for (const cl_event wait : waits)
    if (const auto& trace = static_cast<Event*>(wait)->trace) span_.addArrow(waitArrow, trace->ended);
}

void CommandSpan::write(const Event* event, const std::optional<Error>& error) noexcept {
  if (!error && execution_.retryAfter) return span_.discard();
  if (error) span_.note(*error);
  if (EventTrace* trace = event ? event->trace.get() : nullptr) {
    span_.addArrow("enqueue", trace->enqueued);
    for (const auto& awaited : trace->awaited) span_.addArrow(waitArrow, awaited->ended);
    trace->ended = TracePoint::here();
  }
  span_.end();
  flushTrace();
}

}  // namespace weft
