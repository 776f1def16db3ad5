// The driver's contexts on EGL.
#pragma once

#include "src/opengl/library.h"
#include "src/opengl/proxy.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace weft::gl {

struct Egl {
  /// Throws `code` if the application has not loaded EGL.
  static const Egl& loaded(cl_int code = CL_OUT_OF_RESOURCES);

  Library library;
  WEFT_LOADED(library, eglBindAPI);
  WEFT_LOADED(library, eglChooseConfig);
  WEFT_LOADED(library, eglCreateContext);
  WEFT_LOADED(library, eglDestroyContext);
  WEFT_LOADED(library, eglGetCurrentContext);
  WEFT_LOADED(library, eglGetProcAddress);
  WEFT_LOADED(library, eglMakeCurrent);
  WEFT_LOADED(library, eglQueryContext);
  WEFT_LOADED(library, eglReleaseThread);
};

/// A proxy that shares objects with an EGL context. Throws CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR.
std::shared_ptr<Proxy> startOnEgl(EGLDisplay display, EGLContext context);
/// A proxy that reaches only the display's images and fences. Throws `code` if it is no display.
std::shared_ptr<Proxy> startOnEglDisplay(EGLDisplay display, cl_int code);

}  // namespace weft::gl
