// RUN: %weftc %s --kernel=shared_step %avx2 --local-size=16,16,1 --print-after=cut | FileCheck %s --check-prefix=SHARED --implicit-check-not=@weft.state
// SHARED: @weft.shared
kernel void shared_step(global int* p, int pitch, int count) {
  global int* at = p + get_global_id(1) * pitch + get_global_id(0);
  for (int i = 0; i < count; ++i, at += 16) {
    *at += i;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

// RUN: %weftc %s --kernel=own_step %avx2 --local-size=16,16,1 --print-after=cut | FileCheck %s --check-prefix=OWN
// OWN: @weft.state
kernel void own_step(global int* p, int count) {
  global int* at = p + get_global_id(0);
  for (int i = 0; i < count; ++i, at += *at) barrier(CLK_GLOBAL_MEM_FENCE);
  *at = 0;
}
