// The report tells a call that only rare inputs make from one that every work-item makes.
// RUN: %weftc %s --width=8 --report --kernel=wave | FileCheck %s --implicit-check-not="no vector form"
// RUN: %weftc %s --width=8 --report --kernel=exchange | FileCheck %s --check-prefix=EVERY --implicit-check-not=rare

// CHECK: line [[@LINE+1]]: lane by lane for rare inputs only
kernel void wave(global float* a) { a[get_global_id(0)] = sin(a[get_global_id(0)]); }

// EVERY: line [[@LINE+1]]: lane by lane: {{.*}} has no vector form
kernel void exchange(global int* a, global int* at) { at[get_global_id(0)] = atomic_xchg(&a[at[get_global_id(0)]], 1); }
