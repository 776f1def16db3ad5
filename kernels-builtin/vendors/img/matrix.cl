// cl_img_matrix_multiply. Halves are multiplied and added as floats, and rounded once.
#include "kernels-builtin/gentype.h"

HELPER float inner(float a, float b) { return a * b; }
HELPER float inner(float2 a, float2 b) { return a.x * b.x + a.y * b.y; }
HELPER float inner(float4 a, float4 b) { return inner(a.lo, b.lo) + inner(a.hi, b.hi); }
HELPER float inner(float8 a, float8 b) { return inner(a.lo, b.lo) + inner(a.hi, b.hi); }
HELPER float inner(half4 a, half4 b) { return inner(CAST(float, 4, a), CAST(float, 4, b)); }

#define BOTH_COLUMNS(a, b) ((float2)(inner(a, (b).even), inner(a, (b).odd)))
#define INTERLEAVED(A, B)                                                               \
  BUILTIN float2 img_dot_interleaved(A a, __local B* b) { return BOTH_COLUMNS(a, *b); } \
  BUILTIN float2 img_dot_interleaved_acc(A a, __local B* b, float2 sums) { return BOTH_COLUMNS(a, *b) + sums; }
INTERLEAVED(float, float2)
INTERLEAVED(float2, float4)
INTERLEAVED(float4, float8)
INTERLEAVED(float8, float16)

// A row of two 32-bit words times a matrix of four.

BUILTIN float2 img_matmul_float_acc_1x2_2x2(float2 a, __local float4* b, float2 sums) {
  return BOTH_COLUMNS(a, *b) + sums;
}

HELPER float2 product(half4 a, half8 b) { return (float2)(inner(a, b.s0145), inner(a, b.s2367)); }
BUILTIN float2 img_matmul_half2_acc_1x2_2x2f(half4 a, __local half8* b, float2 sums) { return product(a, *b) + sums; }
BUILTIN half2 img_matmul_half2_acc_1x2_2x2h(half4 a, __local half8* b, half2 sums) {
  return CAST(half, 2, product(a, *b) + CAST(float, 2, sums));
}

#define BYTES(name, R, A, B)                                                                         \
  HELPER R##2 product(A##8 a, B##16 b) {                                                             \
    return (R##2)(dot(a.lo, b.s0123) + dot(a.hi, b.s89ab), dot(a.lo, b.s4567) + dot(a.hi, b.scdef)); \
  }                                                                                                  \
  BUILTIN R##2 img_matmul_##name##_acc_1x2_2x2(A##8 a, __local B##16 * b, R##2 sums) {               \
    return as_##R##2(as_uint2(product(a, *b)) + as_uint2(sums));                                     \
  }                                                                                                  \
  BUILTIN R##2 img_matmul_##name##_acc_1x2_2x2_sat(A##8 a, __local B##16 * b, R##2 sums) {           \
    return add_sat(product(a, *b), sums);                                                            \
  }
BYTES(uchar4, uint, uchar, uchar)
BYTES(char4, int, char, char)
BYTES(char4, int, uchar, char)
BYTES(char4, int, char, uchar)

// Two rows of four halves times a matrix of sixteen.

HELPER float4 timesColumns(half4 row, half16 columns) {
  return (float4)(inner(row, columns.s0123), inner(row, columns.s4567), inner(row, columns.s89ab),
                  inner(row, columns.scdef));
}

#define ROWS(suffix, T, columns)                                                                                     \
  BUILTIN T##8 img_matmul_2x4_4x4##suffix(half4 top, half4 bottom, __local half16* b) {                              \
    return CAST(T, 8, (float8)(timesColumns(top, columns), timesColumns(bottom, columns)));                          \
  }                                                                                                                  \
  BUILTIN T##8 img_matmul_acc_2x4_4x4##suffix(half4 top, half4 bottom, __local half16* b, T##4 first, T##4 second) { \
    float8 sums = CAST(float, 8, (T##8)(first, second));                                                             \
    return CAST(T, 8, (float8)(timesColumns(top, columns), timesColumns(bottom, columns)) + sums);                   \
  }
ROWS(f, float, (*b).s048c159d26ae37bf)
ROWS(h, half, (*b).s048c159d26ae37bf)
ROWS(transposedf, float, *b)
ROWS(transposedh, half, *b)
