// The one table of image formats. Host code and kernels both work from the key that it gives for each.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "weft/image_abi.h"
#include "weft/opencl.h"

namespace weft {

/// Channel types that older headers lack.
namespace channel_type {
inline constexpr cl_channel_type unorm10x6 = 0x10E1;
inline constexpr cl_channel_type raw10 = 0x10E3;
inline constexpr cl_channel_type raw12 = 0x10E4;
inline constexpr cl_channel_type unorm2101010 = 0x10E5;
inline constexpr cl_channel_type unsigned10x6 = 0x10E6;
inline constexpr cl_channel_type unsigned12x4 = 0x10E7;
inline constexpr cl_channel_type unsigned14x2 = 0x10E8;
inline constexpr cl_channel_type unorm12x4 = 0x10E9;
inline constexpr cl_channel_type unorm14x2 = 0x10EA;
}  // namespace channel_type

class ImageFormat {
 public:
  /// Throws CL_INVALID_IMAGE_FORMAT_DESCRIPTOR or CL_IMAGE_FORMAT_NOT_SUPPORTED.
  explicit ImageFormat(cl_image_format name);

  /// Every format whose texels are whole bytes.
  static std::vector<ImageFormat> all();

  cl_image_format name() const { return name_; }
  cl_channel_order order() const { return name_.image_channel_order; }
  cl_channel_type type() const { return name_.image_channel_data_type; }
  ImageKey key() const { return key_; }
  bool isRaw() const { return key_.encoding == TexelRaw; }
  bool suits(cl_mem_object_type imageType) const;
  /// Whether an image of this format can be a view of one of `other`.
  bool canView(const ImageFormat& other) const;

  /// The fewest texels that fill whole bytes: 1, but for the raw formats. Rows are whole runs.
  size_t runTexels() const;
  size_t bytesFor(size_t texels) const;

  /// The bytes of one run of texels of a color, given as clEnqueueFillImage takes it.
  std::vector<std::byte> encode(const void* color) const;

  bool operator==(const ImageFormat& other) const { return order() == other.order() && type() == other.type(); }

 private:
  cl_image_format name_;
  ImageKey key_;
};

}  // namespace weft
