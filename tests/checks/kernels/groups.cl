kernel void barrier_under_a_condition(ARGUMENTS) {
  if (lid < 16) barrier(CLK_LOCAL_MEM_FENCE);  // !divergent-barrier
  out[gid] = 1;
}
kernel void return_before_barriers(ARGUMENTS) {
  if (gid >= 100) return;
  barrier(CLK_LOCAL_MEM_FENCE);  // !divergent-barrier
  out[gid] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void loop_of_different_lengths(ARGUMENTS) {
  for (int i = lid; i < 40; i += 32) barrier(CLK_LOCAL_MEM_FENCE);  // !divergent-barrier
}
kernel void fails_at_two_barriers(ARGUMENTS) {
  if (lid == 0) {
    out[gid] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);  // !divergent-barrier
    in[gid] = 1;
  } else {
    barrier(CLK_LOCAL_MEM_FENCE);  // !divergent-barrier
    fresh[gid] = 2;
  }
}
kernel void group_function(ARGUMENTS) {
  if (lid != 3) work_group_broadcast(gid, 0);  // !divergent-barrier
}
kernel void sub_group_function(ARGUMENTS) {
  if (lid % 2) out[gid] = sub_group_reduce_add(gid);  // !divergent-barrier
}
kernel void copy_by_one(ARGUMENTS) {
  if (lid == 0) async_work_group_copy(scratch, in, 32, 0);  // !divergent-barrier
}
kernel void copy_with_own_arguments(ARGUMENTS) {
  event_t event = async_work_group_copy(scratch, in + lid, 32, 0);  // !divergent-barrier
  wait_group_events(1, &event);
}
kernel void copy_not_awaited(ARGUMENTS) {
  async_work_group_copy(scratch, in, 32, 0);  // !misuse
}
kernel void copy_read_too_early(ARGUMENTS) {
  event_t event = async_work_group_copy(scratch, in, 32, 0);  // !race
  barrier(CLK_LOCAL_MEM_FENCE);
  out[gid] = scratch[lid];  // !race
  wait_group_events(1, &event);
}
kernel void copy_without_a_barrier_before(ARGUMENTS) {
  in[gid] = 1;  // !race
  event_t event = async_work_group_copy(scratch, in + gid - lid, 32, 0);  // !race
  wait_group_events(1, &event);
}
kernel void wait_is_no_barrier(ARGUMENTS) {
  event_t event = async_work_group_copy(scratch, in, 16, 0);
  if (lid >= 16) scratch[lid] = gid;  // !race
  wait_group_events(1, &event);
  out[gid] = scratch[31 - lid];  // !race
}
kernel void refill_during_a_copy(ARGUMENTS) {
  scratch[lid] = -gid - 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t event = async_work_group_copy(out + gid - lid, scratch, 32, 0);  // !race
  async_work_group_copy(scratch, in, 32, event);  // !race
  wait_group_events(1, &event);
}

kernel void copies_after_a_wait_and_a_fence(ARGUMENTS) {
  event_t event = async_work_group_copy(scratch, in, 32, 0);
  wait_group_events(1, &event);
  event = async_work_group_copy(out + gid - lid, scratch, 32, 0);
  async_work_group_copy(fresh + gid - lid, scratch, 32, event);
  async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
  async_work_group_copy(scratch, in + 32, 32, event);
  wait_group_events(1, &event);
  out[gid] += scratch[31 - lid];
}
kernel void barrier_for_whole_groups(ARGUMENTS) {
  for (int i = 0; i < in[get_group_id(0)]; i++) barrier(CLK_LOCAL_MEM_FENCE);
  if (get_group_id(0) == 1) out[gid] = work_group_scan_inclusive_add(gid);
}
kernel void whole_sub_groups(ARGUMENTS) {
  if (get_sub_group_id() == 1) out[gid] = sub_group_reduce_add(gid);
  if (lid % 2) in[gid] = sub_group_non_uniform_reduce_add(gid);
}
kernel void double_buffering(ARGUMENTS) {
  event_t event = async_work_group_copy(scratch, in, 16, 0);
  for (int tile = 0; tile < 4; tile++) {
    wait_group_events(1, &event);
    event = async_work_group_copy(scratch + (tile + 1) % 2 * 16, in + (tile + 1) * 16, 16, 0);
    out[gid] += scratch[tile % 2 * 16 + lid % 16];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  wait_group_events(1, &event);
}
