// Contexts that are created from one of OpenGL's.
#include "src/opengl/context.h"

#include <algorithm>

#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/features/sharing.h"
#include "src/opengl/egl.h"
#include "src/opengl/glx.h"

namespace weft::gl {
namespace {

constexpr cl_context_properties propertyNames[] = {CL_GL_CONTEXT_KHR, CL_EGL_DISPLAY_KHR, CL_GLX_DISPLAY_KHR,
                                                   CL_WGL_HDC_KHR, CL_CGL_SHAREGROUP_KHR};

std::optional<void*> property(const Context& context, cl_context_properties name) {
  const auto list = context.properties();
  for (size_t index = 0; index + 1 < list.size(); index += 2)
    if (list[index] == name) return reinterpret_cast<void*>(list[index + 1]);
  return std::nullopt;
}

void connect(Context& context) {
  if (std::ranges::none_of(propertyNames, [&](auto name) { return property(context, name).has_value(); })) return;
  const auto handle = [&](cl_context_properties name) { return property(context, name).value_or(nullptr); };
  void* const shared = handle(CL_GL_CONTEXT_KHR);
  void* const egl = handle(CL_EGL_DISPLAY_KHR);
  void* const glx = handle(CL_GLX_DISPLAY_KHR);
  require(!property(context, CL_CONTEXT_INTEROP_USER_SYNC), CL_INVALID_PROPERTY,
          "CL_CONTEXT_INTEROP_USER_SYNC does not go with OpenGL");
  require(!handle(CL_WGL_HDC_KHR) && !handle(CL_CGL_SHAREGROUP_KHR), CL_INVALID_OPERATION,
          "only EGL and GLX are supported");
  require(!egl || !glx, CL_INVALID_OPERATION, "there are displays of both EGL and GLX");
  if (!shared) return;
  require(egl || glx, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, "there is an OpenGL context but no display");
  context.graphics = egl ? startOnEgl(egl, shared) : startOnGlx(glx, shared);
}

/// Nothing but a context of the driver's own can show that the handles are fit for sharing.
Ref<Context> tryOut(const cl_context_properties* properties) {
  cl_int code = CL_SUCCESS;
  cl_context handle = clCreateContextFromType(properties, CL_DEVICE_TYPE_ALL, nullptr, nullptr, &code);
  require(handle, code == CL_INVALID_PROPERTY ? CL_INVALID_VALUE : code, "no context can have these properties");
  Ref<Context> context = checked<Context>(handle);
  releaseHandle<Context>(handle);
  require(context->graphics != nullptr, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, "no OpenGL context is named");
  return context;
}

}  // namespace

std::shared_ptr<Proxy> checkedProxy(const Context& context) {
  require(context.graphics != nullptr, CL_INVALID_CONTEXT, "the context was not created from one of OpenGL's");
  return std::static_pointer_cast<Proxy>(context.graphics);
}

}  // namespace weft::gl

using namespace weft;

void weft::addGlSharing(Hooks& hooks) {
  // They make sense only together.
  for (const cl_context_properties name : gl::propertyNames)
    hooks.contextProperties[name] = [](Context&, cl_context_properties) {};
  hooks.newContext.push_back(gl::connect);
}

cl_int clGetGLContextInfoKHR(const cl_context_properties* properties, cl_gl_context_info name, size_t capacity,
                             void* value, size_t* size) {
  return guarded([&] {
    const Reply reply{capacity, value, size};
    const std::vector<cl_device_id> devices = gl::tryOut(properties)->deviceHandles();
    // clang-format off
    switch (name) {
      case CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR: return reply.put<cl_device_id>(devices.front());
      case CL_DEVICES_FOR_GL_CONTEXT_KHR:        return reply.putAll<cl_device_id>(devices);
      default:                                   failUnknownQuery(name);
    }
    // clang-format on
  });
}
