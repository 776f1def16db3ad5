// RUN: %weftc %s --compile-only --binary=%t.main.bin
// RUN: %weftc %S/inputs/library.cl --compile-only --binary=%t.library.bin
// RUN: %weftc %t.main.bin %t.library.bin --verify --print-after=frontend | FileCheck %s
// RUN: not %weftc %t.main.bin 2>&1 | FileCheck %s --check-prefix=ALONE
// RUN: not %weftc %t.main.bin %t.library.bin %t.library.bin 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not %weftc %s %S/inputs/library.cl -DARGUMENT=long 2>&1 | FileCheck %s --check-prefix=TYPES
// ALONE: error: undefined function 'shifted'
// TWICE: error: {{.*}}'shifted': symbol multiply defined
// TYPES: error: function 'k' calls 'shifted' with other types than it is defined with

#ifndef ARGUMENT
#define ARGUMENT int
#endif
int shifted(ARGUMENT);

// Each unit keeps its own inline function.
// CHECK-DAG: ret i32 5
// CHECK-DAG: ret i32 100
inline int bias() { return 5; }

kernel void k(global int* out) { *out = shifted(*out) + bias(); }
