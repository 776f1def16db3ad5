// RUN: %weftc %s --print-after=frontend | FileCheck %s --check-prefixes=CHECK,EXACT,APART
// RUN: %weftc %s --print-after=frontend -cl-mad-enable | FileCheck %s --check-prefixes=CHECK,EXACT,FUSED
// RUN: %weftc %s --print-after=frontend -cl-fast-relaxed-math \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RELAXED,FUSED --implicit-check-not=nofpclass --implicit-check-not=nnan

// CHECK-LABEL: @oneStatement(
// CHECK: @llvm.fmuladd
float oneStatement(float a, float b, float c) { return a * b + c; }

// CHECK-LABEL: @twoStatements(
// APART: fmul
// APART: fsub
// FUSED: %[[A:.*]] = load float, ptr %a.addr
// FUSED: %[[B:.*]] = load float, ptr %b.addr
// FUSED: %[[C:.*]] = load float, ptr %c.addr
// FUSED: %[[NEGATED:.*]] = fneg float %[[A]]
// FUSED: @llvm.fmuladd.f32(float %[[NEGATED]], float %[[B]], float %[[C]])
float twoStatements(float a, float b, float c) {
  float product = a * b;
  return c - product;
}

// Both uses must see one value.
// CHECK-LABEL: @sharedProduct(
// CHECK-NOT: fmuladd
// CHECK: ret
float sharedProduct(float a, float b, global float* out) {
  float product = *out = a * b;
  return product + 1;
}

// CHECK-LABEL: @divide(
// EXACT: fdiv float %{{.*}}, 4.0
// RELAXED: fmul float %{{.*}}, 2.500000e-01
float divide(float x) { return x / 4; }

// CHECK-LABEL: @divideDouble(
// CHECK: fdiv double %{{.*}}, 3.0
double divideDouble(double x) { return x / 3; }

// CHECK-LABEL: @sine(
// EXACT: @_Z3sinDv4_f(
// RELAXED: @_Z18__weft_relaxed_sinDv4_f(
float4 sine(float4 x) { return sin(x); }
