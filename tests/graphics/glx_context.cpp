// Xlib's macros stay in this file.
#include "tests/graphics/glx_context.h"

#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>

namespace weft::test {

void openGlx(GlContext& context, bool isRobust) {
  Display* display = XOpenDisplay(nullptr);
  if (!display) throw std::runtime_error("there is no X server: run the test under xvfb-run");
  int count = 0;
  GLXFBConfig* configs = glXChooseFBConfig(display, DefaultScreen(display), nullptr, &count);
  if (count == 0) throw std::runtime_error("the X server has no GLX");
  const int attributes[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3,
                            isRobust ? GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB : 0, GLX_LOSE_CONTEXT_ON_RESET_ARB,
                            0};
  GLXContext handle = glXCreateContextAttribsARB(display, configs[0], nullptr, True, attributes);
  XFree(configs);
  if (!glXMakeContextCurrent(display, None, None, handle)) throw std::runtime_error("GLX gives no context");
  context.displayName = CL_GLX_DISPLAY_KHR;
  context.display = display;
  context.handle = handle;
  context.current = glXGetCurrentContext;
  context.close = [=] {
    glXMakeContextCurrent(display, None, None, nullptr);
    glXDestroyContext(display, handle);
    XCloseDisplay(display);
  };
}

}  // namespace weft::test
