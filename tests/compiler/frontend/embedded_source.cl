// RUN: %weftc %s -g --print-after=extract | FileCheck %s
// CHECK-DAG: !DILocalVariable(name: "out", arg: 1,
// CHECK-DAG: !DILocalVariable(name: "sum",
// CHECK-DAG: !DIGlobalVariable(name: "tile",
// CHECK-DAG: !DIFile(filename: "<source>", {{.*}} source: "// RUN:
// CHECK-DAG: !DIFile(filename: "other.cl", {{.*}} source: "\0A\0Aint twice(int x) { return 2 * x; }\0A")
int twice(int x);
kernel void k(global int* out) {
  local int tile[4];
  int sum = twice(out[0]);
  tile[out[1]] = sum;
  out[2] = tile[0];
}
#line 3 "other.cl"
int twice(int x) { return 2 * x; }
