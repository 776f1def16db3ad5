// OpenGL cannot be told to wait for an event, so the thread that would draw next waits instead.
//
// It must not wait for a user event that it is going to set itself, and nothing shows which thread is to set one. So it
// leaves the other threads some time, and then goes on. It resumes its wait inside the call that sets the event.
#include "src/opengl/hold_back.h"

#include <thread>

#include "runtime/base/output.h"
#include "runtime/commands/graph.h"

namespace weft::gl {
namespace {

/// Returns the user events that it has given up on, or none once the release has ended.
std::vector<Ref<Event>> awaitUnlessStuck(Event& release) {
  constexpr int patienceMilliseconds = 500;
  const DeferredCancellation deferred;
  std::vector<Ref<Event>> unset = Graph::userEventsBefore(release);
  for (int waited = 0; !unset.empty(); ++waited) {
    if (waited == patienceMilliseconds) return unset;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    std::erase_if(unset, [&](const Ref<Event>& each) { return each->ended() || release.ended(); });
  }
  release.wait();
  return {};
}

void reportOvertaking(const Context& context) {
  constexpr char message[] =
      "clEnqueueReleaseGLObjects stopped waiting for a user event that another thread has now set; OpenGL sees the old "
      "contents unless the application waits for the release";
  static std::atomic_flag wasPrinted;
  if (context.hasListener())
    context.notify(message);
  else if (!wasPrinted.test_and_set())
    warn(message);
}

struct Interrupted {
  Ref<Event> release;
  std::thread::id drawer = std::this_thread::get_id();
};

/// A user event's callbacks run on the thread that sets it.
void CL_CALLBACK resume(cl_event, cl_int status, void* data) noexcept try {
  const std::unique_ptr<Interrupted> wait(static_cast<Interrupted*>(data));
  if (wait->drawer == std::this_thread::get_id())
    awaitUnlessStuck(*wait->release);
  else if (status == CL_COMPLETE)
    reportOvertaking(wait->release->context());
} catch (...) {
  logError("drawing was not held back", currentError());
}

}  // namespace

void holdBackDrawing(Event& release) noexcept try {
  for (const Ref<Event>& unset : awaitUnlessStuck(release)) {
    auto wait = std::make_unique<Interrupted>(Interrupted{release});
    unset->addCallback(CL_COMPLETE, resume, wait.get());
    [[maybe_unused]] const Interrupted* ownedByCallback = wait.release();
  }
} catch (...) {
  release.wait();
}

}  // namespace weft::gl
