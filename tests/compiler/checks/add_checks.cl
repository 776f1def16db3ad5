// RUN: %weftc %s --check=bounds --print-after=add-checks | FileCheck %s --check-prefix=BOUNDS --implicit-check-not=weft.mark
// BOUNDS: call i64 @__weft_check_access(
// BOUNDS-NOT: @__weft_check_race(

// A buffer that is only read has no stamps, unless it may be the one that is written.
// RUN: %weftc %s --check=races --facts=disjoint-buffers --print-after=add-checks | FileCheck %s --check-prefix=APART
// RUN: %weftc %s --check=races --print-after=add-checks | FileCheck %s --check-prefix=ALIASED
// APART-COUNT-2: call void @__weft_check_race(
// APART-NOT: call void @__weft_check_race(
// ALIASED-COUNT-3: call void @__weft_check_race(

// RUN: %weftc %s --check=all --width=8 --local-size=64 --verify --print-after=widen | FileCheck %s --check-prefix=WIDE
// WIDE: fmul <8 x float>

// RUN: %weftc %s --print-after=add-checks | FileCheck %s --check-prefix=OFF
// OFF-NOT: __weft_check
kernel void twice(global float* out, global const float* in) { out[get_global_id(0)] = 2 * in[get_global_id(0)]; }
