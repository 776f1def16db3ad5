kernel void new_buffer(ARGUMENTS) {
  out[gid] = fresh[gid] + 1;  // !uninitialized
}
kernel void branch(ARGUMENTS) {
  int value = fresh[gid];
  int sign = 1;
  if (value < 0) sign = -1;  // !uninitialized
  out[gid] = sign;
}
kernel void switch_with_one_case(ARGUMENTS) {
  switch (fresh[gid]) {  // !uninitialized
    case 1:
      out[gid] = 1;
  }
}
kernel void address(ARGUMENTS) {
  int index;
  if (gid != 9) index = gid;
  out[gid] = in[index & 127];  // !uninitialized
}
kernel void accumulator(ARGUMENTS) {
  float sum;
  for (int i = 0; i < 4; i++) sum += sin((float)in[i]);
  out[gid] = sum;  // !uninitialized
}
kernel void each_iteration_anew(ARGUMENTS) {
  for (int i = 0; i < in[2]; i++) {
    int value;
    if (i == 0) value = 1;
    out[gid] += value;  // !uninitialized
  }
}
kernel void local_memory(ARGUMENTS) {
  if (lid != 7) scratch[lid] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[gid] = scratch[31 - lid];  // !uninitialized
}
kernel void left_by_another_group(ARGUMENTS) {
  if (get_group_id(0) == 0) scratch[lid] = 1;
  out[gid] = scratch[lid];  // !uninitialized
}
kernel void private_array(ARGUMENTS) {
  int values[4];
  for (int i = 0; i < 3; i++) values[i] = i;
  out[gid] = values[in[gid] % 4];  // !uninitialized
}
kernel void through_local_memory(ARGUMENTS) {
  scratch[lid] = fresh[gid];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[gid] = scratch[lid ^ 1];  // !uninitialized
}
NOINLINE int twice(int value) { return 2 * value; }
NOINLINE void maybe_set(int* value, int condition) {
  if (condition) *value = 1;
}
kernel void through_calls(ARGUMENTS) {
  int value;
  maybe_set(&value, gid != 3);
  out[gid] = twice(value);  // !uninitialized
}
kernel void counter(ARGUMENTS) {
  atomic_inc(fresh);  // !uninitialized
}
kernel void group_sum(ARGUMENTS) {
  out[gid] = work_group_reduce_add(fresh[gid]);  // !uninitialized
}
typedef struct {
  char tag;
  int value;
} Padded;
kernel void unset_member(ARGUMENTS) {
  Padded record;
  record.tag = 1;
  if (gid < 64) ((global Padded*)out)[gid] = record;  // !uninitialized
}
kernel void unset_member_of_many(ARGUMENTS) {
  typedef struct {
    int values[40];
  } Large;
  Large record;
  for (int i = 0; i < 39; i++) record.values[i] = i;
  if (gid == 0) *(global Large*)out = record;  // !uninitialized
}
kernel void unset_component(ARGUMENTS) {
  int2 pair;
  pair.x = 1;
  out[gid] = pair.x;
  in[gid] = pair.y;  // !uninitialized
}

kernel void written_first(ARGUMENTS) {
  fresh[gid] = 1;
  out[gid] = fresh[gid];
}
kernel void padding(ARGUMENTS) {
  Padded record;
  record.tag = 1;
  record.value = 2;
  if (lid < 16) ((local Padded*)scratch)[lid] = record;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gid < 16) ((global Padded*)fresh)[gid] = ((local Padded*)scratch)[15 - lid];
}
kernel void vector_of_three(ARGUMENTS) {
  float3 point;
  point.x = point.y = point.z = gid;
  if (gid < 32) ((global float3*)fresh)[gid] = normalize(point);
}
kernel void read_and_not_used(ARGUMENTS) {
  int ignored = fresh[gid] * 3;
  out[gid] = gid < 1000 ? 1 : ignored;
  in[gid] = select(ignored, 5, 1) + (ignored & 0);
}
kernel void assembled_from_bits(ARGUMENTS) {
  int word;
  word = (word & ~0xffff) | 7;
  out[gid] = (short)word + (word << 16);
}
kernel void set_in_a_callee(ARGUMENTS) {
  int value;
  float whole;
  maybe_set(&value, 1);
  out[gid] = twice(value) + fract(1.5f, &whole) + whole;
}
kernel void broadcast_from_one(ARGUMENTS) {
  int value;
  if (lid == 0) value = gid;
  out[gid] = work_group_broadcast(value, 0);
}
kernel void written_through_a_stored_pointer(ARGUMENTS) {
  int first, second;
  int* both[2] = {&first, &second};
  for (int i = 0; i < in[2]; i++) *both[i] = i;
  out[gid] = first + second;
}
kernel void components_of_a_new_buffer(ARGUMENTS) {
  if (gid < 32) ((global int4*)fresh)[gid].zy = (int2)(1, 2);
}
kernel void padding_of_one_byte(ARGUMENTS) {
  typedef struct __attribute__((aligned(4))) {
    uchar red, green, blue;
  } Color;
  Color color;
  color.red = color.green = color.blue = gid;
  ((global Color*)out)[gid] = color;
}
kernel void padding_in_an_asynchronous_copy(ARGUMENTS) {
  local int3* points = (local int3*)scratch;
  if (lid < 8) points[lid].x = points[lid].y = points[lid].z = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t event = async_work_group_copy((global int3*)out + 8 * get_group_id(0), points, 8, 0);
  wait_group_events(1, &event);
}
kernel void copied_through_a_stored_pointer(ARGUMENTS) {
  int first, second;
  int* both[2] = {&first, &second};
  *both[in[0]] = fresh[gid];
}
kernel void written_through_a_stray_pointer(ARGUMENTS) {
  global int* from_one[2] = {fresh - 1, out - 1};
  from_one[in[0]][gid + 1] = 5;
  out[gid] = fresh[gid];
}
