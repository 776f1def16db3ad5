// Integer multiplication, and the dot products of cl_khr_integer_dot_product.
#include "kernels-builtin/gentype.h"

// Types that have a wider one. A product plus an addend fits it.
#define WIDENING(N, T, Wide)                                                                                    \
  HELPER T##N highHalf(T##N x, T##N y) { return CAST(T, N, (CAST(Wide, N, x) * CAST(Wide, N, y)) >> BITS(T)); } \
  BUILTIN T##N mad_sat(T##N x, T##N y, T##N z) {                                                                \
    Wide##N exact = CAST(Wide, N, x) * CAST(Wide, N, y) + CAST(Wide, N, z);                                     \
    return CAST(T, N, AT_MOST(Wide, N, AT_LEAST(Wide, N, exact, LOWEST(T)), HIGHEST(T)));                       \
  }
EACH_WIDTH(WIDENING, char, short)
EACH_WIDTH(WIDENING, uchar, ushort)
EACH_WIDTH(WIDENING, short, int)
EACH_WIDTH(WIDENING, ushort, uint)
EACH_WIDTH(WIDENING, int, long)
EACH_WIDTH(WIDENING, uint, ulong)

// Vector units multiply 32 bits by 32, so a 128-bit product is put together from four of those.
#define LONG_PRODUCTS(N, ...)                                                                     \
  HELPER ulong##N highHalf(ulong##N x, ulong##N y) {                                              \
    ulong##N xLow = x & UINT_MAX, yLow = y & UINT_MAX;                                            \
    ulong##N first = (x >> 32) * yLow + (xLow * yLow >> 32);                                      \
    ulong##N second = xLow * (y >> 32) + (first & UINT_MAX);                                      \
    return (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);                                \
  }                                                                                               \
  HELPER long##N highHalf(long##N x, long##N y) {                                                 \
    ulong##N high = highHalf(as_ulong##N(x), as_ulong##N(y));                                     \
    return as_long##N(high - as_ulong##N(x >> 63 & y) - as_ulong##N(y >> 63 & x));                \
  }                                                                                               \
  BUILTIN ulong##N mad_sat(ulong##N x, ulong##N y, ulong##N z) {                                  \
    return highHalf(x, y) != 0 ? (ulong##N)ULONG_MAX : __builtin_elementwise_add_sat(x * y, z);   \
  }                                                                                               \
  BUILTIN long##N mad_sat(long##N x, long##N y, long##N z) {                                      \
    ulong##N low = as_ulong##N(x) * as_ulong##N(y) + as_ulong##N(z);                              \
    long##N high = highHalf(x, y) + (z >> 63) + (low < as_ulong##N(z) ? (long##N)1 : (long##N)0); \
    return high == as_long##N(low) >> 63 ? as_long##N(low) : high >> 63 ^ LONG_MAX;               \
  }
EACH_WIDTH(LONG_PRODUCTS, )

// Sums and products wrap around, which only unsigned types promise.
#define HIGH_PRODUCTS(N, T)                                                        \
  BUILTIN T##N mul_hi(T##N x, T##N y) { return highHalf(x, y); }                   \
  BUILTIN T##N mad_hi(T##N x, T##N y, T##N z) {                                    \
    return CAST(T, N, AS(UNSIGNED(T, N), highHalf(x, y)) + AS(UNSIGNED(T, N), z)); \
  }
EACH_GENTYPE(EACH_INTEGER, HIGH_PRODUCTS)

#define PRODUCTS_24(N, T)                                                                 \
  BUILTIN T##N mul24(T##N x, T##N y) { return as_##T##N(as_uint##N(x) * as_uint##N(y)); } \
  BUILTIN T##N mad24(T##N x, T##N y, T##N z) { return as_##T##N(as_uint##N(x) * as_uint##N(y) + as_uint##N(z)); }
EACH_WIDTH(PRODUCTS_24, int)
EACH_WIDTH(PRODUCTS_24, uint)

#define __weft_byte_dot_su(a, b) __weft_byte_dot_us(b, a)

#define DOT(R, A, B, signs)                                                                              \
  BUILTIN R dot(A##4 a, B##4 b) {                                                                        \
    if (__weft_has_byte_dot()) return __weft_byte_dot_##signs(as_uint(a), as_uint(b));                   \
    R##4 products = CAST(R, 4, a) * CAST(R, 4, b);                                                       \
    return products.x + products.y + products.z + products.w;                                            \
  }                                                                                                      \
  BUILTIN R dot_acc_sat(A##4 a, B##4 b, R sum) { return __builtin_elementwise_add_sat(dot(a, b), sum); } \
  BUILTIN R dot_4x8packed_##signs##_##R(uint a, uint b) { return dot(as_##A##4(a), as_##B##4(b)); }      \
  BUILTIN R dot_acc_sat_4x8packed_##signs##_##R(uint a, uint b, R sum) {                                 \
    return dot_acc_sat(as_##A##4(a), as_##B##4(b), sum);                                                 \
  }
DOT(uint, uchar, uchar, uu)
DOT(int, char, char, ss)
DOT(int, uchar, char, us)
DOT(int, char, uchar, su)
