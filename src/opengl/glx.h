#pragma once

#include "src/opengl/proxy.h"

namespace weft::gl {

/// A proxy that shares objects with a GLX context. Throws CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR.
std::shared_ptr<Proxy> startOnGlx(void* display, void* context);

}  // namespace weft::gl
