#include "tests/graphics/gl_fixture.h"

#include "tests/graphics/glx_context.h"

namespace weft::test {
namespace {

void openEgl(GlContext& context, bool isEs, bool isRobust) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3,
                               isRobust ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
                               EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE};
  EGLContext handle = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  if (!handle || !eglMakeCurrent(display, nullptr, nullptr, handle)) throw std::runtime_error("EGL gives no context");
  context.display = display;
  context.handle = handle;
  context.current = eglGetCurrentContext;
  context.close = [=] {
    eglMakeCurrent(display, nullptr, nullptr, nullptr);
    eglDestroyContext(display, handle);
    eglTerminate(display);
  };
}

/// The coordinate after the last axis names the level.
std::array<size_t, 4> originOf(const Sides& size, size_t level) { return {0, 0, size[2] == 1 ? level : 0, level}; }

std::string nameOf(const testing::TestParamInfo<Binding>& each) {
  return std::array{"Egl", "EglEs", "Glx"}[static_cast<int>(each.param)];
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(On, EveryGl, testing::Values(Binding::Egl, Binding::EglEs, Binding::Glx), nameOf);

void GlContext::open(Binding binding, bool isRobust) {
  if (binding == Binding::Glx)
    openGlx(*this, isRobust);
  else
    openEgl(*this, binding == Binding::EglEs, isRobust);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

Bytes pattern(size_t count, int seed, bool isPositive) {
  Bytes bytes(count);
  for (size_t index = 0; index < count; ++index)
    bytes[index] = 0x11 + (index * 7 + seed) % 41 + (!isPositive && index % 3 == 0 ? 0x80 : 0);
  return bytes;
}

GlTest::GlTest(Binding binding) : gl(binding), isEs(binding == Binding::EglEs) {
  context = Context(create(clCreateContext, propertiesOf(gl).data(), 1, &device, nullptr, nullptr));
  queue = makeQueue();
}

std::vector<cl_context_properties> GlTest::propertiesOf(const GlContext& from) const {
  const auto number = [](void* handle) { return reinterpret_cast<cl_context_properties>(handle); };
  return {CL_CONTEXT_PLATFORM,
          number(platform),
          CL_GL_CONTEXT_KHR,
          number(from.handle),
          from.displayName,
          number(from.display),
          0};
}

void GlTest::whileAcquired(cl_mem object, const std::function<void()>& body) const {
  check(clEnqueueAcquireGLObjects(queue, 1, &object, 0, nullptr, nullptr));
  body();
  check(clEnqueueReleaseGLObjects(queue, 1, &object, 0, nullptr, nullptr));
  check(clFinish(queue));
}

Bytes GlTest::readImage(cl_mem image, const Sides& size, size_t level) const {
  Bytes bytes(size[0] * size[1] * size[2] * info<size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE));
  whileAcquired(image, [&] {
    check(clEnqueueReadImage(queue, image, CL_TRUE, originOf(size, level).data(), size.data(), 0, 0, bytes.data(), 0,
                             nullptr, nullptr));
  });
  return bytes;
}

void GlTest::writeImage(cl_mem image, const Sides& size, const Bytes& bytes, size_t level) const {
  whileAcquired(image, [&] {
    check(clEnqueueWriteImage(queue, image, CL_TRUE, originOf(size, level).data(), size.data(), 0, 0, bytes.data(), 0,
                              nullptr, nullptr));
  });
}

GLuint makeGlBuffer(const std::vector<int>& values) {
  GLuint name = 0;
  glGenBuffers(1, &name);
  glBindBuffer(GL_ARRAY_BUFFER, name);
  glBufferData(GL_ARRAY_BUFFER, values.size() * sizeof(int), values.data(), GL_STATIC_DRAW);
  return name;
}

GLuint makeTexture(GLenum target) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(target, name);
  if (target == GL_TEXTURE_BUFFER) return name;
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return name;
}

GLuint makeTexture2d(GLenum internal, GLsizei width, GLsizei height, GLsizei levels) {
  const GLuint name = makeTexture(GL_TEXTURE_2D);
  glTexStorage2D(GL_TEXTURE_2D, levels, internal, width, height);
  return name;
}

GLuint makeRenderbuffer(GLenum internal, GLsizei width, GLsizei height, GLsizei samples) {
  GLuint name = 0;
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, internal, width, height);
  return name;
}

void bindAsFramebuffer(GLuint texture) {
  GLuint name = 0;
  glGenFramebuffers(1, &name);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

std::vector<int> readGlBuffer(GLuint name, size_t count) {
  glBindBuffer(GL_COPY_READ_BUFFER, name);
  const auto* mapped =
      static_cast<int*>(glMapBufferRange(GL_COPY_READ_BUFFER, 0, count * sizeof(int), GL_MAP_READ_BIT));
  if (!mapped) throw std::runtime_error("the buffer cannot be mapped");
  std::vector values(mapped, mapped + count);
  glUnmapBuffer(GL_COPY_READ_BUFFER);
  return values;
}

}  // namespace weft::test
