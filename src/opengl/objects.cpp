// Memory objects that are created from OpenGL's, and the queries about them.
#include "src/opengl/objects.h"

#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/reply.h"
#include "src/image/checks.h"
#include "src/opengl/context.h"

using namespace weft;
using namespace weft::gl;

namespace {

/// No flag means reading and writing, as it does elsewhere.
cl_mem_flags checkedAccess(cl_mem_flags flags) {
  require(flags == 0 || flags == CL_MEM_READ_ONLY || flags == CL_MEM_WRITE_ONLY || flags == CL_MEM_READ_WRITE,
          CL_INVALID_VALUE, "a shared object takes only one flag, for the access of kernels");
  return flags != 0 ? flags : CL_MEM_READ_WRITE;
}

cl_mem create(cl_context handle, cl_mem_flags flags, llvm::function_ref<Source(const Api&)> describe, GLint level = 0) {
  auto& context = checkedLiveContext(handle);
  const auto proxy = checkedProxy(context);
  flags = checkedAccess(flags);
  // Another context is sure to see an object only once the commands that made it have completed.
  proxy->finishCaller();
  std::shared_ptr<NamedObject> object;
  proxy->run([&](const Api& gl) { object = std::make_shared<NamedObject>(proxy, describe(gl)); });
  object->level = level;
  return publish(SharedObject::share(context, flags, object, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR));
}

/// The functions of OpenCL 1.1 each take the targets of one type of image.
cl_mem createFromTexture(cl_context context, cl_mem_flags flags, GLenum targetName, GLint level, GLuint name,
                         std::optional<cl_mem_object_type> onlyType = {}) {
  const auto describe = [&](const Api& gl) {
    const Target& target = Target::checked(targetName);
    require(!onlyType || target.imageType == onlyType, CL_INVALID_VALUE, "the function does not take this target");
    return describeTexture(gl, target, name, level);
  };
  return create(context, flags, describe, level);
}

const NamedObject& checkedObject(cl_mem handle) {
  const auto* object = dynamic_cast<const NamedObject*>(checked<Memory>(handle).origin());
  require(object, CL_INVALID_GL_OBJECT, "the object was not created from one of OpenGL's");
  return *object;
}

void describeTexture(const NamedObject& object, cl_gl_texture_info name, Reply reply) {
  require(object.source().target, CL_INVALID_GL_OBJECT, "the object was not created from a texture");
  require(reply.value || reply.size, CL_INVALID_VALUE, "there is no room for the answer");
  // clang-format off
  switch (name) {
    case CL_GL_TEXTURE_TARGET: return reply.put<GLenum>(object.source().target->name);
    case CL_GL_MIPMAP_LEVEL:   return reply.put<GLint>(object.level);
    default:                   failUnknownQuery(name);
  }
  // clang-format on
}

}  // namespace

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* errorCode) {
  return guarded(errorCode,
                 [&] { return create(context, flags, [&](const Api& gl) { return describeBuffer(gl, name); }); });
}

cl_mem clCreateFromGLRenderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* errorCode) {
  return guarded(errorCode,
                 [&] { return create(context, flags, [&](const Api& gl) { return describeRenderbuffer(gl, name); }); });
}

cl_mem clCreateFromGLTexture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name,
                             cl_int* errorCode) {
  return guarded(errorCode, [&] { return createFromTexture(context, flags, target, level, name); });
}

cl_mem clCreateFromGLTexture2D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name,
                               cl_int* errorCode) {
  return guarded(errorCode,
                 [&] { return createFromTexture(context, flags, target, level, name, CL_MEM_OBJECT_IMAGE2D); });
}

cl_mem clCreateFromGLTexture3D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name,
                               cl_int* errorCode) {
  return guarded(errorCode,
                 [&] { return createFromTexture(context, flags, target, level, name, CL_MEM_OBJECT_IMAGE3D); });
}

cl_int clGetGLObjectInfo(cl_mem handle, cl_gl_object_type* type, cl_GLuint* name) {
  return guarded([&] {
    const Source& source = checkedObject(handle).source();
    if (type) *type = source.type;
    if (name) *name = source.name;
  });
}

cl_int clGetGLTextureInfo(cl_mem handle, cl_gl_texture_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] { describeTexture(checkedObject(handle), name, {capacity, value, size}); });
}

cl_int clGetSupportedGLTextureFormatsINTEL(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                           cl_uint capacity, cl_GLenum* list, cl_uint* count) {
  return guarded([&] {
    bool isEs = false;
    checkedProxy(checked<Context>(context))->run([&](const Api& gl) { isEs = gl.isEs; });
    checkedAccess(flags & ~CL_MEM_KERNEL_READ_AND_WRITE);
    checkedImageType(type, CL_INVALID_VALUE);
    require(list ? capacity != 0 : count != nullptr, CL_INVALID_VALUE, "there is no room for the answer");
    cl_uint found = 0;
    for (const Format& format : formats()) {
      if (!ImageFormat(format.image).suits(type) || (format.internal == GL_BGRA && !isEs)) continue;
      if (list && found < capacity) list[found] = format.internal;
      ++found;
    }
    if (count) *count = found;
  });
}
