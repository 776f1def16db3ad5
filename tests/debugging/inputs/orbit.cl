kernel void orbit(global int* data, int count) {
  float x = data[get_global_id(0)] * 1e-6f;
  for (int i = 0; i < 1000; ++i) {
    x = x * 0.5f + 0.25f;
    x = tgamma(x + 1);
  }
  data[get_global_id(0)] = x * 100;
}
