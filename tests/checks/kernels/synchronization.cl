#define DEVICE(order) memory_order_##order, memory_scope_device
#define ATOMIC(pointer) ((global atomic_int*)(pointer))

kernel void sub_group_barrier_orders_its_sub_group(ARGUMENTS) {
  scratch[lid] = gid;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  int other = scratch[lid ^ 1];
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  scratch[lid] = other;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[gid] = scratch[31 - lid];
}
kernel void sub_group_barrier_orders_no_other(ARGUMENTS) {
  in[gid] = 0;  // !race
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  out[gid] = in[gid ^ 16];  // !race
}
kernel void sub_group_barrier_with_the_wrong_flag(ARGUMENTS) {
  scratch[lid] = gid;  // !race
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  out[gid] = scratch[lid ^ 1];  // !race
}

kernel void release_and_acquire(ARGUMENTS) {
  if (gid == 0) {
    in[0] = 42;
    atomic_store_explicit(ATOMIC(out), 1, DEVICE(release));
  } else if (atomic_load_explicit(ATOMIC(out), DEVICE(acquire))) {
    fresh[gid] = in[0];
  }
}
kernel void relaxed_flag(ARGUMENTS) {
  if (gid == 0) {
    in[0] = 42;  // !race
    atomic_store_explicit(ATOMIC(out), 1, DEVICE(relaxed));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gid == 1 && atomic_load_explicit(ATOMIC(out), DEVICE(relaxed))) fresh[gid] = in[0];  // !race
}
kernel void written_after_the_release(ARGUMENTS) {
  if (gid == 0) {
    atomic_store_explicit(ATOMIC(out), 1, DEVICE(release));
    in[0] = 42;  // !race
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gid == 1 && atomic_load_explicit(ATOMIC(out), DEVICE(acquire))) fresh[gid] = in[0];  // !race
}

kernel void spin_lock(ARGUMENTS) {
  while (atomic_cmpxchg(out, 0, 1) != 0) {
  }
  in[0] += 1;
  atomic_xchg(out, 0);
}
kernel void two_locks_for_one_sum(ARGUMENTS) {
  global int* lock = out + gid % 2;
  while (atomic_cmpxchg(lock, 0, 1) != 0) {
  }
  in[0] += 1;  // !race
  atomic_xchg(lock, 0);
}

kernel void last_group_sums(ARGUMENTS) {
  fresh[gid] = gid;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (lid == 0) {
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    scratch[0] = atomic_inc(out) == get_num_groups(0) - 1;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (scratch[0]) in[lid] = fresh[lid] + fresh[lid + 32] + fresh[lid + 64] + fresh[lid + 96];
}
