// cl_intel_subgroups, with its char, short, long, local block I/O and prefetch extensions.
#pragma clang system_header
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define __WEFT_DECLARE __attribute__((overloadable))
#define __WEFT_WIDTHS(M, T) M(T) M(T##2) M(T##3) M(T##4) M(T##8) M(T##16)

#define __WEFT_SHUFFLES(T)                                   \
  __WEFT_DECLARE T intel_sub_group_shuffle(T, uint);         \
  __WEFT_DECLARE T intel_sub_group_shuffle_xor(T, uint);     \
  __WEFT_DECLARE T intel_sub_group_shuffle_down(T, T, uint); \
  __WEFT_DECLARE T intel_sub_group_shuffle_up(T, T, uint);
__WEFT_WIDTHS(__WEFT_SHUFFLES, int)
__WEFT_WIDTHS(__WEFT_SHUFFLES, uint)
__WEFT_WIDTHS(__WEFT_SHUFFLES, float)
__WEFT_SHUFFLES(long)
__WEFT_SHUFFLES(ulong)
__WEFT_SHUFFLES(half)
__WEFT_SHUFFLES(double)

#define __WEFT_BROADCAST(T) __WEFT_DECLARE T intel_sub_group_broadcast(T, uint);
#define __WEFT_FOLDS(T, name)                                \
  __WEFT_DECLARE T intel_sub_group_reduce_##name(T);         \
  __WEFT_DECLARE T intel_sub_group_scan_inclusive_##name(T); \
  __WEFT_DECLARE T intel_sub_group_scan_exclusive_##name(T);
#define __WEFT_NARROW(T)             \
  __WEFT_WIDTHS(__WEFT_SHUFFLES, T)  \
  __WEFT_WIDTHS(__WEFT_BROADCAST, T) \
  __WEFT_FOLDS(T, add) __WEFT_FOLDS(T, min) __WEFT_FOLDS(T, max)
__WEFT_NARROW(char)
__WEFT_NARROW(uchar)
__WEFT_NARROW(short)
__WEFT_NARROW(ushort)

#if __OPENCL_C_VERSION__ >= 200 || defined(__OPENCL_CPP_VERSION__)
#define __WEFT_READ_WRITE_BLOCK(V, suffix)                                           \
  __WEFT_DECLARE V intel_sub_group_block_read##suffix(__read_write image2d_t, int2); \
  __WEFT_DECLARE void intel_sub_group_block_write##suffix(__read_write image2d_t, int2, V);
#else
#define __WEFT_READ_WRITE_BLOCK(V, suffix)
#endif
#define __WEFT_BLOCK(T, V, suffix)                                                          \
  __WEFT_DECLARE V intel_sub_group_block_read##suffix(const __global T*);                   \
  __WEFT_DECLARE V intel_sub_group_block_read##suffix(const __local T*);                    \
  __WEFT_DECLARE V intel_sub_group_block_read##suffix(__read_only image2d_t, int2);         \
  __WEFT_DECLARE void intel_sub_group_block_write##suffix(__global T*, V);                  \
  __WEFT_DECLARE void intel_sub_group_block_write##suffix(__local T*, V);                   \
  __WEFT_DECLARE void intel_sub_group_block_write##suffix(__write_only image2d_t, int2, V); \
  __WEFT_DECLARE void intel_sub_group_block_prefetch##suffix(const __global T*);            \
  __WEFT_READ_WRITE_BLOCK(V, suffix)
#define __WEFT_BLOCKS(T, suffix)   \
  __WEFT_BLOCK(T, T, suffix)       \
  __WEFT_BLOCK(T, T##2, suffix##2) \
  __WEFT_BLOCK(T, T##4, suffix##4) \
  __WEFT_BLOCK(T, T##8, suffix##8)
__WEFT_BLOCKS(uint, )
__WEFT_BLOCKS(uint, _ui)
__WEFT_BLOCKS(ulong, _ul)
__WEFT_BLOCKS(ushort, _us)
__WEFT_BLOCKS(uchar, _uc)
__WEFT_BLOCK(ushort, ushort16, _us16)
__WEFT_BLOCK(uchar, uchar16, _uc16)

#pragma OPENCL EXTENSION cl_khr_fp16 : disable
