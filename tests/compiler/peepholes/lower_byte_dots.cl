// DEFINE: %{weftc} = %weftc %s -cl-std=CL3.0 --local-size=64 --width=4 --facts=small-ids,zero-offset,small-buffers,disjoint-buffers
// RUN: %{weftc} --cpu=neoverse-n1 | FileCheck %s --check-prefixes=CHECK,N1 --implicit-check-not=usdot
// RUN: %{weftc} --cpu=neoverse-v2 | FileCheck %s --check-prefixes=CHECK,V2
// RUN: %{weftc} --cpu=generic | FileCheck %s --check-prefix=NONE --implicit-check-not="{{[su]dot}}"
// NONE: mul

// The instruction adds to the sum itself.
// CHECK: sdot v{{[0-9]+}}.4s
// CHECK-NOT: add v
// CHECK: ret
kernel void accumulate(global int* sums, global const char4* a, global const char4* b) {
  size_t i = get_global_id(0);
  sums[i] += dot(a[i], b[i]);
}

// CHECK: udot v{{[0-9]+}}.4s
kernel void packed(global uint* p, uint b) { p[get_global_id(0)] = dot_4x8packed_uu_uint(p[get_global_id(0)], b); }

// N1-COUNT-2: sdot v{{[0-9]+}}.4s
// V2: usdot v{{[0-9]+}}.4s
kernel void mixed(global uint* p, global const uint* q) {
  size_t i = get_global_id(0);
  p[i] = dot_4x8packed_su_int(p[i], q[i]);
}
