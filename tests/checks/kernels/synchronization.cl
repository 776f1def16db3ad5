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

// Work-item 0 of each group writes and does FIRST. Then work-item 1 does SECOND and reads. The barrier orders nothing.
#define HAND_OVER(data, FIRST, SECOND) \
  if (lid == 0) data = 42, FIRST;      \
  barrier(0);                          \
  if (lid == 1) SECOND, fresh[gid] = data
#define ADD(flag, order) atomic_fetch_add_explicit(ATOMIC(flag), 1, DEVICE(order))
kernel void updates_that_release_and_acquire(ARGUMENTS) {
  HAND_OVER(in[gid - lid], ADD(out, release), ADD(out, acquire));
}
kernel void release_does_not_acquire(ARGUMENTS) {
  HAND_OVER(in[gid - lid], ADD(out, acq_rel), ADD(out, release));  // !race
}
kernel void acquire_does_not_release(ARGUMENTS) {
  HAND_OVER(in[gid - lid], ADD(out, acquire), ADD(out, acq_rel));  // !race
}
kernel void order_that_is_computed(ARGUMENTS) {
  HAND_OVER(in[gid - lid], ADD(out, release), atomic_load_explicit(ATOMIC(out), (memory_order)in[2], memory_scope_device));
}
kernel void relaxed_compare_exchange(ARGUMENTS) {
  int expected = -1;
#define TRY atomic_compare_exchange_strong_explicit(ATOMIC(out), &expected, 1, memory_order_relaxed, DEVICE(relaxed))
  HAND_OVER(in[gid - lid], ADD(out, release), TRY);  // !race
}
kernel void global_atomic_for_local_memory(ARGUMENTS) {
  HAND_OVER(scratch[0], ADD(out, release), ADD(out, acquire));  // !race
}
kernel void sequentially_consistent_for_both_memories(ARGUMENTS) {
  HAND_OVER(scratch[0], ADD(out, seq_cst), ADD(out, seq_cst));
}
kernel void another_flag(ARGUMENTS) {
  if (lid == 2) ADD(out + 1, release), ADD(out + 1, release), ADD(out + 1, release);
  HAND_OVER(in[gid - lid], ADD(out + 2 + gid, release), ADD(out + 1, acquire));  // !race
}
kernel void through_a_second_flag(ARGUMENTS) {
  if (lid == 0) in[gid] = 42, ADD(out + gid, release);
  barrier(0);
  if (lid == 1) ADD(out + gid - 1, acquire), ADD(out + gid, release);
  barrier(0);
  if (lid == 2) ADD(out + gid - 1, acquire), fresh[gid] = in[gid - 2];
}
kernel void counter_is_no_barrier(ARGUMENTS) {
  in[gid] = 0;  // !race
  ADD(out, acq_rel);
  fresh[gid] = in[gid ^ 1];  // !race
}
kernel void counter_does_not_mend_the_flag(ARGUMENTS) {
  in[gid] = 0;  // !race
  barrier(CLK_LOCAL_MEM_FENCE);
  ADD(out, acq_rel);
  if (lid == 0) fresh[gid] = in[gid + 31];  // !race
}
kernel void last_work_item_sums(ARGUMENTS) {
  fresh[gid] = gid;
  if (ADD(out, acq_rel) == 127)
    for (int i = 0; i < 128; i++) in[0] += fresh[i];
}
kernel void local_lock_for_global_memory(ARGUMENTS) {
  if (lid != 0) return;
  scratch[0] = 0;
  while (atomic_cmpxchg(scratch, 0, 1) != 0) {
  }
  in[0] += 1;  // !race
  atomic_xchg(scratch, 0);
}
kernel void sub_group_barrier_as_a_fence(ARGUMENTS) {
  if (lid == 0) in[gid] = 42;
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
  if (lid == 0) ADD(out + gid, relaxed);
  barrier(0);
  if (lid == 31 && ADD(out + gid - lid, acquire)) fresh[gid] = in[gid - lid];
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
