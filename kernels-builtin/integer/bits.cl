// Counting and moving bits, with the functions of cl_khr_extended_bit_ops.
#include "kernels-builtin/gentype.h"

#define BIT_FUNCTIONS(N, T)                                                             \
  BUILTIN T##N clz(T##N x) { return __builtin_elementwise_clzg(x, (T##N)BITS(T)); }     \
  BUILTIN T##N ctz(T##N x) { return __builtin_elementwise_ctzg(x, (T##N)BITS(T)); }     \
  BUILTIN T##N popcount(T##N x) { return __builtin_elementwise_popcount(x); }           \
  BUILTIN T##N rotate(T##N x, T##N by) { return __builtin_elementwise_fshl(x, x, by); } \
  BUILTIN T##N bit_reverse(T##N x) { return __builtin_elementwise_bitreverse(x); }
EACH_GENTYPE(EACH_INTEGER, BIT_FUNCTIONS)

// A shift counts modulo the width of its type, so an empty field is a case of its own.
#define LOW_BITS(T, count) (count == 0 ? 0 : (UNSIGNED(T, ))ULONG_MAX >> (BITS(T) - count))
#define BIT_FIELDS(N, T)                                                                 \
  BUILTIN T##N bitfield_insert(T##N base, T##N insert, uint offset, uint count) {        \
    T field = LOW_BITS(T, count) << offset;                                              \
    return (base & (T)~field) | (insert << offset & field);                              \
  }                                                                                      \
  BUILTIN UNSIGNED(T, N) bitfield_extract_unsigned(T##N base, uint offset, uint count) { \
    return AS(UNSIGNED(T, N), base) >> offset & (UNSIGNED(T, ))LOW_BITS(T, count);       \
  }                                                                                      \
  BUILTIN SIGNED(T, N) bitfield_extract_signed(T##N base, uint offset, uint count) {     \
    SIGNED(T, N) atTop = AS(SIGNED(T, N), base) << (BITS(T) - offset - count);           \
    return count == 0 ? (SIGNED(T, N))0 : atTop >> (BITS(T) - count);                    \
  }
EACH_GENTYPE(EACH_INTEGER, BIT_FIELDS)
