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

// RUN: %{widen} --kernel=scattered -DSPACE=global | FileCheck %s --check-prefix=FETCHED
// FETCHED-COUNT-8: call void @llvm.prefetch
// FETCHED: atomicrmw add
// RUN: %{widen} --kernel=scattered -DSPACE=local | FileCheck %s --check-prefix=ONE_BY_ONE --implicit-check-not=prefetch
// ONE_BY_ONE-COUNT-8: atomicrmw add
// DEFINE: %{wide} = %weftc %s %avx2 --local-size=32,1,1 --width=32 --print-after=widen --kernel=scattered
// RUN: %{wide} -DSPACE=local | FileCheck %s --check-prefix=UNROLLED
// UNROLLED-COUNT-32: atomicrmw add
// RUN: %{wide} -DSPACE=global | FileCheck %s --check-prefix=ONE
#ifdef SPACE
kernel void scattered(SPACE int* bins, global int* p) { p[get_global_id(0)] = atomic_inc(bins + p[get_global_id(0)]); }
#endif
