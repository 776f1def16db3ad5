// What the image functions share.
//
// A color is a uint4 here: the bits of four floats, or four integers, as the image's encoding says.
#pragma once

#include "kernels-builtin/gentype.h"
#include "weft/image_abi.h"

/// A function named __weft_keyed_* takes an image's key first. The kernel compiler inlines it only once keys are known,
/// which leaves out the code for other formats. Without a constant key it stays a call.
#define KEYED __attribute__((weak))

typedef const __global struct ImageDescriptor* Image;
typedef const __global struct ImageLevel* Level;

HELPER struct ImageKey imageKey(ulong bits) { return __builtin_bit_cast(struct ImageKey, bits); }
HELPER struct SamplerDescriptor samplerKey(ulong bits) { return __builtin_bit_cast(struct SamplerDescriptor, bits); }
HELPER bool holdsFloats(ulong key) {
  return imageKey(key).encoding <= TexelFloat || imageKey(key).encoding >= TexelOpaque;
}
HELPER int4 sizeOf(Level level) { return (int4)(level->size[0], level->size[1], level->size[2], 1); }

/// The color at a position within the level, or the border's.
KEYED uint4 __weft_keyed_load(ulong key, Level level, int4 position, bool isBorder);
KEYED void __weft_keyed_store(ulong key, Level level, int4 position, uint4 color);

// `dimensions` axes are addressed by the sampler. The next one is the layer, where a position that has none holds 0.
KEYED uint4 __weft_keyed_fetch(ulong key, Level level, ulong sampler, int dimensions, int4 position);
KEYED uint4 __weft_keyed_sample(ulong key, Level level, ulong sampler, int dimensions, float4 position);
KEYED uint4 __weft_keyed_sample_levels(ulong key, Image image, ulong sampler, int dimensions, float4 position,
                                       float detail);

/// M(type, dimensions, width of a position, ...). A depth image holds a float rather than a color.
#define EACH_COLOR_IMAGE(M, ...)          \
  M(image1d_buffer_t, 1, , ##__VA_ARGS__) \
  M(image1d_t, 1, , ##__VA_ARGS__)        \
  M(image1d_array_t, 1, 2, ##__VA_ARGS__) \
  M(image2d_t, 2, 2, ##__VA_ARGS__)       \
  M(image2d_array_t, 2, 4, ##__VA_ARGS__) \
  M(image3d_t, 3, 4, ##__VA_ARGS__)
#define EACH_DEPTH_IMAGE(M, ...) M(image2d_depth_t, 2, 2, ##__VA_ARGS__) M(image2d_array_depth_t, 2, 4, ##__VA_ARGS__)
#define EACH_IMAGE(M, ...) EACH_COLOR_IMAGE(M, ##__VA_ARGS__) EACH_DEPTH_IMAGE(M, ##__VA_ARGS__)

// OpenCL C cannot cast an image or a sampler to the pointer that it is. Packing the library replaces these calls.
#define DESCRIPTOR_OF(Type, ...)                                                \
  __attribute__((overloadable, const)) Image weftDescriptorOf(read_only Type);  \
  __attribute__((overloadable, const)) Image weftDescriptorOf(write_only Type); \
  __attribute__((overloadable, const)) Image weftDescriptorOf(read_write Type);
EACH_IMAGE(DESCRIPTOR_OF)
__attribute__((overloadable, const)) const __global void* weftDescriptorOf(sampler_t);

#define KEY_OF(object) __weft_descriptor_key(weftDescriptorOf(object))

#define POSITIONS(T, ...)                                   \
  HELPER T##4 position4(T p) { return (T##4)(p, 0, 0, 0); } \
  HELPER T##4 position4(T##2 p) { return (T##4)(p, 0, 0); } \
  HELPER T##4 position4(T##4 p) { return (T##4)(p.xyz, 0); }
POSITIONS(int)
POSITIONS(float)
