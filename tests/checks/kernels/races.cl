kernel void missing_barrier(ARGUMENTS) {
  scratch[lid] = gid;  // !race
  int other = scratch[31 - lid];  // !race
  if (lid > 31) out[gid] = other;
}
kernel void missing_second_barrier(ARGUMENTS) {
  for (int round = 0; round < 2; round++) {
    scratch[lid] = round + gid;  // !race
    barrier(CLK_LOCAL_MEM_FENCE);
    out[gid] += scratch[lid ^ 1];  // !race
  }
}
kernel void wrong_flag_for_local(ARGUMENTS) {
  scratch[lid] = gid;  // !race
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[gid] = scratch[31 - lid];  // !race
}
kernel void wrong_flag_for_global(ARGUMENTS) {
  in[gid] = 1;  // !race
  barrier(CLK_LOCAL_MEM_FENCE);
  out[gid] = in[gid ^ 1];  // !race
}
kernel void between_groups(ARGUMENTS) {
  in[gid] = 1;  // !race
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[gid] = in[gid ^ 32];  // !race
}
kernel void lanes_of_one_store(ARGUMENTS) {
  if (gid < 2) out[0] = gid + 1;  // !race
}
kernel void lanes_of_one_local_store(ARGUMENTS) {
  if (lid < 2) scratch[0] = lid;  // !race
}
kernel void last_reader_writes(ARGUMENTS) {
  int first = in[0];  // !race
  if (gid == 127) in[0] = first;  // !race
}
kernel void first_reader_writes(ARGUMENTS) {
  if (gid >= 2) return;
  int first = in[0];  // !race
  if (gid == 1) in[0] = first + 1;  // !race
}
kernel void plain_sum(ARGUMENTS) {
  out[0] += in[gid];  // !race
}
kernel void atomic_beside_plain(ARGUMENTS) {
  if (gid == 0) in[0] = 0;  // !race
  barrier(CLK_GLOBAL_MEM_FENCE);
  atomic_inc(in);  // !race
}
kernel void overlapping_sizes(ARGUMENTS) {
  if (gid == 0) out[0] = -1;  // !race
  if (gid == 64) ((global char*)out)[3] = 1;  // !race
}
NOINLINE void put(int* at, int value) {
  *at = value;  // !race
}
kernel void generic_pointer(ARGUMENTS) {
  put(scratch, lid);
}
global int total;
kernel void program_variable(ARGUMENTS) {
  total = gid;  // !race
}
kernel void fence_is_no_barrier(ARGUMENTS) {
  in[gid] = 0;  // !race
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  out[gid] = in[gid ^ 1];  // !race
}
kernel void same_value_after_another(ARGUMENTS) {
  if (lid == 0) scratch[0] = 1;
  if (lid == 0) scratch[0] = 2;  // !race
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (lid == 1) scratch[0] = 2;  // !race
}
kernel void another_value_after_the_same(ARGUMENTS) {
  if (lid == 0) scratch[0] = 1;  // !race
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (lid == 1) scratch[0] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (lid == 1) scratch[0] = 2;  // !race
}
kernel void another_value_after_the_same_in_lanes(ARGUMENTS) {
  if (lid < 2) scratch[0] = 1;  // !race
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (lid == 1) scratch[0] = 2;  // !race
}
kernel void volatile_bins_read_too_early(ARGUMENTS) {
  volatile local int* bins = scratch;
  bins[lid] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(bins + in[gid] * 7 % 32);  // !race
  atomic_add(out + lid, bins[lid]);  // !race
}
kernel void exchanged_sum_read_too_early(ARGUMENTS) {
  int old;
  do old = *out;
  while (atomic_cmpxchg(out, old, old + 2) != old);  // !race
  fresh[gid] = *out;  // !race
}

kernel void tree(ARGUMENTS) {
  scratch[lid] = in[gid];
  for (int step = 16; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < step) scratch[lid] += scratch[lid + step];
  }
  if (lid == 0) out[get_group_id(0)] = scratch[0];
}
kernel void same_value(ARGUMENTS) {
  out[0] = 7;
  scratch[0] = get_group_id(0);
  ((global int4*)in)[1] = (int4)(1, 2, 3, 4);
}
kernel void same_value_in_each_round(ARGUMENTS) {
  for (int round = 0; round < 3; round++) {
    if (lid == 5) scratch[0] = -1;
    if (lid == 5) scratch[0] = -2;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int again = 0; again < in[2]; again++) scratch[0] = round;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[gid] += scratch[0];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
kernel void same_struct(ARGUMENTS) {
  typedef struct {
    int a, b;
  } Pair;
  *(global Pair*)out = (Pair){1, 2};
}
kernel void atomics_alone(ARGUMENTS) {
  atomic_add(out, gid);
  atomic_max(out, gid);
}
kernel void neighbouring_bytes(ARGUMENTS) {
  ((global char*)out)[gid] += gid;
  ((local char*)scratch)[lid] = lid;
}
kernel void neighbouring_components(ARGUMENTS) {
  global int2* pairs = (global int2*)out;
  if (gid % 2)
    pairs[gid / 2].y = pairs[gid / 2].y + 1;
  else
    pairs[gid / 2].x = 2;
}
kernel void ordered_within_the_group(ARGUMENTS) {
  in[gid] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[gid] = in[gid ^ 31];
}
kernel void compare_exchange_loop(ARGUMENTS) {
  int old;
  do old = *out;
  while (atomic_cmpxchg(out, old, old + 2) != old);
}
kernel void compare_exchange_loop_with_an_index(ARGUMENTS) {
  global float* sums = (global float*)out;
  union {
    uint bits;
    float value;
  } old, next;
  do {
    old.value = sums[gid % 4];
    next.value = old.value + 1;
  } while (atomic_cmpxchg((global uint*)&sums[gid % 4], old.bits, next.bits) != old.bits);
}
kernel void volatile_test_before_an_atomic(ARGUMENTS) {
  volatile global int* highest = out;
  if (highest[gid % 4] < gid) atomic_max(&highest[gid % 4], gid);
}
kernel void fourth_component_beside_three(ARGUMENTS) {
  global int4* points = (global int4*)in;
  if (gid >= 32) return;
  const int3 other = points[gid ^ 1].xyz;
  points[gid].w = other.x + other.y + other.z;
}
kernel void third_component_beside_two(ARGUMENTS) {
  global int3* points = (global int3*)in;
  if (gid >= 32) return;
  const int2 other = points[gid ^ 1].xy;
  points[gid].z = other.x + other.y;
}
kernel void components_by_subscript(ARGUMENTS) {
  ((global int4*)in)[gid / 4][gid % 4] += 1;
}
kernel void same_vector_of_three(ARGUMENTS) {
  const int4 point = (int4)(in[1], in[2], in[3], gid);
  *(global int3*)out = point.xyz;
}
kernel void widths_that_agree_where_they_overlap(ARGUMENTS) {
  global int* own = in + gid / 2 * 2;
  if (gid % 2 == 0) vstore2((int2)(-5, -100 - gid), 0, own);
  if (gid % 2 == 1) own[0] = -5;
  if (gid % 2 == 1) ((global uchar*)out)[gid / 2 * 4 + 1] = 0x22;
  if (gid % 2 == 0) out[gid / 2] = 0x44332211;
}
kernel void widths_that_differ_where_they_overlap(ARGUMENTS) {
  if (gid % 2 == 1) ((global uchar*)out)[gid / 2 * 4 + 2] = 0x22;  // !race
  if (gid % 2 == 0) out[gid / 2] = 0x44332211;  // !race
}
