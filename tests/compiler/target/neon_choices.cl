// fminnm and fmaxnm give a NaN for a signalling one, and order the zeros, so no choice may become one of them.
// RUN: %weftc %s --cpu=neoverse-n1 --kernel=choose | FileCheck %s --implicit-check-not=fmaxnm --implicit-check-not=fminnm
// RUN: %weftc %s --cpu=neoverse-n1 --kernel=choose --width=1 | FileCheck %s --implicit-check-not=fmaxnm --implicit-check-not=fminnm
// CHECK: fcvtz
kernel void choose(global uint* out, global float* p) {
  size_t i = get_global_id(0);
  float x = p[i];
  out[i] = convert_uint_sat_rtz(x);
  p[i] = clamp(x, 1.f, 2.f) + fmax(x, 3.f) + (x < 0.f ? x : 0.f);
}

// DEFINE: %{reduce} = %weftc %s --kernel=reduce --local-size=16 --print-after=lower-minima
// RUN: %{reduce} --cpu=neoverse-n1 | FileCheck %s --check-prefix=QUIETED --implicit-check-not="call {{.*}}@llvm.minnum"
// RUN: %{reduce} --cpu=x86-64-v3 | FileCheck %s --check-prefix=PLAIN --implicit-check-not=minimumnum
// QUIETED: call <16 x float> @llvm.minimumnum
// PLAIN: call <16 x float> @llvm.minnum
kernel void reduce(global float* p) { p[get_global_id(0)] = sub_group_reduce_min(p[get_global_id(0)]); }
