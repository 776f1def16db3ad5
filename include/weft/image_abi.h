// The descriptors that kernels receive for images and samplers. This file is both C++ and OpenCL C.
//
// The first eight bytes of each are its key. Code is specialised on keys, so that the one general routine for reading
// or writing an image folds to a few instructions.
#pragma once

#include "weft/kernel_abi.h"

#ifdef __OPENCL_C_VERSION__
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#else
namespace weft {
#endif

enum TexelEncoding {
  TexelUnorm,
  TexelSnorm,
  TexelSrgb,  ///< Alpha is linear.
  TexelHalf,
  TexelFloat,
  TexelUnsigned,
  TexelSigned,
  TexelRaw,  ///< Unsigned. A run of texels has a byte for the high bits of each, and then one for all their low bits.
  // The rest are normalized bytes.
  TexelOpaque,     ///< Alpha is written as 1 and read as 1, whatever its field holds.
  TexelPackedYuv,  ///< The fields lie in the word of a pair of texels. The second one's green is 16 bits further on.
  TexelPlanarYuv   ///< A plane of green, and then one of blue and red for every four texels.
};

#define WEFT_CHANNEL_START_BITS 7
#define WEFT_CHANNEL_WIDTH_BITS 6

/// Red, green, blue and alpha are each a field of bits in a little-endian texel, or absent if their width is 0.
/// A channel that repeats red, as in a luminance image, names the same field.
struct ImageKey {
  uint64_t channelStarts : 4 * WEFT_CHANNEL_START_BITS;
  uint64_t channelWidths : 4 * WEFT_CHANNEL_WIDTH_BITS;
  uint64_t encoding : 4;
  uint64_t texelBytes : 5;      ///< A power of two.
  uint64_t isLarge : 1;         ///< Offsets need more than 31 bits.
  uint64_t hasClearBorder : 1;  ///< Alpha is 0 outside the image, although there is no such channel.
  uint64_t unused : 1;
};

#define WEFT_CHANNEL_FIELD(fields, bits, channel) ((uint32_t)(fields) >> (channel) * (bits) & ((1u << (bits)) - 1))
#define WEFT_CHANNEL_START(key, channel) WEFT_CHANNEL_FIELD((key).channelStarts, WEFT_CHANNEL_START_BITS, channel)
#define WEFT_CHANNEL_WIDTH(key, channel) WEFT_CHANNEL_FIELD((key).channelWidths, WEFT_CHANNEL_WIDTH_BITS, channel)

/// An array's layers are the axis after its last dimension. Any further axis has size 1.
struct ImageLevel {
  WEFT_GLOBAL char* data;
  uint64_t pitch[2];  ///< The bytes from one texel to the next along the second and the third axis.
  uint32_t size[3];
};

#define WEFT_MAX_IMAGE_LEVELS 16

struct ImageDescriptor {
  struct ImageKey key;
  uint32_t channelOrder;
  uint32_t channelType;
  uint32_t levelCount;
  struct ImageLevel levels[WEFT_MAX_IMAGE_LEVELS];
};

enum SamplerAddressing { AddressNone, AddressClampToEdge, AddressClamp, AddressRepeat, AddressMirroredRepeat };

#define WEFT_STEPS_PER_LEVEL 65536

/// The whole descriptor is the key. Its low six bits are those of a sampler in OpenCL C source, for which the rest are
/// 0.
struct SamplerDescriptor {
  uint64_t normalized : 1;
  uint64_t addressing : 3;
  uint64_t nearest : 1;
  uint64_t linear : 1;
  uint64_t blendsLevels : 1;
  /// The range of the level of detail, in steps above level 0 and below WEFT_MAX_IMAGE_LEVELS.
  uint64_t lowestLevel : 24;
  uint64_t highestLevelGap : 24;
  uint64_t unused : 9;
};

#ifndef __OPENCL_C_VERSION__
static_assert(sizeof(ImageKey) == 8 && sizeof(SamplerDescriptor) == 8);

}  // namespace weft
#endif
