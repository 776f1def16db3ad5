// Loading and storing one texel of any format.
#include "kernels-builtin/image/image.h"

// An application's memory may have any alignment.
typedef ushort __attribute__((aligned(1))) LooseUshort;
typedef uint __attribute__((aligned(1))) LooseUint;
typedef uint2 __attribute__((aligned(1))) LooseUint2;
typedef uint4 __attribute__((aligned(1))) LooseUint4;

/// 32-bit offsets take half the vector registers of 64-bit ones.
HELPER __global uchar* addressOf(Level level, struct ImageKey key, int4 p, int texelBytes) {
  __global uchar* data = (__global uchar*)level->data;
  if (key.isLarge) return data + ((long)p.x * texelBytes + p.y * level->pitch[0] + p.z * level->pitch[1]);
  return data + (p.x * texelBytes + (p.y * (int)level->pitch[0] + p.z * (int)level->pitch[1]));
}

HELPER uint loadRaw(Level level, struct ImageKey key, int4 p) {
  uint lowBits = WEFT_CHANNEL_WIDTH(key, 0) - 8, runLength = 8 / lowBits, index = p.x % runLength;
  const __global uchar* run = addressOf(level, key, (int4)(p.x / runLength, p.yzw), runLength + 1);
  return run[index] << lowBits | (run[runLength] >> index * lowBits & ((1 << lowBits) - 1));
}

/// The word of a pair of texels, with this one's luminance in the place of the first one's.
HELPER uint loadPackedYuv(Level level, struct ImageKey key, int4 p) {
  uint pair = *(const __global LooseUint*)addressOf(level, key, (int4)(p.x / 2, p.yzw), 4);
  uint luminance = 0xff << WEFT_CHANNEL_START(key, 1);
  return (pair & ~luminance) | (pair >> 16 * (p.x & 1) & luminance);
}

HELPER uint loadPlanarYuv(Level level, struct ImageKey key, int4 p) {
  const __global uchar* chroma = addressOf(level, key, (int4)(p.x / 2, level->size[1] + p.y / 2, 0, 0), 2);
  return *addressOf(level, key, p, 1) | *(const __global LooseUshort*)chroma << 8;
}

/// The bits that count as set, whatever memory holds.
HELPER uint fixedBits(struct ImageKey key) {
  return key.encoding == TexelOpaque ? 0xffu << WEFT_CHANNEL_START(key, 3) : 0;
}

HELPER uint4 loadWords(Level level, struct ImageKey key, int4 p) {
  if (key.encoding == TexelPackedYuv) return (uint4)(loadPackedYuv(level, key, p), 0, 0, 0);
  if (key.encoding == TexelPlanarYuv) return (uint4)(loadPlanarYuv(level, key, p), 0, 0, 0);
  if (key.encoding == TexelRaw) return (uint4)(loadRaw(level, key, p), 0, 0, 0);
  const __global uchar* texel = addressOf(level, key, p, key.texelBytes);
  switch (key.texelBytes) {
    case 1:
      return (uint4)(*texel, 0, 0, 0);
    case 2:
      return (uint4)(*(const __global LooseUshort*)texel, 0, 0, 0);
    case 4:
      return (uint4)(*(const __global LooseUint*)texel, 0, 0, 0);
    case 8:
      return (uint4)(*(const __global LooseUint2*)texel, 0, 0);
    default:
      return *(const __global LooseUint4*)texel;
  }
}

HELPER void storeWords(Level level, struct ImageKey key, int4 p, uint4 words) {
  __global uchar* texel = addressOf(level, key, p, key.texelBytes);
  switch (key.texelBytes) {
    case 1:
      *texel = words.x;
      break;
    case 2:
      *(__global LooseUshort*)texel = words.x;
      break;
    case 4:
      *(__global LooseUint*)texel = words.x;
      break;
    case 8:
      *(__global LooseUint2*)texel = words.xy;
      break;
    default:
      *(__global LooseUint4*)texel = words;
  }
}

#define PER_CHANNEL(FIELD, key) ((uint4)(FIELD(key, 0), FIELD(key, 1), FIELD(key, 2), FIELD(key, 3)))

HELPER float4 linearFromSrgb(float4 c) {
  float3 curve = native_exp2(2.4f * native_log2(mad(c.xyz - 1, 1 / 1.055f, 1)));
  return (float4)(c.xyz <= 0.04045f ? c.xyz * (1 / 12.92f) : curve, c.w);
}

HELPER float4 srgbFromLinear(float4 c) {
  float3 curve = mad(native_exp2(native_log2(c.xyz) * (1 / 2.4f)), 1.055f, -0.055f);
  return (float4)(c.xyz >= 0.0031308f ? curve : c.xyz * 12.92f, c.w);
}

/// NaN gives 0.
HELPER float4 normalizedPart(float4 c, bool isSigned) {
  float4 low = isSigned ? -1 : 0;
  if (isSigned) c = c == c ? c : 0;
  c = c > low ? c : low;
  return c < 1 ? c : 1;
}

/// `highest` has a one for each bit of a field.
HELPER uint4 decode(uint4 fields, uint4 width, uint4 highest, uint encoding) {
  int4 signExtended = as_int4(fields << (32 - width)) >> as_int4(32 - width);
  float4 unorm = CAST(float, 4, as_int4(fields)) * (1 / CAST(float, 4, highest));
  float4 snorm = CAST(float, 4, signExtended) * (1 / CAST(float, 4, highest >> 1));
  switch (encoding) {
    case TexelUnorm:
    case TexelOpaque:
    case TexelPackedYuv:
    case TexelPlanarYuv:
      return as_uint4(unorm);
    case TexelSnorm:
      return as_uint4(snorm > -1 ? snorm : -1);
    case TexelSrgb:
      return as_uint4(linearFromSrgb(unorm));
    case TexelHalf:
      return as_uint4(CAST(float, 4, as_half4(CAST(ushort, 4, fields))));
    case TexelSigned:
      return as_uint4(signExtended);
    default:
      return fields;
  }
}

HELPER uint4 scaled(float4 c, uint4 highest) {
  return as_uint4(CAST(int, 4, __builtin_elementwise_rint(c * CAST(float, 4, highest & 0xffffff))));
}

HELPER uint4 encode(uint4 color, uint4 highest, uint encoding) {
  float4 c = as_float4(color);
  int4 signedHighest = as_int4(highest >> 1);
  switch (encoding) {
    case TexelUnorm:
    case TexelOpaque:
      return scaled(normalizedPart(c, false), highest);
    case TexelSnorm:
      return scaled(normalizedPart(c, true), highest >> 1) & highest;
    case TexelSrgb:
      return scaled(srgbFromLinear(normalizedPart(c, false)), highest);
    case TexelHalf:
      return CAST(uint, 4, as_ushort4(CAST(half, 4, c)));
    case TexelSigned:
      return as_uint4(
                 __builtin_elementwise_min(__builtin_elementwise_max(as_int4(color), ~signedHighest), signedHighest)) &
             highest;
    default:
      return __builtin_elementwise_min(color, highest);
  }
}

KEYED uint4 __weft_keyed_load(ulong keyBits, Level level, int4 position, bool isBorder) {
  struct ImageKey key = imageKey(keyBits);
  uint4 start = PER_CHANNEL(WEFT_CHANNEL_START, key), width = PER_CHANNEL(WEFT_CHANNEL_WIDTH, key);
  uint4 highest = (uint4)UINT_MAX >> (32 - width), word = start / 32;

  // In every format, the border's color is that of a texel whose bits are all zero.
  uint4 words = loadWords(level, key, position);
  words.x |= fixedBits(key);
  if (isBorder) words = 0;
  uint4 fields = (uint4)(words[word.x], words[word.y], words[word.z], words[word.w]) >> start & highest;
  uint opaque = holdsFloats(keyBits) ? as_uint(1.0f) : 1;
  uint4 absent = (uint4)(0, 0, 0, isBorder && key.hasClearBorder ? 0 : opaque);
  return width == 0 ? absent : decode(fields, width, highest, key.encoding);
}

KEYED void __weft_keyed_store(ulong keyBits, Level level, int4 position, uint4 color) {
  struct ImageKey key = imageKey(keyBits);
  if (key.encoding == TexelRaw || key.encoding >= TexelPackedYuv) return;
  uint4 start = PER_CHANNEL(WEFT_CHANNEL_START, key), width = PER_CHANNEL(WEFT_CHANNEL_WIDTH, key);
  uint4 fields = encode(color, (uint4)UINT_MAX >> (32 - width), key.encoding) << start;

  uint4 words = (uint4)(fixedBits(key), 0, 0, 0);
#pragma unroll
  for (int i = 0; i < 4; i++) {
    bool repeatsRed = i != 0 && width.x != 0 && start[i] == start.x;
    words[start[i] / 32] |= width[i] == 0 || repeatsRed ? 0 : fields[i];
  }
  storeWords(level, key, position, words);
}
