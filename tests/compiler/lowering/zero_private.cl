// RUN: %weftc %s --zero-private --print-after=simplify | FileCheck %s
// RUN: %weftc %s --print-after=zero-private | FileCheck %s --check-prefix=PLAIN --implicit-check-not=memset
// CHECK: select i1 {{.*}}, i32 0
// PLAIN: define {{.*}} @sometimes
kernel void sometimes(global int* out, int a, int b) {
  int value;
  if (a > b) value = a;
  *out = value;
}
