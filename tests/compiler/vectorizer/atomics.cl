// DEFINE: %{widen} = %weftc %s %avx2 --local-size=8,1,1 --width=8 --print-after=widen
// RUN: %{widen} --kernel=one_address | FileCheck %s --check-prefix=ONE
// ONE: atomicrmw add
// ONE-NOT: atomicrmw
kernel void one_address(global int* total, global int* p) {
  p[get_global_id(0)] = atomic_add(total, p[get_global_id(0)]);
}

// RUN: %{widen} --kernel=exchange | FileCheck %s --check-prefix=EACH
// EACH-COUNT-8: atomicrmw xchg
kernel void exchange(global int* last, global int* p) { p[get_global_id(0)] = atomic_xchg(last, get_global_id(0)); }
