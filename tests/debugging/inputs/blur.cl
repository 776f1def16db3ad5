typedef struct { int first; float2 pair; } Window;
constant int weights[3] = {1, 2, 1};

int weigh(local int* tile, int at, int weight) {
  int value = tile[clamp(at, 0, 15)];
  return value * weight;
}

kernel void blur(global int* data, int count) {
  local int tile[16];
  int l = get_local_id(0), g = get_global_id(0);
  tile[l] = data[g];
  float4 ramp = (float4)(0, 1, 2, 3) + g;
  Window window = {g - 1, ramp.zw};
  int near[3] = {l - 1, l, l + 1};
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = 0;
  for (int i = 0; i < 3; ++i)
    sum += weigh(tile, near[i], weights[i]);
  data[g] = sum;
}
