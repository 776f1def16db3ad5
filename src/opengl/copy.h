// Copies the whole of an object between OpenGL and host memory. These functions run in a job of a proxy.
#pragma once

#include "src/opengl/source.h"

namespace weft::gl {

/// Whether OpenGL can draw into an image.
bool fitsFramebuffer(const Api& gl, const Source& source);

/// Returns false if OpenGL refuses.
[[nodiscard]] bool download(const Api& gl, const Source& source, std::byte* to);
/// The same. Other contexts see the contents once it returns. A stencil keeps its values, which are also put in `from`.
[[nodiscard]] bool upload(const Api& gl, const Source& source, std::byte* from);

}  // namespace weft::gl
