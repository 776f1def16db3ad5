// DEFINE: %{order} = %weftc %s --local-size=64 --print-after=order-accesses --facts=small-ids,zero-offset,small-buffers,disjoint-buffers

// RUN: %{order} --kernel=last_group --cpu=neoverse-n1 | FileCheck %s
// RUN: %weftc %s --kernel=last_group --cpu=neoverse-n1 -g -cl-opt-disable | FileCheck %s --check-prefix=FIBERS
// RUN: %{order} --kernel=last_group --cpu=x86-64-v3 | FileCheck %s --check-prefix=X86 --implicit-check-not=fence
// CHECK: atomicrmw add {{.*}} acq_rel
// CHECK: load volatile
// CHECK-NEXT: fence acquire
// CHECK: fence release
// CHECK-NEXT: store volatile
// FIBERS-DAG: ldaddal
// FIBERS-DAG: dmb ishld
// X86: atomicrmw add {{.*}} monotonic
kernel void last_group(global int* parts, global uint* count, volatile global int* flags) {
  parts[get_global_id(0)] = 1;
  if (atomic_inc(count) == get_global_size(0) - 1) flags[1] = flags[0] + parts[0];
}

// Only one thread sees local memory, or its own copy of a tally.
// RUN: %{order} --kernel=unshared --cpu=neoverse-n1 | FileCheck %s --check-prefix=UNSHARED --implicit-check-not="fence {{acquire|release}}"
// UNSHARED-DAG: atomicrmw add ptr addrspace(3) {{.*}} monotonic
// UNSHARED-DAG: atomicrmw add ptr addrspace(1) {{.*}} syncscope("singlethread") monotonic
kernel void unshared(global int* bins, volatile local int* counts) {
  counts[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&bins[atomic_inc(&counts[0])]);
}
