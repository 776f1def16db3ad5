// A current context of OpenGL's, and one of OpenCL's that shares with it.
#pragma once

#include <array>
#include <functional>

#include "tests/runtime/runtime_test.h"

#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <CL/cl_egl.h>
#include <CL/cl_gl.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

namespace weft::test {

enum class Binding { Egl, EglEs, Glx };

/// It is current on the thread that made it.
struct GlContext {
  explicit GlContext(Binding binding, bool isRobust = false) { open(binding, isRobust); }
  GlContext(const GlContext&) = delete;
  ~GlContext() { close(); }

  void open(Binding binding, bool isRobust = false);

  cl_context_properties displayName = CL_EGL_DISPLAY_KHR;
  void* display = nullptr;
  void* handle = nullptr;
  std::function<void*()> current;
  /// Destroys the context and closes the display.
  std::function<void()> close;
};

using Bytes = std::vector<uint8_t>;
using Sides = std::array<size_t, 3>;

/// Bytes that mean ordinary numbers in every format, so that no conversion may change them. Depths are positive.
Bytes pattern(size_t count, int seed, bool isPositive = false);

class GlTest : public RuntimeTest {
 public:
  explicit GlTest(Binding binding = Binding::Egl);
  void TearDown() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

  std::vector<cl_context_properties> propertiesOf(const GlContext& from) const;
  /// Acquires the object around the body, and waits for the release.
  void whileAcquired(cl_mem object, const std::function<void()>& body) const;
  /// These two acquire and release.
  Bytes readImage(cl_mem image, const Sides& size, size_t level = 0) const;
  void writeImage(cl_mem image, const Sides& size, const Bytes& bytes, size_t level = 0) const;
  Memory shareTexture(GLenum target, GLuint name, GLint level = 0) const {
    return Memory(create(clCreateFromGLTexture, context, CL_MEM_READ_WRITE, target, level, name));
  }
  Buffer<int> shareBuffer(GLuint name, size_t count, cl_mem_flags flags = CL_MEM_READ_WRITE) const {
    return {Memory(create(clCreateFromGLBuffer, context, flags, name)), count};
  }

  GlContext gl;
  bool isEs;
};

class EveryGl : public testing::WithParamInterface<Binding>, public GlTest {
 public:
  EveryGl() : GlTest(GetParam()) {}
};

// These bind what they make. A texture's filter needs no mipmaps.
GLuint makeGlBuffer(const std::vector<int>& values);
GLuint makeTexture(GLenum target);
GLuint makeTexture2d(GLenum internal, GLsizei width, GLsizei height, GLsizei levels = 1);
GLuint makeRenderbuffer(GLenum internal, GLsizei width, GLsizei height, GLsizei samples = 0);
/// Of the texture's level 0.
void bindAsFramebuffer(GLuint texture);
std::vector<int> readGlBuffer(GLuint name, size_t count);

}  // namespace weft::test
