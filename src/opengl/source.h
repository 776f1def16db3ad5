// Finds out what an object of OpenGL's is. These functions run in a job of a proxy.
#pragma once

#include <optional>

#include "runtime/image/layout.h"
#include "src/features/sharing.h"
#include "src/opengl/formats.h"

namespace weft::gl {

struct Target {
  GLenum name;
  GLenum binding;  ///< It differs for a face of a cube.
  cl_mem_object_type imageType;
  cl_gl_object_type objectType;

  /// Throws CL_INVALID_VALUE if textures of this target cannot be shared.
  static const Target& checked(GLenum name);
};

/// Where the bytes of a memory object lie in OpenGL.
struct Source {
  cl_gl_object_type type;
  GLuint name;

  // Of an image.
  const Format* format = nullptr;
  std::optional<ImageLayout> layout = {};
  // Of a texture.
  const Target* target = nullptr;
  GLint firstLevel = 0;
  bool needsFramebuffer = false;  ///< Whether its texels are copied like a renderbuffer's.
  // Of a buffer, or of the one behind a buffer texture.
  GLuint buffer = 0;
  size_t offset = 0;
  size_t size = 0;
};

/// The errors differ between OpenGL's objects and EGL's.
struct Refusals {
  cl_int object = CL_INVALID_GL_OBJECT;
  cl_int format = CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
};

Source describeBuffer(const Api& gl, GLuint name);
/// A negative level stands for all levels.
Source describeTexture(const Api& gl, const Target& target, GLuint name, GLint level);
/// One level, whether the texture is complete or not.
Source describeLevel(const Api& gl, const Target& target, GLuint name, GLint level, Refusals refusals = {});
Source describeRenderbuffer(const Api& gl, GLuint name);

/// Throws CL_INVALID_GL_OBJECT if the application has deleted the object, or given it storage of another shape.
void requireUnchanged(const Api& gl, const Source& source);

}  // namespace weft::gl
