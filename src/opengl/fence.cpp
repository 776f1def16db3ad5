#include "src/opengl/fence.h"

#include <thread>

#include "runtime/process/threads.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/features/sharing.h"
#include "src/opengl/api.h"
#include "src/opengl/context.h"

namespace weft::gl {
namespace {

bool isPending(const Api& gl, GLsync sync) { return gl.ClientWaitSync(sync, 0, 0) == GL_TIMEOUT_EXPIRED; }

/// It polls, since a wait would keep the proxy from copying, and the fence may depend on that.
cl_int await(Proxy& proxy, const Fence& fence, GLsync own) noexcept try {
  for (bool pending = true; pending;) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    proxy.run([&](const Api& gl) {
      pending = isPending(gl, own) || fence.isPending(gl);
      if (!pending) gl.DeleteSync(own);
    });
  }
  return CL_COMPLETE;
} catch (...) {
  return currentError().code;
}

}  // namespace

Ref<Event> follow(Context& context, cl_command_type type, const std::shared_ptr<Proxy>& proxy, const Fence& fence) {
  Ref<Event> event = Event::gate(&context, type);
  proxy->flushCaller();
  bool pending = false;
  proxy->run([&](const Api& gl) {
    pending = fence.isPending(gl);
    if (!pending) return;
    // No API retains a fence, so one of the proxy's own is put behind it.
    fence.holdBack(gl);
    GLsync own = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.Flush();
    runInBackground([=] { event->settle(await(*proxy, fence, own)); });
  });
  if (!pending) event->settle(CL_COMPLETE);
  return event;
}

}  // namespace weft::gl

using namespace weft;
using namespace weft::gl;

cl_event clCreateEventFromGLsyncKHR(cl_context handle, cl_GLsync sync, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    auto& context = checkedLiveContext(handle);
    const auto proxy = checkedProxy(context);
    proxy->run([&](const Api& gl) { require(gl.IsSync(sync), CL_INVALID_GL_OBJECT, "there is no such sync object"); });
    const Fence fence{[=](const Api& gl) { return isPending(gl, sync); },
                      [=](const Api& gl) { gl.WaitSync(sync, 0, GL_TIMEOUT_IGNORED); }};
    return publish(follow(context, CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR, proxy, fence));
  });
}
