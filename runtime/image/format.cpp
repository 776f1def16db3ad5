// A new format is a row in these tables. They give the key that both kernels and clEnqueueFillImage work from.

#include "runtime/image/format.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "runtime/base/error.h"
#include "weft/cl_extensions.h"
#include "weft/cl_vendor_extensions.h"

namespace weft {
namespace {

/// The kinds of channel type, as bits, so that an order can say which it takes.
enum Kind : uint16_t {
  Byte = 1 << 0,     ///< CL_UNORM_INT8.
  Deep = 1 << 1,     ///< The two types of depth images.
  Real = 1 << 2,     ///< The other normalized and floating-point types.
  Integer = 1 << 3,  ///< Whole bytes.
  Padded = 1 << 4,   ///< The high bits of a 16-bit word.
  Raw = 1 << 5,      ///< From an image sensor.
  PackedRgb = 1 << 6,
  PackedRgba = 1 << 7,
  PackedAbgr = 1 << 8,
  AnyReal = Byte | Deep | Real,
  Plain = AnyReal | Integer,
  Packed = PackedRgb | PackedRgba | PackedAbgr,
};

struct Order {
  cl_channel_order name;
  /// In memory order, or from the highest bits down if they are packed. Luminance is 'l', intensity is 'i',
  /// 'x' is ignored, and '-' is the green of the next texel.
  std::string_view channels;
  unsigned kinds;
  std::optional<TexelEncoding> encoding = {};  ///< In place of the type's.
};

constexpr Order orders[] = {
    {CL_R, "r", Plain | Padded | Raw},
    {CL_A, "a", Plain},
    {CL_RG, "rg", Plain | Padded},
    {CL_RA, "ra", Plain},
    {CL_RGB, "rgb", PackedRgb},
    {CL_RGBx, "rgbx", Plain | PackedRgb},
    {CL_RGBA, "rgba", Plain | Padded | PackedRgba},
    {CL_BGRA, "bgra", Plain},
    {CL_ARGB, "argb", Plain},
    {CL_ABGR, "abgr", Plain | PackedAbgr},
    {CL_INTENSITY, "i", AnyReal},
    {CL_LUMINANCE, "l", AnyReal},
    {CL_DEPTH, "r", Deep},
    {CL_sRGBA, "rgba", Byte, TexelSrgb},
    {CL_sRGBx, "rgbx", Byte, TexelSrgb},
    {CL_sBGRA, "bgra", Byte, TexelSrgb},
    {CL_1RGB_APPLE, "argb", Byte, TexelOpaque},
    {CL_BGR1_APPLE, "bgra", Byte, TexelOpaque},
    // Kernels see V as red, Y as green and U as blue.
    {CL_YUYV_INTEL, "gb-r", Byte, TexelPackedYuv},
    {CL_UYVY_INTEL, "bgr-", Byte, TexelPackedYuv},
    {CL_YVYU_INTEL, "gr-b", Byte, TexelPackedYuv},
    {CL_VYUY_INTEL, "rgb-", Byte, TexelPackedYuv},
    {CL_NV12_INTEL, "gbr", Byte, TexelPlanarYuv},
};

struct Type {
  cl_channel_type name;
  Kind kind;
  TexelEncoding encoding;
  uint32_t bytes;  ///< Of a channel, or of the texel if it is packed.
  /// The significant bits of every channel, or of each in turn if they are packed.
  std::array<uint32_t, 4> bits;
};

constexpr Type types[] = {
    {CL_UNORM_INT8, Byte, TexelUnorm, 1, {8}},
    {CL_UNORM_INT16, Deep, TexelUnorm, 2, {16}},
    {CL_SNORM_INT8, Real, TexelSnorm, 1, {8}},
    {CL_SNORM_INT16, Real, TexelSnorm, 2, {16}},
    {CL_HALF_FLOAT, Real, TexelHalf, 2, {16}},
    {CL_FLOAT, Deep, TexelFloat, 4, {32}},
    {CL_SIGNED_INT8, Integer, TexelSigned, 1, {8}},
    {CL_SIGNED_INT16, Integer, TexelSigned, 2, {16}},
    {CL_SIGNED_INT32, Integer, TexelSigned, 4, {32}},
    {CL_UNSIGNED_INT8, Integer, TexelUnsigned, 1, {8}},
    {CL_UNSIGNED_INT16, Integer, TexelUnsigned, 2, {16}},
    {CL_UNSIGNED_INT32, Integer, TexelUnsigned, 4, {32}},
    {CL_UNORM_SHORT_565, PackedRgb, TexelUnorm, 2, {5, 6, 5}},
    {CL_UNORM_SHORT_555, PackedRgb, TexelUnorm, 2, {5, 5, 5}},
    {CL_UNORM_INT_101010, PackedRgb, TexelUnorm, 4, {10, 10, 10}},
    {CL_UNORM_INT_101010_2, PackedRgba, TexelUnorm, 4, {10, 10, 10, 2}},
    {CL_UNORM_INT_2_101010_EXT, PackedAbgr, TexelUnorm, 4, {2, 10, 10, 10}},
    {CL_UNORM_INT10X6_EXT, Padded, TexelUnorm, 2, {10}},
    {CL_UNORM_INT12X4_EXT, Padded, TexelUnorm, 2, {12}},
    {CL_UNORM_INT14X2_EXT, Padded, TexelUnorm, 2, {14}},
    {CL_UNSIGNED_INT10X6_EXT, Padded, TexelUnsigned, 2, {10}},
    {CL_UNSIGNED_INT12X4_EXT, Padded, TexelUnsigned, 2, {12}},
    {CL_UNSIGNED_INT14X2_EXT, Padded, TexelUnsigned, 2, {14}},
    {CL_UNSIGNED_INT_RAW10_EXT, Raw, TexelRaw, 2, {10}},
    {CL_UNSIGNED_INT_RAW12_EXT, Raw, TexelRaw, 2, {12}},
};

void addField(ImageKey& key, char letter, uint64_t start, uint64_t width) {
  if (letter == 'x' || letter == '-') return;
  const std::string_view channels = letter == 'i' ? "rgba" : letter == 'l' ? "rgb" : std::string_view(&letter, 1);
  for (char channel : channels) {
    const size_t index = std::string_view("rgba").find(channel);
    key.channelStarts |= start << index * WEFT_CHANNEL_START_BITS;
    key.channelWidths |= width << index * WEFT_CHANNEL_WIDTH_BITS;
  }
}

ImageKey keyOf(const Order& order, const Type& type) {
  const size_t count = order.channels.size();
  ImageKey key{.encoding = order.encoding.value_or(type.encoding),
               .texelBytes = type.kind & Packed ? type.bytes : type.bytes * count,
               .hasClearBorder = order.channels.ends_with('x')};
  if (key.encoding == TexelPackedYuv) key.texelBytes = 2;
  if (key.encoding == TexelPlanarYuv) key.texelBytes = 1;
  if (type.kind & Packed) {
    for (uint32_t start = 0, index = count; index-- > 0; start += type.bits[index])
      addField(key, order.channels[index], start, type.bits[index]);
    return key;
  }
  const uint32_t padding = type.kind == Padded ? type.bytes * 8 - type.bits[0] : 0;
  for (size_t index = 0; index < count; ++index)
    addField(key, order.channels[index], index * type.bytes * 8 + padding, type.bits[0]);
  return key;
}

/// These lie as OpenGL packs them. Kernels see only the depth.
ImageKey depthStencilKey(cl_channel_type type) {
  if (type == CL_FLOAT) return {.channelWidths = 32, .encoding = TexelFloat, .texelBytes = 8};
  return {.channelStarts = 8, .channelWidths = 24, .encoding = TexelUnorm, .texelBytes = 4};
}

ImageKey keyOf(cl_image_format name) {
  if (name.image_channel_order == CL_DEPTH_STENCIL &&
      (name.image_channel_data_type == CL_FLOAT || name.image_channel_data_type == CL_UNORM_INT24))
    return depthStencilKey(name.image_channel_data_type);
  const auto* type = std::ranges::find(types, name.image_channel_data_type, &Type::name);
  const auto* order = std::ranges::find(orders, name.image_channel_order, &Order::name);
  require(order != std::end(orders) || (name.image_channel_order >= CL_R && name.image_channel_order <= CL_ABGR),
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "unknown channel order");
  require(type != std::end(types) || name.image_channel_data_type == CL_UNORM_INT24, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "unknown channel type");
  require(type != std::end(types) && order != std::end(orders), CL_IMAGE_FORMAT_NOT_SUPPORTED,
          "the device does not support this image format");
  const bool namesItsOrders = type->kind & (Packed | Padded | Raw) || order->encoding >= TexelPackedYuv;
  require(order->kinds & type->kind,
          namesItsOrders ? CL_INVALID_IMAGE_FORMAT_DESCRIPTOR : CL_IMAGE_FORMAT_NOT_SUPPORTED,
          "the channel order does not go with the channel type");
  return keyOf(*order, *type);
}

}  // namespace

ImageFormat::ImageFormat(cl_image_format name) : name_(name), key_(keyOf(name)) {}

std::vector<ImageFormat> ImageFormat::listed() {
  std::vector<ImageFormat> formats;
  for (const Order& order : orders)
    for (const Type& type : types)
      if (order.kinds & type.kind & ~Raw && !order.channels.ends_with('x') && order.encoding != TexelOpaque)
        formats.emplace_back(cl_image_format{order.name, type.name});
  return formats;
}

bool ImageFormat::suits(cl_mem_object_type imageType) const {
  if (isYuv() || key_.encoding == TexelOpaque) return imageType == CL_MEM_OBJECT_IMAGE2D;
  return !isDepth() || imageType == CL_MEM_OBJECT_IMAGE2D || imageType == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

bool ImageFormat::canView(const ImageFormat& other) const {
  return type() == other.type() && key_.channelStarts == other.key_.channelStarts &&
         key_.channelWidths == other.key_.channelWidths && key_.texelBytes == other.key_.texelBytes &&
         key_.hasClearBorder == other.key_.hasClearBorder;
}

size_t ImageFormat::runTexels() const {
  return isRaw() ? 8 / (WEFT_CHANNEL_WIDTH(key_, 0) - 8) : isPackedYuv() ? 2 : 1;
}

size_t ImageFormat::bytesFor(size_t texels) const {
  return isRaw() ? texels * WEFT_CHANNEL_WIDTH(key_, 0) / 8 : texels * key_.texelBytes;
}

}  // namespace weft
