#include "src/egl/display.h"

#include <map>

#include "src/opengl/context.h"

namespace weft::egl {
namespace {

/// A proxy lasts while an image or a fence needs it. Each of those keeps its context alive too.
struct Proxies {
  std::mutex mutex;
  std::map<std::pair<const Context*, EGLDisplay>, std::weak_ptr<gl::Proxy>> started;
};

}  // namespace

std::shared_ptr<gl::Proxy> proxyFor(const Context& context, EGLDisplay display, cl_int code) {
  if (context.graphics)
    if (auto proxy = gl::checkedProxy(context); proxy->display() == display) return proxy;

  static PerProcess<Proxies> all;
  Proxies& proxies = all.get();
  const std::lock_guard lock(proxies.mutex);
  std::erase_if(proxies.started, [](const auto& each) { return each.second.expired(); });
  std::weak_ptr<gl::Proxy>& known = proxies.started[{&context, display}];
  auto proxy = known.lock();
  if (!proxy) known = proxy = gl::startOnEglDisplay(display, code);
  return proxy;
}

}  // namespace weft::egl
