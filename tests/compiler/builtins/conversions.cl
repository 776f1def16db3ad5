// Saturating and half conversions are straight vector code.
// RUN: %weftc %s --cpu=haswell --local-size=64,1,1 --facts=small-ids,zero-offset,small-buffers,disjoint-buffers \
// RUN:   | FileCheck %s --implicit-check-not=call --implicit-check-not=vcvttss2si

// CHECK-DAG: vcvtph2ps {{.*}}ymm
// CHECK-DAG: vroundps {{.*}}ymm
// CHECK-DAG: vcvttps2dq {{.*}}ymm
kernel void k(global const half* in, global uchar4* out) {
  out[get_global_id(0)] = convert_uchar4_sat_rte(vload_half4(get_global_id(0), in));
}
