// RUN: %weftc %s %avx2 --print-after=simplify -DOP=+ | FileCheck %s --check-prefix=SUM --implicit-check-not=cmpxchg
// SUM: atomicrmw fadd
// RUN: %weftc %s %avx2 --print-after=simplify "-DOP=*" | FileCheck %s --check-prefix=KEPT --implicit-check-not=atomicrmw
// RUN: %weftc %s %avx2 --print-after=simplify -DOP=+tries+++ | FileCheck %s --check-prefix=KEPT --implicit-check-not=atomicrmw
// KEPT: cmpxchg
kernel void update(volatile global uint* total, float amount) {
  uint seen = *total, expected, tries = 0;
  do {
    expected = seen;
    seen = atomic_cmpxchg(total, expected, as_uint(as_float(expected) OP amount));
  } while (seen != expected);
}
