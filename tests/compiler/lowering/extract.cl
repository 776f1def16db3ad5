// RUN: %weftc %s --kernel=first --print-after=extract | FileCheck %s --implicit-check-not=@second --implicit-check-not=@unused
// CHECK: define {{.*}} @used
// CHECK: define {{.*}} @first
int used(int x) { return x + 1; }
int unused(int x) { return x + 2; }
kernel void first(global int* p) { *p = used(*p); }
kernel void second(global int* p) { *p = unused(*p); }
