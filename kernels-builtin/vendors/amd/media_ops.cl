// cl_amd_media_ops and cl_amd_media_ops2.
#include "kernels-builtin/gentype.h"

#define BYTE(x, index) ((x) >> 8 * (index) & 0xff)
#define SUM_OF_BYTES(F, a, b) (F(a, b, 0) + F(a, b, 1) + F(a, b, 2) + F(a, b, 3))
#define LEAST(a, b) __builtin_elementwise_min(a, b)
#define GREATEST(a, b) __builtin_elementwise_max(a, b)
#define DISTANCE(a, b) (GREATEST(a, b) - LEAST(a, b))
#define BYTE_DISTANCE(a, b, index) DISTANCE(BYTE(a, index), BYTE(b, index))
#define MASKED_DISTANCE(a, b, index) (BYTE(b, index) == 0 ? 0 : BYTE_DISTANCE(a, b, index))

/// Slides a window of four bytes along `a`, and keeps 16 bits of each sum.
#define WINDOW(N, sad, index) \
  (CAST(ulong, N, sad(CAST(uint, N, a >> 8 * index), b, CAST(uint, N, sums >> 16 * index)) & 0xffff) << 16 * index)
#define QUAD(N, name, sad)                                                                \
  BUILTIN ulong##N name(ulong##N a, uint##N b, ulong##N sums) {                           \
    return WINDOW(N, sad, 0) | WINDOW(N, sad, 1) | WINDOW(N, sad, 2) | WINDOW(N, sad, 3); \
  }

#define UNPACK(N, index) \
  BUILTIN float##N amd_unpack##index(uint##N x) { return CAST(float, N, as_int##N(BYTE(x, index))); }

#define MEDIA(N, ...)                                                                                               \
  UNPACK(N, 0) UNPACK(N, 1) UNPACK(N, 2) UNPACK(N, 3) HELPER uint##N sad(uint##N a, uint##N b, uint##N sum) {       \
    return sum + SUM_OF_BYTES(BYTE_DISTANCE, a, b);                                                                 \
  }                                                                                                                 \
  HELPER uint##N maskedSad(uint##N a, uint##N b, uint##N sum) { return sum + SUM_OF_BYTES(MASKED_DISTANCE, a, b); } \
  BUILTIN uint##N amd_bitalign(uint##N high, uint##N low, uint##N by) {                                             \
    return __builtin_elementwise_fshr(high, low, by);                                                               \
  }                                                                                                                 \
  BUILTIN uint##N amd_bytealign(uint##N high, uint##N low, uint##N by) {                                            \
    return __builtin_elementwise_fshr(high, low, by * 8);                                                           \
  }                                                                                                                 \
  BUILTIN uint##N amd_lerp(uint##N a, uint##N b, uint##N roundsUp) {                                                \
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & roundsUp & 0x01010101);                               \
  }                                                                                                                 \
  BUILTIN uint##N amd_sad(uint##N a, uint##N b, uint##N sum) { return sad(a, b, sum); }                             \
  BUILTIN uint##N amd_sadhi(uint##N a, uint##N b, uint##N sum) { return sum + (sad(a, b, (uint##N)0) << 16); }      \
  BUILTIN uint##N amd_msad(uint##N a, uint##N b, uint##N sum) { return maskedSad(a, b, sum); }                      \
  BUILTIN uint##N amd_sadw(uint##N a, uint##N b, uint##N sum) {                                                     \
    return sum + DISTANCE(a & 0xffff, b & 0xffff) + DISTANCE(a >> 16, b >> 16);                                     \
  }                                                                                                                 \
  BUILTIN uint##N amd_sadd(uint##N a, uint##N b, uint##N sum) { return sum + DISTANCE(a, b); }                      \
  BUILTIN uint##N amd_bfm(uint##N width, uint##N offset) { return (((uint##N)1 << width) - 1) << offset; }          \
  QUAD(N, amd_qsad, sad) QUAD(N, amd_mqsad, maskedSad)
EACH_WIDTH(MEDIA, )

BUILTIN uint amd_pack(float4 x) {
  uint4 bytes = as_uint4(convert_int4(x)) & 0xff;
  return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

BUILTIN uint amd_sad4(uint4 a, uint4 b, uint sum) {
  uint4 parts = sad(a, b, (uint4)0);
  return sum + parts.x + parts.y + parts.z + parts.w;
}

// A field that reaches the top bit ends there.
#define FIELD(N, T)                                                                     \
  BUILTIN T##N amd_bfe(T##N x, uint##N offset, uint##N width) {                         \
    uint##N above = 32 - LEAST((offset & 31) + (width & 31), (uint##N)32);              \
    T##N field = as_##T##N(as_uint##N(x) << above) >> as_##T##N(above + (offset & 31)); \
    return (width & 31) == 0 ? (T##N)0 : field;                                         \
  }
EACH_WIDTH(FIELD, int)
EACH_WIDTH(FIELD, uint)

#define ORDER(N, T, least, greatest)                                                    \
  BUILTIN T##N amd_min3(T##N a, T##N b, T##N c) { return least(least(a, b), c); }       \
  BUILTIN T##N amd_max3(T##N a, T##N b, T##N c) { return greatest(greatest(a, b), c); } \
  BUILTIN T##N amd_median3(T##N a, T##N b, T##N c) { return greatest(least(a, b), least(greatest(a, b), c)); }
EACH_WIDTH(ORDER, int, min, max)
EACH_WIDTH(ORDER, uint, min, max)
EACH_WIDTH(ORDER, float, fmin, fmax)
