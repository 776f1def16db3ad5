// The source of version1.bin, which was built with -cl-std=CL3.0.
typedef struct {
  char sign;
  int2 offsets;
} Shift;

constant int weights[] = {1, 10, 100, 1000};
global int launches = 5;

__attribute__((reqd_work_group_size(4, 1, 1))) kernel void mirror(global int* data, local int* tile, Shift shift) {
  local int total;
  const size_t id = get_local_id(0);
  tile[id] = data[id] * weights[id];
  if (id == 0) total = ++launches;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[id] = shift.sign * max(tile[3 - id], shift.offsets.y) + total;
}
