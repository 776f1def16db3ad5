#pragma once

#include "runtime/commands/context.h"
#include "src/opengl/egl.h"

namespace weft::egl {

/// The proxy through which a context reaches a display's images and fences. Throws `code` if it is no display.
std::shared_ptr<gl::Proxy> proxyFor(const Context& context, EGLDisplay display, cl_int code);

}  // namespace weft::egl
