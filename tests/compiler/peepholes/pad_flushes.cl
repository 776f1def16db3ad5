// DEFINE: %{flushing} = %weftc %s %avx2 -cl-denorms-are-zero
// RUN: %{flushing} --width=2 --print-after=pad-flushes | FileCheck %s --implicit-check-not='call <2 x float> @llvm.canon'
// CHECK: %[[PADDED:.*]] = shufflevector <2 x float> {{.*}} <i32 0, i32 1, i32 0, i32 1>
// CHECK: call <4 x float> @llvm.canonicalize.v4f32(<4 x float> %[[PADDED]])
// RUN: %{flushing} --width=2 | FileCheck %s --check-prefix=CODE
// CODE: vmulps
// RUN: %{flushing} --width=8 --print-after=pad-flushes | FileCheck %s --check-prefix=WHOLE --implicit-check-not=v4f32
// WHOLE: call <8 x float> @llvm.canonicalize.v8f32
kernel void k(global float* x, global float* y) {
  const int i = get_global_id(0);
  x[i] = fmax(x[i], y[i]);
}
