// DEFINE: %{find} = %weftc %s --cpu=x86-64-v3 --print-after=tallies
// RUN: %{find} --facts=disjoint-buffers --kernel=counts | FileCheck %s --check-prefix=OWN
// OWN: atomicrmw add {{.*}} syncscope("singlethread")
// RUN: %{find} --kernel=counts | FileCheck %s --implicit-check-not=singlethread
// CHECK: atomicrmw add
kernel void counts(global int* bins, global uchar* in) { atomic_inc(bins + in[get_global_id(0)]); }

// RUN: %{find} --facts=disjoint-buffers --kernel=takes_tickets | FileCheck %s --implicit-check-not=singlethread
kernel void takes_tickets(global int* next, global int* out) { out[atomic_inc(next)] = 1; }

// RUN: %{find} --facts=disjoint-buffers --kernel=mixes | FileCheck %s --implicit-check-not=singlethread
kernel void mixes(global int* p) { atomic_inc(p), atomic_max(p + get_global_id(0), 7); }

// RUN: %{find} --facts=disjoint-buffers --kernel=waits | FileCheck %s --implicit-check-not=singlethread
kernel void waits(global int* arrived, volatile global int* go) {
  atomic_inc(arrived);
  while (!*go) {}
}
