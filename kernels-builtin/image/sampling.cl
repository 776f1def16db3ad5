// Addressing and filtering. Every position ends up within the image, even where OpenCL leaves the result undefined.
#include "kernels-builtin/image/image.h"

// Clang calls this for a sampler that is written in the source. Its bits are its key.
#define EIGHT_FROM(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
static const __global ulong sourceSamplers[64] = {EIGHT_FROM(0),  EIGHT_FROM(8),  EIGHT_FROM(16), EIGHT_FROM(24),
                                                  EIGHT_FROM(32), EIGHT_FROM(40), EIGHT_FROM(48), EIGHT_FROM(56)};
const __global void* __translate_sampler_initializer(uint bits) { return &sourceSamplers[bits % 64]; }

HELPER int4 addressedAxes(int dimensions) { return (int4)(0, 1, 2, 3) < dimensions; }

/// The unsigned minimum lets a coordinate that is a literal 0, on an axis that the image lacks, stay one.
HELPER int4 nearestInside(int4 position, int4 size) {
  uint4 positive = as_uint4(__builtin_elementwise_max(position, (int4)0));
  return as_int4(__builtin_elementwise_min(positive, as_uint4(size - 1)));
}

KEYED uint4 __weft_keyed_fetch(ulong key, Level level, ulong sampler, int dimensions, int4 position) {
  int4 inside = nearestInside(position, sizeOf(level));
  int4 moved = (inside != position) & addressedAxes(dimensions);
  bool isBorder = (samplerKey(sampler).addressing == AddressClamp) & ((moved.x | moved.y | moved.z) != 0);
  return __weft_keyed_load(key, level, inside, isBorder);
}

/// In texels. A repeating position is brought into the first period.
HELPER float4 unnormalized(float4 p, float4 size, struct SamplerDescriptor sampler) {
  if (!sampler.normalized) return p;
  if (sampler.addressing == AddressRepeat) p -= __builtin_elementwise_floor(p);
  if (sampler.addressing == AddressMirroredRepeat)
    p = __builtin_elementwise_abs(p - 2 * __builtin_elementwise_rint(p / 2));
  return p * size;
}

/// A whole number as an index that is at most two texels outside the image. NaN gives the lowest.
HELPER int4 toIndex(float4 whole, float4 size) {
  whole = whole > -2 ? whole : -2;
  return CAST(int, 4, whole < size ? whole : size);
}

HELPER int4 wrapped(int4 index, int4 size, struct SamplerDescriptor sampler) {
  if (!sampler.normalized || sampler.addressing != AddressRepeat) return index;
  return index < 0 ? index + size : index >= size ? index - size : index;
}

HELPER uint4 blend(uint4 first, uint4 second, float weight) {
  return as_uint4(mad(as_float4(second), weight, as_float4(first) * (1 - weight)));
}

/// The corners of a cell of texels, and where a position lies between them.
struct Cell {
  Level level;
  ulong key, sampler;
  int dimensions;
  int4 low, high;
  float4 weight;
};

HELPER uint4 corner(const __private struct Cell* cell, int x, int y, int z) {
  return __weft_keyed_fetch(cell->key, cell->level, cell->sampler, cell->dimensions, (int4)(x, y, z, 0));
}

HELPER uint4 blendAlongX(const __private struct Cell* cell, int y, int z) {
  return blend(corner(cell, cell->low.x, y, z), corner(cell, cell->high.x, y, z), cell->weight.x);
}

HELPER uint4 blendAlongY(const __private struct Cell* cell, int z) {
  uint4 top = blendAlongX(cell, cell->low.y, z);
  return cell->dimensions < 2 ? top : blend(top, blendAlongX(cell, cell->high.y, z), cell->weight.y);
}

HELPER uint4 blendAlongZ(const __private struct Cell* cell) {
  uint4 front = blendAlongY(cell, cell->low.z);
  return cell->dimensions < 3 ? front : blend(front, blendAlongY(cell, cell->high.z), cell->weight.z);
}

KEYED uint4 __weft_keyed_sample(ulong key, Level level, ulong samplerBits, int dimensions, float4 position) {
  struct SamplerDescriptor sampler = samplerKey(samplerBits);
  int4 size = sizeOf(level), addressed = addressedAxes(dimensions);
  float4 extent = CAST(float, 4, size), p = unnormalized(position, extent, sampler);
  int4 layer = convert_int4_rte(position);

  if (!sampler.linear || !holdsFloats(key)) {
    int4 index = wrapped(toIndex(__builtin_elementwise_floor(p), extent), size, sampler);
    return __weft_keyed_fetch(key, level, samplerBits, dimensions, addressed ? index : layer);
  }
  float4 first = __builtin_elementwise_floor(p - 0.5f);
  int4 index = toIndex(first, extent);
  struct Cell cell = {level,
                      key,
                      samplerBits,
                      dimensions,
                      addressed ? wrapped(index, size, sampler) : layer,
                      wrapped(index + 1, size, sampler),
                      p - 0.5f - first};
  return blendAlongZ(&cell);
}

KEYED uint4 __weft_keyed_sample_levels(ulong key, Image image, ulong samplerBits, int dimensions, float4 position,
                                       float detail) {
  struct SamplerDescriptor sampler = samplerKey(samplerBits);
  float lowest = (float)sampler.lowestLevel / WEFT_STEPS_PER_LEVEL;
  float highest = WEFT_MAX_IMAGE_LEVELS - (float)sampler.highestLevelGap / WEFT_STEPS_PER_LEVEL;
  float last = image->levelCount - 1;
  detail = detail > lowest ? detail : lowest;
  detail = detail < highest ? detail : highest;
  detail = detail < last ? detail : last;

  bool blends = sampler.blendsLevels && holdsFloats(key);
  int level = blends ? detail : __builtin_elementwise_ceil(detail - 0.5f);
  uint4 color = __weft_keyed_sample(key, &image->levels[level], samplerBits, dimensions, position);
  if (!blends || detail == level) return color;
  return blend(color, __weft_keyed_sample(key, &image->levels[level + 1], samplerBits, dimensions, position),
               detail - level);
}
