#include "src/opengl/copy.h"

#include <cstring>
#include <vector>

namespace weft::gl {
namespace {

void downloadBuffer(const Api& gl, const Source& source, std::byte* to) {
  const Bound bound(gl.BindBuffer, GL_COPY_READ_BUFFER, source.buffer);
  if (!gl.isEs) return gl.GetBufferSubData(GL_COPY_READ_BUFFER, source.offset, source.size, to);
  // The application's buffer may not be mappable, or may be mapped for good.
  const Temporary staging(gl.GenBuffers, gl.DeleteBuffers);
  gl.BindBuffer(GL_COPY_WRITE_BUFFER, staging);
  gl.BufferData(GL_COPY_WRITE_BUFFER, source.size, nullptr, GL_STREAM_READ);
  gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, source.offset, 0, source.size);
  if (const void* mapped = gl.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, source.size, GL_MAP_READ_BIT)) {
    std::memcpy(to, mapped, source.size);
    gl.UnmapBuffer(GL_COPY_WRITE_BUFFER);
  }
}

void uploadBuffer(const Api& gl, const Source& source, const std::byte* from) {
  const Bound bound(gl.BindBuffer, GL_COPY_WRITE_BUFFER, source.buffer);
  gl.BufferSubData(GL_COPY_WRITE_BUFFER, source.offset, source.size, from);
  if (gl.succeeded()) return;
  // Immutable storage may take data only from another buffer.
  const Temporary staging(gl.GenBuffers, gl.DeleteBuffers);
  gl.BindBuffer(GL_COPY_READ_BUFFER, staging);
  gl.BufferData(GL_COPY_READ_BUFFER, source.size, from, GL_STREAM_COPY);
  gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, source.offset, source.size);
}

/// How a format goes into a framebuffer.
struct Attachment {
  GLenum point;
  GLbitfield bits;
};

Attachment attachmentOf(const Format& format) {
  if (format.layout == GL_DEPTH_STENCIL)
    return {GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT};
  if (format.layout == GL_DEPTH_COMPONENT) return {GL_DEPTH_ATTACHMENT, GL_DEPTH_BUFFER_BIT};
  return {GL_COLOR_ATTACHMENT0, GL_COLOR_BUFFER_BIT};
}

/// OpenGL ES promises to read colors only with four channels, and integers and floats only with 32 bits.
void readWidened(const Api& gl, const Format& format, GLsizei width, GLsizei height, std::byte* to) {
  const GLenum component = format.storage.componentType;
  const bool isNormalized = component == GL_UNSIGNED_NORMALIZED;
  const GLenum layout = isNormalized || component == GL_FLOAT ? GL_RGBA : GL_RGBA_INTEGER;
  const GLenum type = isNormalized ? format.type : component;
  if (format.storage.channels == 4 && type == format.type)
    return gl.ReadPixels(0, 0, width, height, format.layout, type, to);

  const size_t bytes = format.storage.bits / 8, wideBytes = isNormalized ? bytes : 4;
  std::vector<std::byte> wide(size_t{4} * wideBytes * width * height);
  gl.ReadPixels(0, 0, width, height, layout, type, wide.data());
  for (size_t texel = 0; texel < wide.size(); texel += 4 * wideBytes) {
    for (int channel = 0; channel < format.storage.channels; ++channel, to += bytes) {
      const std::byte* from = &wide[texel + channel * wideBytes];
      if (format.type == GL_HALF_FLOAT) {
        float value = 0;
        std::memcpy(&value, from, sizeof value);
        const auto half = static_cast<_Float16>(value);
        std::memcpy(to, &half, sizeof half);
      } else {
        std::memcpy(to, from, bytes);
      }
    }
  }
}

/// Copies the bits to integers of the same size, which OpenGL ES can always read.
void downloadAsIntegers(const Api& gl, const Source& source, GLint level, const ImageLevel& to) {
  require(gl.CopyImageSubData, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "OpenGL ES cannot read texels of this format");
  const Format::Storage& storage = source.format->storage;
  const Format& integers = checkedFormat(GL_RGBA, {storage.channels, storage.bits, GL_INT}, CL_OUT_OF_RESOURCES);
  const Temporary staging(gl.GenRenderbuffers, gl.DeleteRenderbuffers);
  const Temporary framebuffer(gl.GenFramebuffers, gl.DeleteFramebuffers);
  gl.BindRenderbuffer(GL_RENDERBUFFER, staging);
  gl.RenderbufferStorage(GL_RENDERBUFFER, integers.internal, to.size[0], to.size[1]);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, staging);
  const GLenum binding = source.target ? source.target->binding : GL_RENDERBUFFER;
  const GLint face = binding == GL_TEXTURE_CUBE_MAP ? source.target->name - GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0;
  for (uint32_t slice = 0; slice < to.size[2]; ++slice) {
    gl.CopyImageSubData(source.name, binding, level, 0, 0, face + slice, staging, GL_RENDERBUFFER, 0, 0, 0, 0,
                        to.size[0], to.size[1], 1);
    readWidened(gl, integers, to.size[0], to.size[1], reinterpret_cast<std::byte*>(to.data) + slice * to.pitch[1]);
  }
}

void attach(const Api& gl, GLenum framebuffer, const Source& source, GLint level, uint32_t slice = 0) {
  const GLenum point = attachmentOf(*source.format).point;
  if (!source.target)
    gl.FramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, source.name);
  else if (source.layout->type.hasSlices())
    gl.FramebufferTextureLayer(framebuffer, point, source.name, level, slice);
  else
    gl.FramebufferTexture2D(framebuffer, point, source.target->name, source.name, level);
}

/// For renderbuffers, and for the textures of OpenGL ES, which has no other way to read them.
void downloadThroughFramebuffer(const Api& gl, const Source& source, GLint level, const ImageLevel& to) {
  const Format& format = *source.format;
  const Temporary framebuffer(gl.GenFramebuffers, gl.DeleteFramebuffers);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  for (uint32_t slice = 0; slice < to.size[2]; ++slice) {
    attach(gl, GL_FRAMEBUFFER, source, level, slice);
    auto* texels = reinterpret_cast<std::byte*>(to.data) + slice * to.pitch[1];
    if (gl.isEs && !format.storage.isDepth)
      readWidened(gl, format, to.size[0], to.size[1], texels);
    else
      gl.ReadPixels(0, 0, to.size[0], to.size[1], format.layout, format.type, texels);
  }
}

void downloadLevel(const Api& gl, const Source& source, GLint level, const ImageLevel& to) {
  const Format::Storage& storage = source.format->storage;
  if (gl.isEs && !storage.isDepth) {
    // A framebuffer does not take every format, and reading one may clamp negative values.
    if (storage.componentType == GL_SIGNED_NORMALIZED) return downloadAsIntegers(gl, source, level, to);
    downloadThroughFramebuffer(gl, source, level, to);
    if (!gl.succeeded()) downloadAsIntegers(gl, source, level, to);
    return;
  }
  if (gl.isEs || !source.target || source.needsFramebuffer) return downloadThroughFramebuffer(gl, source, level, to);
  const Bound bound(gl.BindTexture, source.target->binding, source.name);
  gl.GetTexImage(source.target->name, level, source.format->layout, source.format->type, to.data);
}

/// A renderbuffer takes texels only from another framebuffer.
void uploadThroughFramebuffer(const Api& gl, const Source& source, GLint level, const ImageLevel& from) {
  const Format& format = *source.format;
  const Attachment attachment = attachmentOf(format);
  const GLsizei width = from.size[0], height = from.size[1];
  const Temporary staging(gl.GenTextures, gl.DeleteTextures);
  const Temporary read(gl.GenFramebuffers, gl.DeleteFramebuffers), drawn(gl.GenFramebuffers, gl.DeleteFramebuffers);
  gl.BindTexture(GL_TEXTURE_2D, staging);
  gl.TexImage2D(GL_TEXTURE_2D, 0, format.internal, width, height, 0, format.layout, format.type, from.data);
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, read);
  gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, attachment.point, GL_TEXTURE_2D, staging, 0);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
  attach(gl, GL_DRAW_FRAMEBUFFER, source, level);
  gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, attachment.bits, GL_NEAREST);
}

void uploadLevel(const Api& gl, const Source& source, GLint level, const ImageLevel& from) {
  if (!source.target || source.needsFramebuffer) return uploadThroughFramebuffer(gl, source, level, from);
  const GLenum target = source.target->name, layout = source.format->layout, type = source.format->type;
  const Bound bound(gl.BindTexture, source.target->binding, source.name);
  switch (source.layout->type.axes()) {
    case 1:
      return gl.TexSubImage1D(target, level, 0, from.size[0], layout, type, from.data);
    case 2:
      return gl.TexSubImage2D(target, level, 0, 0, from.size[0], from.size[1], layout, type, from.data);
    default:
      return gl.TexSubImage3D(target, level, 0, 0, 0, from.size[0], from.size[1], from.size[2], layout, type,
                              from.data);
  }
}

void forEachLevel(const Api& gl, const Source& source, std::byte* data, decltype(uploadLevel)& copy) {
  const ImageLayout& layout = *source.layout;
  for (uint32_t index = 0; index < layout.levelCount(); data += layout.levelBytes(index++))
    copy(gl, source, source.firstLevel + index, layout.level(index, data));
}

/// A kernel writes whole texels, with zeros around the depth.
void restoreStencil(const Api& gl, const Source& source, std::byte* data) {
  std::vector<std::byte> old(source.layout->bytes());
  forEachLevel(gl, source, old.data(), downloadLevel);
  const size_t texelBytes = source.layout->format.bytesFor(1);
  // It is the low byte of a texel's last word.
  for (size_t at = texelBytes - 4; at < old.size(); at += texelBytes) data[at] = old[at];
}

}  // namespace

bool fitsFramebuffer(const Api& gl, const Source& source) {
  const Temporary framebuffer(gl.GenFramebuffers, gl.DeleteFramebuffers);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach(gl, GL_FRAMEBUFFER, source, source.firstLevel);
  return gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool download(const Api& gl, const Source& source, std::byte* to) {
  requireUnchanged(gl, source);
  if (source.buffer != 0)
    downloadBuffer(gl, source, to);
  else
    forEachLevel(gl, source, to, downloadLevel);
  return gl.succeeded();
}

bool upload(const Api& gl, const Source& source, std::byte* from) {
  requireUnchanged(gl, source);
  if (source.buffer != 0) {
    uploadBuffer(gl, source, from);
  } else {
    if (source.layout->format.hasStencil()) restoreStencil(gl, source, from);
    forEachLevel(gl, source, from, uploadLevel);
  }
  gl.Finish();
  return gl.succeeded();
}

}  // namespace weft::gl
