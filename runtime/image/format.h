// The one table of image formats. Host code and kernels both work from the key that it gives for each.
#pragma once

#include <cstddef>
#include <vector>

#include "weft/image_abi.h"
#include "weft/opencl.h"

namespace weft {

class ImageFormat {
 public:
  /// Throws CL_INVALID_IMAGE_FORMAT_DESCRIPTOR or CL_IMAGE_FORMAT_NOT_SUPPORTED.
  explicit ImageFormat(cl_image_format name);

  /// Those that the device lists. docs/images.md says why it keeps quiet about the raw ones, RGBx, sRGBx and
  /// Apple's.
  static std::vector<ImageFormat> listed();

  cl_image_format name() const { return name_; }
  cl_channel_order order() const { return name_.image_channel_order; }
  cl_channel_type type() const { return name_.image_channel_data_type; }
  ImageKey key() const { return key_; }
  bool hasStencil() const { return order() == CL_DEPTH_STENCIL; }
  bool isDepth() const { return order() == CL_DEPTH || hasStencil(); }
  bool isRaw() const { return key_.encoding == TexelRaw; }
  bool isPackedYuv() const { return key_.encoding == TexelPackedYuv; }
  bool isPlanar() const { return key_.encoding == TexelPlanarYuv; }
  bool isYuv() const { return isPackedYuv() || isPlanar(); }
  bool isWritable() const { return !isRaw() && !isYuv(); }
  bool suits(cl_mem_object_type imageType) const;
  /// Whether an image of this format can be a view of one of `other`.
  bool canView(const ImageFormat& other) const;

  /// The fewest texels that share no byte with others: 1, but for raw and packed YUV formats. Rows are whole runs.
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
