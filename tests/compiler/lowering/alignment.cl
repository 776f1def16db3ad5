// RUN: %weftc %s --print-after=semantics -cl-std=CL2.0 | FileCheck %s

typedef struct {
  int first;
  float4 rest;
} Record;

// CHECK-LABEL: define {{.*}} @copy(
// CHECK-NOT: align {{[0-9]+}} %
// CHECK: load <4 x float>, ptr addrspace(1) {{.*}}, align 4
// CHECK: store <4 x float> {{.*}}, ptr addrspace(1) {{.*}}, align 4
// CHECK: load i32, ptr addrspace(1) {{.*}}, align 4
// CHECK: @llvm.memcpy{{[^(]*}}(ptr addrspace(1) %{{[a-z0-9]*}}, ptr addrspace(1) %
int copy(global float4* vectors, global Record* records) {
  vectors[1] = vectors[0];
  int first = records->first;
  records[1] = records[0];
  return first;
}

// A copy that is passed by value is the compiler's own, and keeps its alignment.
// CHECK-LABEL: define {{.*}} @byValue(ptr {{.*}}byval({{.*}}) align 16
kernel void byValue(Record record, global float4* vectors, global Record* records) { copy(vectors, records); }
