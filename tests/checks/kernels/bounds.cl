constant int table[4] = {1, 2, 3, 4};
global int counters[4];

kernel void past_the_end(ARGUMENTS) {
  out[gid] = in[gid + 1];  // !out-of-bounds
}
kernel void before_the_start(ARGUMENTS) {
  out[gid - 1] = 1;  // !out-of-bounds
}
kernel void far_away(ARGUMENTS) {
  out[get_global_id(0) + ((size_t)in[1] << 40)] = 1;  // !out-of-bounds
}
kernel void into_another_buffer(ARGUMENTS) {
  out[in - out + gid] = 1;  // !out-of-bounds
}
kernel void local_argument(ARGUMENTS) {
  scratch[lid + 1] = 1;  // !out-of-bounds
}
kernel void local_variable(ARGUMENTS) {
  local int first[32], second[32];
  first[lid + 1] = 1;  // !out-of-bounds
  second[lid] = 2;
  out[gid] = second[lid];
}
kernel void private_array(ARGUMENTS) {
  int values[4] = {0};
  values[in[gid] % 5] = 1;  // !out-of-bounds
  out[gid] = values[in[gid] % 4];
}
NOINLINE int fifth(const int* values) {
  return values[4];  // !out-of-bounds
}
kernel void constant_index_in_a_callee(ARGUMENTS) {
  int values[4] = {1, 2, 3, 4};
  out[gid] = fifth(values);
}
kernel void constant_table(ARGUMENTS) {
  out[gid] = table[lid % 5];  // !out-of-bounds
}
kernel void program_variable(ARGUMENTS) {
  atomic_inc(&counters[lid % 5]);  // !out-of-bounds
}
kernel void vector_load(ARGUMENTS) {
  out[gid] = vload4(0, in + gid).x;  // !out-of-bounds
}
kernel void half_store(ARGUMENTS) {
  vstore_half(1.0f, 2 * gid + 2, (global half*)out);  // !out-of-bounds
}
kernel void asynchronous_copy(ARGUMENTS) {
  event_t event = async_work_group_copy(scratch, in, 33, 0);  // !out-of-bounds
  wait_group_events(1, &event);
}
typedef struct {
  int values[2];
  int after;
} Record;
kernel void member(ARGUMENTS) {
  Record record = {{1, 2}, 3};
  out[gid] = record.values[lid % 3];  // !out-of-bounds
}
kernel void member_of_an_atomic(ARGUMENTS) {
  atomic_inc(&((global Record*)out)->values[lid % 3]);  // !out-of-bounds
}
kernel void member_of_a_copy(ARGUMENTS) {
  typedef struct {
    Record records[2];
    int after;
  } Nest;
  Record record = ((global Nest*)in)->records[lid % 3];  // !out-of-bounds
  out[gid] = record.after;
}
kernel void struct_copy(ARGUMENTS) {
  Record record = ((global Record*)in)[gid];  // !out-of-bounds
  out[gid] = record.after;
}
kernel void chosen_pointer(ARGUMENTS) {
  scratch[lid] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const int* pointer = lid % 2 ? (const int*)scratch : (const int*)in;
  int value = pointer[lid % 2 ? 31 : 127];
  out[gid] = value + pointer[32];  // !out-of-bounds
}
kernel void walking_pointer(ARGUMENTS) {
  int sum = 0;
  for (global int* each = in; each <= in + 128; each++) sum += *each;  // !out-of-bounds
  out[gid] = sum;
}
kernel void pointer_in_an_array(ARGUMENTS) {
  global int* rows[2] = {in, in + 64};
  out[gid] = rows[in[gid] % 2][64];  // !out-of-bounds
}
kernel void stray_pointer_in_an_array(ARGUMENTS) {
  global int* rows[2] = {out - 1, fresh - 1};
  rows[in[0]][gid] = 1;  // !out-of-bounds
}
typedef struct {
  local int* tile;
  int size;
} View;
NOINLINE void clear(View view, int at) {
  view.tile[at] = view.size;
}
void clear_next(const View* view, int at) {
  view->tile[at + 1] = 0;  // !out-of-bounds
}
kernel void pointer_in_a_struct(ARGUMENTS) {
  View view = {scratch, 32};
  clear_next(&view, lid);
}
kernel void null_pointer(ARGUMENTS) {
  global int* pointer = gid == 5 ? NULL : in;
  out[gid] = *pointer;  // !out-of-bounds
}

kernel void leaves_and_returns(ARGUMENTS) {
  global int* shifted = in - 1000;
  local int* far = scratch + 4096;
  far[lid - 4096] = shifted[1000 + gid];
  out[gid] = scratch[lid];
}
kernel void guarded(ARGUMENTS) {
  out[gid] = gid > 0 && gid < 127 ? in[gid - 1] + in[gid + 1] : 0;
}
kernel void rows_as_one_array(ARGUMENTS) {
  struct {
    int cells[2][4];
    int end;
  } grid = {{{0}}};
  out[gid] = grid.cells[0][lid % 8] + ((int*)&grid)[8];
}
kernel void open_ended_struct(ARGUMENTS) {
  typedef struct {
    int count;
    int items[1];
  } List;
  out[gid] = ((global List*)in)->items[lid];
}
kernel void through_an_integer(ARGUMENTS) {
  out[gid] = *(global int*)((uintptr_t)in + 4 * gid);
}
kernel void struct_by_value(ARGUMENTS) {
  clear((View){scratch, 32}, lid);
  out[gid] = scratch[lid];
}
kernel void leaves_through_memory(ARGUMENTS) {
  const ptrdiff_t distance = in - fresh + 100;
  global int* volatile within_another = fresh + distance;
  within_another[gid - distance] = 1;
}
