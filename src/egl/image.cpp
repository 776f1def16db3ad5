// cl_khr_egl_image. The image becomes the storage of a texture of the driver's, which is then shared like any other.
#include "src/egl/display.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/memory/checks.h"
#include "src/opengl/copy.h"
#include "src/opengl/shared_object.h"
#include "weft/cl_extensions.h"

using namespace weft;
using namespace weft::gl;

namespace {

constexpr Refusals refusals{CL_INVALID_EGL_OBJECT_KHR, CL_IMAGE_FORMAT_NOT_SUPPORTED};

class SharedImage final : public SharedObject {
 public:
  using SharedObject::SharedObject;
  ~SharedImage() override {
    try {
      proxy().run([&](const Api& gl) { gl.DeleteTextures(1, &source().name); });
    } catch (...) {
      logError("a texture was not deleted", currentError());
    }
  }
};

std::shared_ptr<SharedImage> attach(const Api& gl, const std::shared_ptr<Proxy>& proxy, EGLImageKHR image) {
  require(image && gl.EGLImageTargetTexture2DOES, refusals.object, "not an EGL image");
  GLuint texture = 0;
  gl.GenTextures(1, &texture);
  try {
    const Bound bound(gl.BindTexture, GL_TEXTURE_2D, texture);
    gl.EGLImageTargetTexture2DOES(GL_TEXTURE_2D, image);
    const GLenum error = gl.GetError();
    require(error != GL_INVALID_OPERATION, refusals.format, "the image cannot be a 2D texture");
    require(error == GL_NO_ERROR, refusals.object, "not an EGL image");
    Source source = describeLevel(gl, Target::checked(GL_TEXTURE_2D), texture, 0, refusals);
    // If the image is a later level of another texture, Mesa's transfers go to level 0, but its framebuffers are right.
    source.needsFramebuffer = fitsFramebuffer(gl, source);
    return std::make_shared<SharedImage>(proxy, source);
  } catch (...) {
    gl.DeleteTextures(1, &texture);
    throw;
  }
}

cl_mem_flags checkedFlags(cl_mem_flags flags) {
  constexpr cl_mem_flags known = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE | CL_MEM_IMMUTABLE_EXT |
                                 CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
  require(!(flags & ~known), CL_INVALID_VALUE, "an EGL image takes only flags of access");
  return checkedImportFlags(flags);
}

void submit(cl_command_type type, decltype(Handover::step) step, cl_command_queue handle, cl_uint count,
            const cl_mem* objects, cl_uint waitCount, const cl_event* waits, cl_event* event) {
  Queue& queue = checkedHostQueue(handle);
  Handover handover{step, checkedObjects<SharedImage>(queue, count, objects, refusals.object)};
  queue.submit(type, std::move(handover), checkedWaitList(queue, waitCount, waits, Fences::Taken), event);
}

}  // namespace

cl_mem clCreateFromEGLImageKHR(cl_context handle, CLeglDisplayKHR display, CLeglImageKHR image, cl_mem_flags flags,
                               const cl_egl_image_properties_khr* properties, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    auto& context = checkedLiveContext(handle);
    flags = checkedFlags(flags);
    require(!properties || *properties == 0, CL_INVALID_VALUE, "an EGL image has no properties");
    const auto proxy = egl::proxyFor(context, display, CL_INVALID_VALUE);
    std::shared_ptr<SharedImage> shared;
    proxy->run([&](const Api& gl) { shared = attach(gl, proxy, image); });
    return publish(SharedObject::share(context, flags, shared, refusals.format));
  });
}

cl_int clEnqueueAcquireEGLObjectsKHR(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waitCount,
                                     const cl_event* waits, cl_event* event) {
  return guarded([&] {
    submit(CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR, &SharedObject::acquire, queue, count, objects, waitCount, waits, event);
  });
}

cl_int clEnqueueReleaseEGLObjectsKHR(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waitCount,
                                     const cl_event* waits, cl_event* event) {
  return guarded([&] {
    submit(CL_COMMAND_RELEASE_EGL_OBJECTS_KHR, &SharedObject::release, queue, count, objects, waitCount, waits, event);
  });
}
