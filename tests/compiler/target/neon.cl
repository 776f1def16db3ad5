// DEFINE: %{weftc} = %weftc %s --facts=small-ids,zero-offset,small-buffers,disjoint-buffers
// RUN: %{weftc} --cpu=cortex-a53 | FileCheck %s --check-prefixes=CHECK,ARMV8
// RUN: %{weftc} --cpu=neoverse-n1 | FileCheck %s --check-prefixes=CHECK,ARMV82
// A model's name brings in no SVE, which the host may have turned off.
// RUN: %{weftc} --cpu=neoverse-v2 | FileCheck %s --check-prefixes=CHECK,ARMV82 --implicit-check-not=ptrue

// CHECK: fmla v{{[0-9]+}}.4s
// CHECK: stp q{{[0-9]+}}, q
kernel void saxpy(global float* y, global const float* x, float a) {
  size_t i = get_global_id(0);
  y[i] = a * x[i] + y[i];
}

// CHECK: fsqrt v{{[0-9]+}}.2d
kernel void roots(global double* p) { p[get_global_id(0)] = sqrt(p[get_global_id(0)]); }

// CHECK: uqadd v{{[0-9]+}}.16b
kernel void brighten(global uchar* p, uchar by) { p[get_global_id(0)] = add_sat(p[get_global_id(0)], by); }

// CHECK: mul x
kernel void square(global long* p) { p[get_global_id(0)] *= p[get_global_id(0)]; }

// A divergent loop runs while any lane does.
// CHECK: fcm{{..}} v{{[0-9]+}}.4s
// CHECK: umaxp
kernel void halve(global float* p) {
  float x = p[get_global_id(0)];
  while (x > 1) x *= 0.5f;
  p[get_global_id(0)] = x;
}

// ARMV8: fcvtl v{{[0-9]+}}.4s
// ARMV82: fmul v{{[0-9]+}}.8h
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void scale(global half* p, half by) { p[get_global_id(0)] *= by; }

// ARMV8: ldaxr
// ARMV82: ldaddal
kernel void count(global int* bins, global const int* keys) { atomic_inc(&bins[keys[get_global_id(0)]]); }
