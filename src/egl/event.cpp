// cl_khr_egl_event.
#include "src/egl/display.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/features/sharing.h"
#include "src/opengl/fence.h"

using namespace weft;

namespace {

constexpr cl_int refusal = CL_INVALID_EGL_OBJECT_KHR;

template <class Pointer>
Pointer find(const char* name) {
  const auto address = gl::Egl::loaded().eglGetProcAddress(name);
  require(address, refusal, "EGL has no fences");
  return reinterpret_cast<Pointer>(address);
}

gl::Fence checkedFence(EGLDisplay display, EGLSyncKHR sync) {
  EGLint type = 0;
  find<PFNEGLGETSYNCATTRIBKHRPROC>("eglGetSyncAttribKHR")(display, sync, EGL_SYNC_TYPE_KHR, &type);
  require(type == EGL_SYNC_FENCE_KHR, refusal, "the display has no such fence");
  const auto waitOnHost = find<PFNEGLCLIENTWAITSYNCKHRPROC>("eglClientWaitSyncKHR");
  const auto waitInContext = find<PFNEGLWAITSYNCKHRPROC>("eglWaitSyncKHR");
  return {[=](const gl::Api&) { return waitOnHost(display, sync, 0, 0) == EGL_TIMEOUT_EXPIRED_KHR; },
          [=](const gl::Api&) {
            if (!waitInContext(display, sync, 0)) waitOnHost(display, sync, 0, EGL_FOREVER_KHR);
          }};
}

}  // namespace

cl_event clCreateEventFromEGLSyncKHR(cl_context handle, CLeglSyncKHR sync, CLeglDisplayKHR display, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    auto& context = checkedLiveContext(handle);
    const auto proxy = egl::proxyFor(context, display, refusal);
    gl::Fence fence;
    proxy->run([&](const gl::Api&) { fence = checkedFence(display, sync); });
    return publish(follow(context, CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR, proxy, fence));
  });
}
