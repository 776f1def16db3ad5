// With the key of a CL_RGBA, CL_UNORM_INT8 image, a read is one load of a word and no trace of another format.
// RUN: %weftc %s --argument=0=288802261835187200 --print-after=simplify \
// RUN:   | FileCheck %s --check-prefix=KNOWN --implicit-check-not=__weft_keyed --implicit-check-not=fdiv
// RUN: %weftc %s --print-after=simplify | FileCheck %s --check-prefix=UNKNOWN

// KNOWN-NOT: {{br i1|load i8|load i16}}
// KNOWN: load i32, {{.*}}, align 1
// KNOWN-NOT: {{br i1|load i8|load i16|align 1$}}
// KNOWN: ret void

// UNKNOWN: call {{.*}} @__weft_keyed_fetch(
kernel void k(read_only image2d_t image, global float4* out) {
  const sampler_t sampler = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  out[get_global_id(0)] = read_imagef(image, sampler, (int2)(get_global_id(0), 3));
}
