// The driver's context on GLX. It has no drawable, so it uses the application's connection only to begin and to end.
#include "src/opengl/glx.h"

#include <atomic>
#include <map>
#include <vector>

#include "src/features/sharing.h"
#include "src/opengl/library.h"

// Xlib's macros would break the other headers.
#include <GL/glx.h>

/// Xlibint.h declares it, among many macros more.
extern "C" void* XESetCloseDisplay(Display*, int extension, int (*)(Display*, XExtCodes*));  // NOLINT(custom-naming)

namespace weft::gl {
namespace {

constexpr cl_int refusal = CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;

struct Glx {
  Library glx{{"libGL.so.1", "libGLX.so.0"}, refusal};
  WEFT_LOADED(glx, glXDestroyContext);
  WEFT_LOADED(glx, glXGetCurrentContext);
  WEFT_LOADED(glx, glXGetFBConfigAttrib);
  WEFT_LOADED(glx, glXGetFBConfigs);
  WEFT_LOADED(glx, glXGetProcAddressARB);
  WEFT_LOADED(glx, glXIsDirect);
  WEFT_LOADED(glx, glXMakeContextCurrent);
  WEFT_LOADED(glx, glXQueryContext);
  Library x{{"libX11.so.6"}, refusal};
  WEFT_LOADED(x, XAddExtension);
  WEFT_LOADED(x, XESetCloseDisplay);
  WEFT_LOADED(x, XFree);
  WEFT_LOADED(x, XSetErrorHandler);
  WEFT_LOADED(x, XSync);
};

const Glx& loaded() {
  static const Glx functions;
  return functions;
}

/// GLX reports bad arguments to Xlib's one error handler, whose default ends the process. While a trap exists, the
/// errors of its thread are dropped, and all others reach the application's handler.
class ErrorTrap {
 public:
  explicit ErrorTrap(Display* display) : display_(display) {
    loaded().XSync(display, False);
    trapper = pthread_self();
    applications = loaded().XSetErrorHandler([](Display* from, XErrorEvent* error) {
      const XErrorHandler handler = applications;
      return pthread_equal(trapper, pthread_self()) || !handler ? 0 : handler(from, error);
    });
  }
  ErrorTrap(const ErrorTrap&) = delete;
  ~ErrorTrap() {
    loaded().XSync(display_, False);
    loaded().XSetErrorHandler(applications);
  }

 private:
  static inline PerProcess<std::mutex> mutex;
  static inline std::atomic<pthread_t> trapper;
  static inline std::atomic<XErrorHandler> applications;

  std::lock_guard<std::mutex> lock_{mutex.get()};
  Display* display_;
};

class GlxContext final : public OwnContext {
 public:
  GlxContext(Display* display, GLXContext shared) : display_(display) {
    const ErrorTrap trap(display);
    const GLXFBConfig config = configOf(shared);
    const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(findFunction("glXCreateContextAttribsARB"));
    require(create, refusal, "GLX cannot create a context of OpenGL 3.2");
    // Contexts share only if they react alike to a reset, and the application's cannot be asked from here.
    for (const int robust : {None, long{GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB}}) {
      const int attributes[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3,   GLX_CONTEXT_MINOR_VERSION_ARB, 2, robust,
                                GLX_LOSE_CONTEXT_ON_RESET_ARB, None};
      if (!context_) context_ = create(display, config, shared, glx_.glXIsDirect(display, shared), attributes);
    }
    require(context_, refusal, "no context of OpenGL 3.2 can share with the application's");
    if (glx_.glXMakeContextCurrent(display, None, None, context_)) return;
    glx_.glXDestroyContext(display, context_);
    fail(refusal, "GLX cannot make a context current without a drawable");
  }
  ~GlxContext() override {
    glx_.glXMakeContextCurrent(display_, None, None, nullptr);
    glx_.glXDestroyContext(display_, context_);
  }

  void* findFunction(const char* name) const override {
    return reinterpret_cast<void*>(glx_.glXGetProcAddressARB(reinterpret_cast<const GLubyte*>(name)));
  }

 private:
  GLXFBConfig configOf(GLXContext context) const {
    int screen = 0, id = 0;
    require(glx_.glXQueryContext(display_, context, GLX_SCREEN, &screen) == Success, refusal, "not a GLX context");
    glx_.glXQueryContext(display_, context, GLX_FBCONFIG_ID, &id);
    int count = 0;
    GLXFBConfig* configs = glx_.glXGetFBConfigs(display_, screen, &count);
    // A context that was made from a visual may have no configuration, and then any serves.
    GLXFBConfig chosen = count > 0 ? configs[0] : nullptr;
    for (int index = 0, each = 0; index < count; ++index)
      if (glx_.glXGetFBConfigAttrib(display_, configs[index], GLX_FBCONFIG_ID, &each) == Success && each == id)
        chosen = configs[index];
    glx_.XFree(configs);
    require(chosen, refusal, "the screen has no configuration for OpenGL");
    return chosen;
  }

  const Glx& glx_ = loaded();
  Display* display_;
  GLXContext context_ = nullptr;
};

/// Applications often close the display before they release their OpenCL objects, so the proxies end with it.
class OpenDisplays {
 public:
  static OpenDisplays& instance() {
    static PerProcess<OpenDisplays> displays;
    return displays.get();
  }

  void add(Display* display, Proxy& proxy) {
    const std::lock_guard lock(mutex_);
    if (!proxies_.contains(display)) {
      // The newest extension hears first, so GLX still works then.
      const XExtCodes* codes = loaded().XAddExtension(display);
      require(codes, CL_OUT_OF_HOST_MEMORY, "out of memory");
      loaded().XESetCloseDisplay(display, codes->extension, [](Display* closing, XExtCodes*) {
        instance().close(closing);
        return 0;
      });
    }
    auto& proxies = proxies_[display];
    std::erase_if(proxies, [](const auto& each) { return each.expired(); });
    proxies.push_back(proxy.weak_from_this());
  }

 private:
  void close(Display* display) {
    const std::lock_guard lock(mutex_);
    if (const auto entry = proxies_.extract(display))
      for (const std::weak_ptr<Proxy>& each : entry.mapped())
        if (const auto proxy = each.lock()) proxy->close();
  }

  std::mutex mutex_;
  std::map<Display*, std::vector<std::weak_ptr<Proxy>>> proxies_;
};

}  // namespace

std::shared_ptr<Proxy> startOnGlx(void* handle, void* context) {
  auto* display = static_cast<Display*>(handle);
  auto proxy = Proxy::start({display, [] { return loaded().glXGetCurrentContext() != nullptr; }},
                            [&] { return std::make_unique<GlxContext>(display, static_cast<GLXContext>(context)); });
  OpenDisplays::instance().add(display, *proxy);
  return proxy;
}

}  // namespace weft::gl
