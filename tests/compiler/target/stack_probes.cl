// The probes of a large frame overwrite r11, so they come first, before it can hold anything.
// RUN: %weftc %s --width=1 --cpu=x86-64-v3 | FileCheck %s
// CHECK-LABEL: pick{{.*}}:
// CHECK-NOT: {{^[[:space:]]j[a-z]+[[:space:]]}}
// CHECK: movq %rsp, %r11
__attribute__((noinline)) int pick(global int* data, int at) {
  if (at < 0) return 0;
  volatile int copy[20000];
  for (int i = 0; i < 20000; i++) copy[i] = data[i];
  return copy[at];
}
kernel void k(global int* data, int at) { data[get_global_id(0)] = pick(data, at); }
