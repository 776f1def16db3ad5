// Arithmetic alone, for a number of steps that is linear in the group's number, with 16 bits after the point.
// The line is in a buffer, or the driver could make different code for each length.
// The kernel adds to its result, so that a group that runs twice shows as well as one that is left out.
kernel void churn(global uint* sums, global const ulong* line) {
  uint x = get_local_id(0);
  for (ulong steps = (line[0] + line[1] * get_group_id(0)) >> 16; steps != 0; --steps) x = (x ^ (x >> 15)) * 2654435761u + 1;
  sums[get_global_id(0)] += x;
}
