// RUN: %weftc %s --manifest -cl-std=CL2.0 | FileCheck %s --match-full-lines
// RUN: %weftc %s --manifest -cl-std=CL2.0 -cl-uniform-work-group-size -cl-opt-disable --kernel=blind \
// RUN:   | FileCheck %s --check-prefix=OPTIONS
// OPTIONS: uniform groups only, uses printf, not optimized

typedef struct {
  char tag;
  float4 place;
} Particle;
typedef image2d_t Picture;

// CHECK:      kernel arguments: 0 local bytes, 0 private bytes, sub-groups of 16, sees groups
// CHECK-NEXT:   value char c: 1 bytes at 0
// CHECK-NEXT:   value float3 v: 16 bytes at 16
// CHECK-NEXT:   value Particle p: 32 bytes at 32
// CHECK-NEXT:   global uint* g: 8 bytes at 64
// CHECK-NEXT:   constant int* k: 8 bytes at 72
// CHECK-NEXT:   local int* l: 8 bytes at 80
// CHECK-NEXT:   image Picture i: 8 bytes at 88
// CHECK-NEXT:   sampler sampler_t s: 8 bytes at 96
// CHECK-NEXT:   pipe int e: 8 bytes at 104
// CHECK-NEXT:   queue queue_t q: 8 bytes at 112
kernel void arguments(char c, float3 v, Particle p, global unsigned* g, constant int* k, local int* l, Picture i,
                      sampler_t s, pipe int e, queue_t q) {}

// CHECK:      kernel attributes: 0 local bytes, 0 private bytes, sub-groups of 8
// CHECK-NEXT:   vec_type_hint(uchar4) reqd_work_group_size(8,4,2) intel_reqd_sub_group_size(8)
__attribute__((reqd_work_group_size(8, 4, 2), vec_type_hint(uchar4), intel_reqd_sub_group_size(8)))
kernel void attributes() {}

// CHECK: kernel variables: 48 local bytes, 40 private bytes, sub-groups of 16, sees groups
kernel void variables(int i) {
  local char bytes[3];
  local float4 vectors[2];
  int cells[10];
  cells[i] = bytes[i] + vectors[i].x;
}

// CHECK: kernel blind: 0 local bytes, 0 private bytes, sub-groups of 16, uses printf
kernel void blind(global float* x, global int* n) {
  x[get_global_id(0)] = clamp(sin(vload2(0, x).x), 0.0f, convert_float(atomic_inc(n)));
  printf("%d", 1);
}

size_t place() { return get_local_id(0); }
// CHECK: kernel seesThroughCall: {{.*}}, sees groups
kernel void seesThroughCall(global size_t* x) { *x = place(); }
// CHECK: kernel seesSubGroup: {{.*}}, sees groups
kernel void seesSubGroup(global int* x) { *x = sub_group_reduce_add(1); }
