kernel void smooth(global int* data, int count) {
  local int tile[16];
  int l = get_local_id(0), g = get_global_id(0);
  tile[l] = data[g];
  data[g] = tile[l] + tile[l + 1];
}
