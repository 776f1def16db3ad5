// cl_khr_work_group_uniform_arithmetic.
#pragma once
#pragma clang system_header
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define __WEFT_GROUP_FOLDS(T, name)                                    \
  __attribute__((overloadable)) T work_group_reduce_##name(T);         \
  __attribute__((overloadable)) T work_group_scan_inclusive_##name(T); \
  __attribute__((overloadable)) T work_group_scan_exclusive_##name(T);
#define __WEFT_INTEGER_FOLDS(T) \
  __WEFT_GROUP_FOLDS(T, mul) __WEFT_GROUP_FOLDS(T, and) __WEFT_GROUP_FOLDS(T, or) __WEFT_GROUP_FOLDS(T, xor)

__WEFT_INTEGER_FOLDS(int)
__WEFT_INTEGER_FOLDS(uint)
__WEFT_INTEGER_FOLDS(long)
__WEFT_INTEGER_FOLDS(ulong)
__WEFT_GROUP_FOLDS(half, mul)
__WEFT_GROUP_FOLDS(float, mul)
__WEFT_GROUP_FOLDS(double, mul)
__WEFT_GROUP_FOLDS(int, logical_and)
__WEFT_GROUP_FOLDS(int, logical_or)
__WEFT_GROUP_FOLDS(int, logical_xor)

#pragma OPENCL EXTENSION cl_khr_fp16 : disable
