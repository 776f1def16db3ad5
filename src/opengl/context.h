#pragma once

#include "runtime/commands/context.h"
#include "src/opengl/proxy.h"

namespace weft::gl {

/// Throws CL_INVALID_CONTEXT unless the context was created from one of OpenGL's.
std::shared_ptr<Proxy> checkedProxy(const Context& context);

}  // namespace weft::gl
