// RUN: %weftc %s --kernel=equal %avx2 --print-after=simplify | FileCheck %s --check-prefix=EQUAL --implicit-check-not="phi i"
// EQUAL: store float 3.0
kernel void equal(global float* p, global volatile int* flags, int n) {
  int x = get_global_id(0), at;
  if (flags[x]) {
    flags[x] = 0;
    at = n * n + x;
    p[at + 64] = 1;
  } else {
    at = n * n + x;
    flags[at] += 1;
  }
  p[at] = 3;
}

// RUN: %weftc %s --kernel=unequal %avx2 --print-after=simplify | FileCheck %s --check-prefix=UNEQUAL
// UNEQUAL: phi i32
kernel void unequal(global float* p, global volatile int* flags, int n, int m) {
  int x = get_global_id(0), at;
  if (flags[x]) {
    flags[x] = 0;
    at = n * n + x;
    p[at + 64] = 1;
  } else {
    at = n * m + x;
    flags[at] += 1;
  }
  p[at] = 3;
}
