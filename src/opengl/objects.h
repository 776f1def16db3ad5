#pragma once

#include "src/opengl/shared_object.h"

namespace weft::gl {

/// A buffer, texture or renderbuffer of the application's.
struct NamedObject final : SharedObject {
  using SharedObject::SharedObject;

  GLint level = 0;  ///< As the application gave it.
};

}  // namespace weft::gl
