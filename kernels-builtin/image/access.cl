// read_image and write_image, for every type of image and color.
#include "kernels-builtin/image/image.h"

HELPER float4 colorAsFloat4(uint4 color) { return as_float4(color); }
HELPER half4 colorAsHalf4(uint4 color) { return CAST(half, 4, as_float4(color)); }
HELPER int4 colorAsInt4(uint4 color) { return as_int4(color); }
HELPER uint4 colorAsUint4(uint4 color) { return color; }
HELPER float colorAsDepth(uint4 color) { return as_float(color.x); }

HELPER uint4 colorOf(float4 value) { return as_uint4(value); }
HELPER uint4 colorOf(half4 value) { return as_uint4(CAST(float, 4, value)); }
HELPER uint4 colorOf(int4 value) { return as_uint4(value); }
HELPER uint4 colorOf(uint4 value) { return value; }
HELPER uint4 colorOf(float depth) { return as_uint(depth); }

/// The level of detail at which one texel spans the longer of two gradients.
HELPER float detailOf(Image image, float4 alongX, float4 alongY) {
  float4 size = CAST(float, 4, sizeOf(image->levels)), x = alongX * size, y = alongY * size;
  return native_log2(fmax(dot(x, x), dot(y, y))) / 2;
}

/// A write outside the image is dropped.
HELPER void write(Image image, ulong key, int4 position, uint level, uint4 color) {
  if (level != 0 && level >= image->levelCount) return;
  int4 inside = as_uint4(position) <= as_uint4(sizeOf(&image->levels[level]) - 1);
  if (inside.x & inside.y & inside.z) __weft_keyed_store(key, &image->levels[level], position, color);
}

#define GRADIENT_1 float
#define GRADIENT_2 float2
#define GRADIENT_3 float4

#define READ(Type, dimensions, N, name, Value, fromColor)                                                              \
  BUILTIN Value name(Type image, int##N p) {                                                                           \
    return fromColor(__weft_keyed_fetch(KEY_OF(image), weftDescriptorOf(image)->levels, 0, dimensions, position4(p))); \
  }
#define SAMPLED_READ(Type, dimensions, Position, routine, name, Value, fromColor)               \
  BUILTIN Value name(Type image, sampler_t sampler, Position p) {                               \
    Level level = weftDescriptorOf(image)->levels;                                              \
    return fromColor(routine(KEY_OF(image), level, KEY_OF(sampler), dimensions, position4(p))); \
  }
#define MIPMAP_READS(Type, dimensions, N, name, Value, fromColor)                                                   \
  BUILTIN Value name(Type image, sampler_t sampler, float##N p, float detail) {                                     \
    Image descriptor = weftDescriptorOf(image);                                                                     \
    return fromColor(                                                                                               \
        __weft_keyed_sample_levels(KEY_OF(image), descriptor, KEY_OF(sampler), dimensions, position4(p), detail));  \
  }                                                                                                                 \
  BUILTIN Value name(Type image, sampler_t sampler, float##N p, GRADIENT_##dimensions x, GRADIENT_##dimensions y) { \
    return name(image, sampler, p, detailOf(weftDescriptorOf(image), position4(x), position4(y)));                  \
  }

#define WRITES(Type, N, name, Value)                                                              \
  BUILTIN void name(write_only Type image, int##N p, int level, Value value) { WRITE_TO(level); } \
  BUILTIN void name(write_only Type image, int##N p, Value value) { WRITE_TO(0); }                \
  BUILTIN void name(read_write Type image, int##N p, Value value) { WRITE_TO(0); }
#define WRITE_TO(level) write(weftDescriptorOf(image), KEY_OF(image), position4(p), level, colorOf(value))

#define ACCESSES(Type, dimensions, N, suffix, Value, fromColor)                                                 \
  READ(read_only Type, dimensions, N, read_image##suffix, Value, fromColor)                                     \
  READ(read_write Type, dimensions, N, read_image##suffix, Value, fromColor)                                    \
  SAMPLED_READ(read_only Type, dimensions, int##N, __weft_keyed_fetch, read_image##suffix, Value, fromColor)    \
  SAMPLED_READ(read_only Type, dimensions, float##N, __weft_keyed_sample, read_image##suffix, Value, fromColor) \
  MIPMAP_READS(read_only Type, dimensions, N, read_image##suffix, Value, fromColor)                             \
  WRITES(Type, N, write_image##suffix, Value)
EACH_COLOR_IMAGE(ACCESSES, f, float4, colorAsFloat4)
EACH_COLOR_IMAGE(ACCESSES, h, half4, colorAsHalf4)
EACH_COLOR_IMAGE(ACCESSES, i, int4, colorAsInt4)
EACH_COLOR_IMAGE(ACCESSES, ui, uint4, colorAsUint4)
EACH_DEPTH_IMAGE(ACCESSES, f, float, colorAsDepth)
