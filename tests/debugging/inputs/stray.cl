void put(global int* data, int index, int value) {
  data[index] = value;
}

kernel void stray(global int* data, int count) {
  int g = get_global_id(0);
  put(g == 37 ? 0 : data, g, count);
}
