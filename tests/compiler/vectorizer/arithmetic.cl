// DEFINE: %{widen} = %weftc %s %avx2 --local-size=8,1,1 --width=8 --print-after=clean-up
// RUN: %{widen} --kernel=own_divisor | FileCheck %s --check-prefix=OWN --implicit-check-not="sdiv <"
// OWN: fdiv <8 x double>
kernel void own_divisor(global int* p, global int* q) { p[get_global_id(0)] /= q[get_global_id(0)]; }

// RUN: %{widen} --kernel=shared_divisor | FileCheck %s --check-prefix=SHARED --implicit-check-not="fdiv <"
// SHARED: fdiv double 1.0
kernel void shared_divisor(global int* p, int n) { p[get_global_id(0)] /= n; }

// RUN: %weftc %s %avx2 --local-size=16,1,1 -cl-std=CL3.0 --kernel=total --print-after=clean-up | FileCheck %s --check-prefix=TOTAL
// TOTAL-COUNT-4: fadd <16 x float>
#ifdef __opencl_c_subgroups
kernel void total(global float* p) { p[get_global_id(0)] = sub_group_reduce_add(p[get_global_id(0)]); }
#endif
