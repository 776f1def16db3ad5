#include "src/opengl/formats.h"

#include <algorithm>
#include <array>

namespace weft::gl {
namespace {

/// A type of channel, with its formats of one, two and four channels.
struct Family {
  cl_channel_type channelType;
  GLenum type;
  GLenum componentType;
  int bits;
  std::array<GLenum, 3> internal;
};

constexpr Family families[] = {
    {CL_UNORM_INT8, GL_UNSIGNED_BYTE, GL_UNSIGNED_NORMALIZED, 8, {GL_R8, GL_RG8, GL_RGBA8}},
    {CL_UNORM_INT16, GL_UNSIGNED_SHORT, GL_UNSIGNED_NORMALIZED, 16, {GL_R16, GL_RG16, GL_RGBA16}},
    {CL_SNORM_INT8, GL_BYTE, GL_SIGNED_NORMALIZED, 8, {GL_R8_SNORM, GL_RG8_SNORM, GL_RGBA8_SNORM}},
    {CL_SNORM_INT16, GL_SHORT, GL_SIGNED_NORMALIZED, 16, {GL_R16_SNORM, GL_RG16_SNORM, GL_RGBA16_SNORM}},
    {CL_HALF_FLOAT, GL_HALF_FLOAT, GL_FLOAT, 16, {GL_R16F, GL_RG16F, GL_RGBA16F}},
    {CL_FLOAT, GL_FLOAT, GL_FLOAT, 32, {GL_R32F, GL_RG32F, GL_RGBA32F}},
    {CL_SIGNED_INT8, GL_BYTE, GL_INT, 8, {GL_R8I, GL_RG8I, GL_RGBA8I}},
    {CL_SIGNED_INT16, GL_SHORT, GL_INT, 16, {GL_R16I, GL_RG16I, GL_RGBA16I}},
    {CL_SIGNED_INT32, GL_INT, GL_INT, 32, {GL_R32I, GL_RG32I, GL_RGBA32I}},
    {CL_UNSIGNED_INT8, GL_UNSIGNED_BYTE, GL_UNSIGNED_INT, 8, {GL_R8UI, GL_RG8UI, GL_RGBA8UI}},
    {CL_UNSIGNED_INT16, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT, 16, {GL_R16UI, GL_RG16UI, GL_RGBA16UI}},
    {CL_UNSIGNED_INT32, GL_UNSIGNED_INT, GL_UNSIGNED_INT, 32, {GL_R32UI, GL_RG32UI, GL_RGBA32UI}},
};

struct Channels {
  cl_channel_order order;
  GLenum layout;
  GLenum integerLayout;
};

constexpr Channels channels[] = {
    {CL_R, GL_RED, GL_RED_INTEGER}, {CL_RG, GL_RG, GL_RG_INTEGER}, {CL_RGBA, GL_RGBA, GL_RGBA_INTEGER}};

// clang-format off
constexpr Format others[] = {
    {GL_SRGB8_ALPHA8, {CL_sRGBA, CL_UNORM_INT8}, GL_RGBA, GL_UNSIGNED_BYTE, {4, 8, GL_UNSIGNED_NORMALIZED}},
    // Only OpenGL ES has this as an internal format.
    {GL_BGRA, {CL_BGRA, CL_UNORM_INT8}, GL_BGRA, GL_UNSIGNED_BYTE, {4, 8, GL_UNSIGNED_NORMALIZED}},
    {GL_DEPTH_COMPONENT16, {CL_DEPTH, CL_UNORM_INT16}, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
     {1, 16, GL_UNSIGNED_NORMALIZED, true}},
    {GL_DEPTH_COMPONENT32F, {CL_DEPTH, CL_FLOAT}, GL_DEPTH_COMPONENT, GL_FLOAT, {1, 32, GL_FLOAT, true}},
    {GL_DEPTH24_STENCIL8, {CL_DEPTH_STENCIL, CL_UNORM_INT24}, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
     {2, 24, GL_UNSIGNED_NORMALIZED, true}},
    {GL_DEPTH32F_STENCIL8, {CL_DEPTH_STENCIL, CL_FLOAT}, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
     {2, 32, GL_FLOAT, true}},
};
// clang-format on

constexpr auto table = [] {
  std::array<Format, std::size(families) * std::size(channels) + std::size(others)> all{};
  Format* next = all.data();
  for (const Family& family : families) {
    const bool isInteger = family.componentType == GL_INT || family.componentType == GL_UNSIGNED_INT;
    for (size_t index = 0; index < std::size(channels); ++index)
      *next++ = {family.internal[index],
                 {channels[index].order, family.channelType},
                 isInteger ? channels[index].integerLayout : channels[index].layout,
                 family.type,
                 {1 << index, family.bits, family.componentType}};
  }
  std::ranges::copy(others, next);
  return all;
}();

/// The oldest programs give the number of channels. Mesa calls any EGL image without alpha GL_RGB.
constexpr GLenum unsized[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA, 4, GL_DEPTH_COMPONENT, GL_DEPTH_STENCIL};

}  // namespace

std::span<const Format> formats() { return table; }

const Format& checkedFormat(GLenum internal, const Format::Storage& storage, cl_int code) {
  if (internal == GL_SRGB_ALPHA) internal = GL_SRGB8_ALPHA8;
  const auto found = std::ranges::count(unsized, internal) != 0 ? std::ranges::find(table, storage, &Format::storage)
                                                                : std::ranges::find(table, internal, &Format::internal);
  require(found != table.end(), code, "OpenCL has no image format for this internal format");
  return *found;
}

}  // namespace weft::gl
