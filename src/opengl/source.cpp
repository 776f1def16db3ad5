#include "src/opengl/source.h"

#include <algorithm>
#include <bit>

namespace weft::gl {
namespace {

constexpr GLenum textureBorder = 0x1005;  // The core profile has no borders.

constexpr Target face(GLenum name) {
  return {name, GL_TEXTURE_CUBE_MAP, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D};
}

constexpr Target targets[] = {
    {GL_TEXTURE_1D, GL_TEXTURE_1D, CL_MEM_OBJECT_IMAGE1D, CL_GL_OBJECT_TEXTURE1D},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_GL_OBJECT_TEXTURE1D_ARRAY},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_GL_OBJECT_TEXTURE_BUFFER},
    {GL_TEXTURE_2D, GL_TEXTURE_2D, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_RECTANGLE, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_GL_OBJECT_TEXTURE2D_ARRAY},
    {GL_TEXTURE_3D, GL_TEXTURE_3D, CL_MEM_OBJECT_IMAGE3D, CL_GL_OBJECT_TEXTURE3D},
    face(GL_TEXTURE_CUBE_MAP_POSITIVE_X),
    face(GL_TEXTURE_CUBE_MAP_NEGATIVE_X),
    face(GL_TEXTURE_CUBE_MAP_POSITIVE_Y),
    face(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y),
    face(GL_TEXTURE_CUBE_MAP_POSITIVE_Z),
    face(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z),
};

/// The queries for the bits of red, green, blue, alpha, depth and stencil.
using BitQueries = std::array<GLenum, 6>;

Format::Storage storageOf(const BitQueries& queries, auto ask, GLenum colorType, GLenum depthType) {
  std::array<GLint, 6> bits{};
  std::ranges::transform(queries, bits.begin(), ask);
  const bool isDepth = bits[4] != 0;
  const auto channels = static_cast<int>(bits.size() - std::ranges::count(bits, 0));
  return {channels, bits[isDepth ? 4 : 0], isDepth ? depthType : colorType, isDepth};
}

ImageLayout packedLayout(cl_mem_object_type typeName, const Format& format, const Size3& size, cl_int refusal) {
  const ImageType& type = *ImageType::find(typeName);
  const ImageFormat imageFormat(format.image);
  require(imageFormat.suits(typeName), refusal, "a depth image must be 2D or a 2D array");
  for (size_t axis = 0; axis < 3; ++axis)
    require(size[axis] <= type.maxSize[axis], CL_OUT_OF_RESOURCES, "a size is above the device's limit");
  const size_t rowPitch = imageFormat.bytesFor(size[0]);
  return {type, imageFormat, size, rowPitch, !type.hasSlices() ? 0 : rowPitch * (type.dimensions > 1 ? size[1] : 1)};
}

/// Binds a texture, and answers questions about it. The answer to one that OpenGL does not know is 0.
class Texture {
 public:
  Texture(const Api& gl, const Target& target, GLuint name, cl_int refusal = CL_INVALID_GL_OBJECT)
      : gl_(gl), target_(target) {
    // Binding an unused name would create a texture.
    require(gl.IsTexture(name), refusal, "there is no texture of this name");
    gl.succeeded();
    bound_.emplace(gl.BindTexture, target.binding, name);
    require(gl.succeeded(), refusal, "the texture has another target");
  }
  Texture(const Texture&) = delete;
  ~Texture() { gl_.succeeded(); }

  GLint ask(GLenum name) const {
    GLint value = 0;
    gl_.GetTexParameteriv(target_.binding, name, &value);
    return value;
  }
  GLint askLevel(GLint level, GLenum name, GLenum otherFace = 0) const {
    GLint value = 0;
    gl_.GetTexLevelParameteriv(otherFace != 0 ? otherFace : target_.name, level, name, &value);
    return value;
  }
  Size3 size(GLint level, GLenum otherFace = 0) const {
    const auto side = [&](GLenum name) -> size_t { return askLevel(level, name, otherFace); };
    return {side(GL_TEXTURE_WIDTH), side(GL_TEXTURE_HEIGHT), side(GL_TEXTURE_DEPTH)};
  }
  const Format& format(GLint level, cl_int refusal) const {
    const auto askIt = [&](GLenum name) { return askLevel(level, name); };
    const BitQueries bits{GL_TEXTURE_RED_SIZE,   GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_BLUE_SIZE,
                          GL_TEXTURE_ALPHA_SIZE, GL_TEXTURE_DEPTH_SIZE, GL_TEXTURE_STENCIL_SIZE};
    return checkedFormat(askIt(GL_TEXTURE_INTERNAL_FORMAT),
                         storageOf(bits, askIt, askIt(GL_TEXTURE_RED_TYPE), askIt(GL_TEXTURE_DEPTH_TYPE)), refusal);
  }
  /// How many levels from `base` on have the size and the format that follow from it, on every face. At most `most`.
  GLint consistentLevels(GLint base, GLint most) const {
    const uint32_t dimensions = ImageType::find(target_.imageType)->dimensions;
    const GLint internal = askLevel(base, GL_TEXTURE_INTERNAL_FORMAT);
    Size3 expected = size(base);
    for (GLint count = 0; count < most; ++count) {
      for (const Target& each : targets)
        if (each.binding == target_.binding &&
            (size(base + count, each.name) != expected ||
             askLevel(base + count, GL_TEXTURE_INTERNAL_FORMAT, each.name) != internal))
          return count;
      for (uint32_t axis = 0; axis < dimensions; ++axis) expected[axis] = std::max<size_t>(expected[axis] / 2, 1);
    }
    return most;
  }

 private:
  const Api& gl_;
  const Target& target_;
  std::optional<Bound> bound_;
};

Source describeBufferTexture(const Api& gl, const Target& target, GLuint name) {
  const Texture texture(gl, target, name);
  Source source = describeBuffer(gl, texture.askLevel(0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING));
  source.type = target.objectType;
  source.name = name;
  source.target = &target;
  source.format = &texture.format(0, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  source.offset = texture.askLevel(0, GL_TEXTURE_BUFFER_OFFSET);
  const size_t width = std::min<size_t>(texture.size(0)[0], (source.size - std::min(source.offset, source.size)) /
                                                                ImageFormat(source.format->image).bytesFor(1));
  require(width != 0, CL_INVALID_GL_OBJECT, "the buffer texture has no texels");
  source.size =
      source.layout.emplace(packedLayout(target.imageType, *source.format, {width, 1, 1}, CL_INVALID_GL_OBJECT))
          .bytes();
  return source;
}

struct Levels {
  GLint first;
  GLint count;
};

/// Checks the level against the texture's, and the texture for completeness.
Levels checkedLevels(const Api& gl, const Target& target, GLuint name, GLint level) {
  const Texture texture(gl, target, name);
  GLint base = texture.ask(GL_TEXTURE_BASE_LEVEL), last = texture.ask(GL_TEXTURE_MAX_LEVEL);
  if (const GLint stored = texture.ask(GL_TEXTURE_IMMUTABLE_LEVELS); stored != 0) {
    base = std::min(base, stored - 1);
    last = std::clamp(last, base, stored - 1);
  }
  const Size3 size = texture.size(base);
  require(std::ranges::count(size, 0) == 0, CL_INVALID_GL_OBJECT, "the texture has no storage");
  const size_t longest = *std::max_element(size.begin(), size.begin() + ImageType::find(target.imageType)->dimensions);
  last = target.name == GL_TEXTURE_RECTANGLE ? 0 : std::min<GLint>(last, base + std::bit_width(longest) - 1);
  require(level < 0 || (level <= last && (level >= base || gl.isEs)), CL_INVALID_MIP_LEVEL,
          "the level is outside the texture's range of levels");

  const GLint filter = texture.ask(GL_TEXTURE_MIN_FILTER), all = std::max(last - base + 1, 1);
  const GLint consistent = texture.consistentLevels(base, all);
  require(consistent >= (filter == GL_NEAREST || filter == GL_LINEAR ? 1 : all), CL_INVALID_GL_OBJECT,
          "the texture is incomplete: it lacks a face, or a level that its filter needs");
  return level < 0 ? Levels{base, consistent} : Levels{level, 1};
}

}  // namespace

const Target& Target::checked(GLenum name) {
  const auto* found = std::ranges::find(targets, name, &Target::name);
  require(found != std::end(targets), CL_INVALID_VALUE, "textures of this target cannot be shared");
  return *found;
}

Source describeBuffer(const Api& gl, GLuint name) {
  require(gl.IsBuffer(name), CL_INVALID_GL_OBJECT, "there is no buffer of this name");
  const Bound bound(gl.BindBuffer, GL_COPY_READ_BUFFER, name);
  GLint64 size = 0;
  gl.GetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
  require(size > 0, CL_INVALID_GL_OBJECT, "the buffer has no storage");
  return {.type = CL_GL_OBJECT_BUFFER, .name = name, .buffer = name, .size = static_cast<size_t>(size)};
}

Source describeLevel(const Api& gl, const Target& target, GLuint name, GLint level, Refusals refusals) {
  const Texture texture(gl, target, name, refusals.object);
  const Size3 size = texture.size(level);
  require(std::ranges::count(size, 0) == 0, refusals.object, "the level has no storage");
  require(texture.askLevel(level, textureBorder) == 0, CL_INVALID_OPERATION, "the texture has a border");
  const Format& format = texture.format(level, refusals.format);
  return {target.objectType, name, &format, packedLayout(target.imageType, format, size, refusals.format),
          &target,           level};
}

Source describeTexture(const Api& gl, const Target& target, GLuint name, GLint level) {
  if (target.name == GL_TEXTURE_BUFFER) {
    require(level == 0, CL_INVALID_MIP_LEVEL, "a buffer texture has one level");
    return describeBufferTexture(gl, target, name);
  }
  const Levels levels = checkedLevels(gl, target, name, level);
  Source source = describeLevel(gl, target, name, levels.first);
  if (level < 0) source.layout->mipLevels = levels.count;
  return source;
}

Source describeRenderbuffer(const Api& gl, GLuint name) {
  require(gl.IsRenderbuffer(name), CL_INVALID_GL_OBJECT, "there is no renderbuffer of this name");
  const Bound bound(gl.BindRenderbuffer, GL_RENDERBUFFER, name);
  const auto ask = [&](GLenum query) -> GLuint {
    GLint value = 0;
    gl.GetRenderbufferParameteriv(GL_RENDERBUFFER, query, &value);
    return value;
  };
  const Size3 size{ask(GL_RENDERBUFFER_WIDTH), ask(GL_RENDERBUFFER_HEIGHT), 1};
  require(std::ranges::count(size, 0) == 0, CL_INVALID_GL_OBJECT, "the renderbuffer has no storage");
  require(ask(GL_RENDERBUFFER_SAMPLES) == 0, CL_INVALID_OPERATION, "the renderbuffer has several samples");
  const BitQueries bits{GL_RENDERBUFFER_RED_SIZE,   GL_RENDERBUFFER_GREEN_SIZE, GL_RENDERBUFFER_BLUE_SIZE,
                        GL_RENDERBUFFER_ALPHA_SIZE, GL_RENDERBUFFER_DEPTH_SIZE, GL_RENDERBUFFER_STENCIL_SIZE};
  constexpr cl_int refusal = CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  const Format& format = checkedFormat(ask(GL_RENDERBUFFER_INTERNAL_FORMAT),
                                       storageOf(bits, ask, GL_UNSIGNED_NORMALIZED, GL_UNSIGNED_NORMALIZED), refusal);
  return {CL_GL_OBJECT_RENDERBUFFER, name, &format, packedLayout(CL_MEM_OBJECT_IMAGE2D, format, size, refusal)};
}

void requireUnchanged(const Api& gl, const Source& source) {
  constexpr char reason[] = "the OpenGL object has other storage than when it was shared";
  if (source.buffer != 0)
    return require(describeBuffer(gl, source.buffer).size >= source.offset + source.size, CL_INVALID_GL_OBJECT, reason);
  for (uint32_t index = 0; index < source.layout->levelCount(); ++index) {
    const Source now = source.target ? describeLevel(gl, *source.target, source.name, source.firstLevel + index)
                                     : describeRenderbuffer(gl, source.name);
    require(
        now.format == source.format && std::ranges::equal(now.layout->size, source.layout->level(index, nullptr).size),
        CL_INVALID_GL_OBJECT, reason);
  }
}

}  // namespace weft::gl
