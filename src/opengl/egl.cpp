#include "src/opengl/egl.h"

#include "src/features/sharing.h"

namespace weft::gl {
namespace {

class EglContext final : public OwnContext {
 public:
  EglContext(EGLDisplay display, EGLContext shared, cl_int refusal) : egl_(Egl::loaded(refusal)), display_(display) {
    if (shared) {
      EGLint api = 0, config = 0;
      if (egl_.eglQueryContext(display, shared, EGL_CONTEXT_CLIENT_TYPE, &api) &&
          egl_.eglQueryContext(display, shared, EGL_CONFIG_ID, &config))
        create(api, config, shared);
    } else {
      // OpenGL comes first, since it reads a texture without conversion.
      for (const EGLenum api : {EGL_OPENGL_API, EGL_OPENGL_ES_API}) create(api, 0, nullptr);
    }
    if (context_ && egl_.eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) return;
    destroy();
    fail(refusal, "EGL refuses the handles, or has no context of OpenGL 3.2 or OpenGL ES 3.1 without a surface");
  }
  ~EglContext() override { destroy(); }

  void* findFunction(const char* name) const override { return reinterpret_cast<void*>(egl_.eglGetProcAddress(name)); }

 private:
  /// With a `configId` of 0, any configuration serves.
  void create(EGLenum api, EGLint configId, EGLContext shared) {
    if (context_ || !egl_.eglBindAPI(api)) return;
    const bool isEs = api == EGL_OPENGL_ES_API;
    const EGLint wanted[] = {EGL_CONFIG_ID,
                             configId != 0 ? configId : EGL_DONT_CARE,
                             EGL_RENDERABLE_TYPE,
                             isEs ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_SURFACE_TYPE,
                             EGL_DONT_CARE,
                             EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    if (configId != 0 || !shared) egl_.eglChooseConfig(display_, wanted, &config, 1, &count);
    // Contexts share only if they react alike to a reset, and the application's cannot be asked from here.
    const EGLint strategy =
        isEs ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR;
    for (const EGLint robust : {EGL_NONE, strategy}) {
      const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3,       EGL_CONTEXT_MINOR_VERSION, isEs ? 1 : 2, robust,
                                   EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE};
      if (!context_) context_ = egl_.eglCreateContext(display_, config, shared, attributes);
    }
  }

  /// If the display has been terminated, only being current keeps the handle from naming a new context.
  void destroy() const {
    if (context_) egl_.eglDestroyContext(display_, context_);
    egl_.eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    egl_.eglReleaseThread();
  }

  const Egl& egl_;
  EGLDisplay display_;
  EGLContext context_ = nullptr;
};

std::shared_ptr<Proxy> start(EGLDisplay display, EGLContext shared, cl_int refusal) {
  return Proxy::start({display, [] { return Egl::loaded().eglGetCurrentContext() != nullptr; }},
                      [&] { return std::make_unique<EglContext>(display, shared, refusal); });
}

}  // namespace

const Egl& Egl::loaded(cl_int code) {
  static const Egl functions{{{"libEGL.so.1"}, code}};
  return functions;
}

std::shared_ptr<Proxy> startOnEgl(EGLDisplay display, EGLContext context) {
  return start(display, context, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

std::shared_ptr<Proxy> startOnEglDisplay(EGLDisplay display, cl_int code) { return start(display, nullptr, code); }

}  // namespace weft::gl
