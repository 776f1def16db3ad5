// What applications write, and other drivers take, builds with an empty log.
// RUN: %weftc %s --manifest --features=cl_khr_fp64,__opencl_c_fp64,cl_khr_icd -Werror 2>%t.log | FileCheck %s
// RUN: count 0 < %t.log
// RUN: %weftc %s --manifest -cl-opt-disable --features=cl_khr_fp64,__opencl_c_fp64,cl_khr_icd | FileCheck %s
// CHECK: kernel k

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_icd : enable

inline float square(float x) { return x * x; }
inline __attribute__((noinline)) float cube(float x) { return x * square(x); }
int declaredOnly(int);
int neverCalled(int x) { return declaredOnly(x) + neverCalled(x); }

kernel void k(global float* out, constant float* in __attribute__((max_constant_size(64)))) { *out = cube(*in); }
