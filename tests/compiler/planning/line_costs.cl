// RUN: %weftc %s %avx2 --local-size=64 --report | FileCheck %s
// RUN: %weftc %s %avx2 --local-size=64 --report --kernel=look_up --width=1 | FileCheck %s --check-prefix=SCALAR

// A builtin's cost belongs to the line that calls it.
// CHECK-LABEL: kernel look_up
// CHECK-NEXT: estimated cost
// CHECK-NEXT: {{[7-9][0-9]}}% line [[@LINE+8]] | out[i] = tgamma(x);
// CHECK: region 0
// CHECK-NEXT: from lines [[@LINE+4]]-[[@LINE+6]]
// CHECK: line [[@LINE+4]]: gather
// SCALAR: {{[7-9][0-9]|100}}% line [[@LINE+4]] | out[i] = tgamma(x);
kernel void look_up(global const float* table, global const int* keys, global float* out) {
  int i = get_global_id(0) + 1;
  float x = table[keys[i]];
  out[i] = tgamma(x);
}

// A line in a loop outweighs the same one outside it, and a helper's lines are its own.
// CHECK-LABEL: kernel rounds
// CHECK: estimated cost
// CHECK-NEXT: % helper.h:2 | return exp(x);
// CHECK: region 0
// CHECK-NEXT: from line [[@LINE+6]]
// CHECK: region 1
// CHECK-NEXT: from lines {{.*}}-[[@LINE+8]]
float grow(float x);
kernel void rounds(global float* data, local float* tile,
                   int n) {
  tile[get_local_id(0)] = exp(data[get_global_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  float x = tile[63 - get_local_id(0)];
  for (int i = 0; i < n; ++i) x = grow(x);
  data[get_global_id(0)] = x;
}

#line 1 "helper.h"
float grow(float x) {
  return exp(x);
}
