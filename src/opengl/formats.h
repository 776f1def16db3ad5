// The internal formats of OpenGL that can be shared.
#pragma once

#include <span>

#include "src/opengl/api.h"

namespace weft::gl {

struct Format {
  GLenum internal;
  cl_image_format image;
  // What moves texels in and out without conversion.
  GLenum layout;
  GLenum type;

  /// How OpenGL describes the storage.
  struct Storage {
    int channels;
    int bits;  ///< Of the first channel.
    GLenum componentType;
    bool isDepth = false;

    bool operator==(const Storage&) const = default;
  } storage;
};

std::span<const Format> formats();

/// An unsized format, such as GL_RGBA, goes by its storage. Throws `code` if the format cannot be shared.
const Format& checkedFormat(GLenum internal, const Format::Storage& storage, cl_int code);

}  // namespace weft::gl
