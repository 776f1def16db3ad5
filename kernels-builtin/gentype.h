// For builtins whose one body serves scalars and vectors alike, and so stays a vector operation.
#pragma once

#include "kernels-builtin/builtin.h"

/// Picks one of two spellings by the width.
#define BY_WIDTH(N, scalar, vector) BY_WIDTH_##N(scalar, vector)
#define BY_WIDTH_(scalar, vector) scalar
#define BY_WIDTH_2(scalar, vector) vector
#define BY_WIDTH_3(scalar, vector) vector
#define BY_WIDTH_4(scalar, vector) vector
#define BY_WIDTH_8(scalar, vector) vector
#define BY_WIDTH_16(scalar, vector) vector

/// C's conversion to the element type T, applied to each element.
#define CAST(T, N, x) BY_WIDTH(N, ((T)(x)), __builtin_convertvector(x, JOIN(T, N)))

#define IS_SIGNED(T) ((T)(-1) < 0)
/// The range of an integer type, as a ulong and a long.
#define HIGHEST(T) (ULONG_MAX >> (64 - BITS(T) + IS_SIGNED(T)))
#define LOWEST(T) (IS_SIGNED(T) ? -(long)HIGHEST(T) - 1 : 0L)

/// Integer bounds, for a value of type T##N and a constant.
#define AT_LEAST(T, N, x, bound) __builtin_elementwise_max(x, (JOIN(T, N))(T)(bound))
#define AT_MOST(T, N, x, bound) __builtin_elementwise_min(x, (JOIN(T, N))(T)(bound))

#define EACH_ROUNDING(M, ...) \
  M(, ##__VA_ARGS__) M(_rte, ##__VA_ARGS__) M(_rtz, ##__VA_ARGS__) M(_rtp, ##__VA_ARGS__) M(_rtn, ##__VA_ARGS__)
