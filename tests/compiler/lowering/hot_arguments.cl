// DEFINE: %{report} = %weftc %s %avx2 --report
// RUN: %{report} --kernel=bound_and_divisor | FileCheck %s --check-prefix=BOTH
// BOTH: arguments worth knowing: 1, 3{{$}}
kernel void bound_and_divisor(global int* p, int count, int factor, int divisor) {
  int sum = 0;
  for (int k = 0; k < count; ++k) sum += p[k] * factor;
  p[get_global_id(0)] = sum / divisor;
}

// RUN: %{report} --kernel=long_body | FileCheck %s --check-prefix=LONG
// LONG: arguments worth knowing: 2{{$}}
kernel void long_body(global uint* p, int rounds, int taps) {
  uint x = get_global_id(0);
  for (int round = 0; round < rounds; ++round) {
    for (int k = 0; k < taps; ++k) x += p[k];
    for (int k = 0; k < 400; ++k) x = (x ^ x >> 7) * 31 + k;
  }
  p[get_global_id(0)] = x;
}

// RUN: %{report} --kernel=only_a_guard | FileCheck %s --check-prefix=GUARD --implicit-check-not=worth
// GUARD: region 0
kernel void only_a_guard(global int* p, int count) {
  if (get_global_id(0) < count) p[get_global_id(0)] = count;
}
