// DEFINE: %{neon} = %weftc %s -cl-std=CL3.0 --cpu=neoverse-n1 --local-size=64 --width=16 --facts=small-ids,zero-offset,small-buffers,disjoint-buffers

// RUN: %{neon} --kernel=digits | FileCheck %s --check-prefix=DIGITS --implicit-check-not=ldrb
// DIGITS: tbl v{{[0-9]+}}.16b, { v{{[0-9]+}}.16b },
constant char hexadecimal[16] = "0123456789abcdef";
kernel void digits(global uchar* p) { p[get_global_id(0)] = hexadecimal[p[get_global_id(0)] & 15]; }

// Each further 64 bytes fill in the lanes whose index is among them.
// RUN: %{neon} --kernel=substitute --print-after=widen | FileCheck %s --check-prefix=BYTES
// BYTES: call <16 x i8> @llvm.aarch64.neon.tbl4
// BYTES: sub <16 x i8> %{{.*}}, splat (i8 64)
// BYTES: call <16 x i8> @llvm.aarch64.neon.tbx2
constant uchar box[96] = {1, 7, 3, [95] = 9};
kernel void substitute(global uchar* p) { p[get_global_id(0)] = box[p[get_global_id(0)]]; }

// RUN: %{neon} --kernel=words --report | FileCheck %s --check-prefix=WORDS
// WORDS: permutation: the address
constant float levels[16] = {1, 7, 3, [15] = 9};
kernel void words(global float* out, global const uint* in) { out[get_global_id(0)] = levels[in[get_global_id(0)] & 15]; }

// RUN: %{neon} --kernel=large --report | FileCheck %s --check-prefix=LARGE
// LARGE: gather: the address
constant float many[128] = {1, 7, 3, [127] = 9};
kernel void large(global float* out, global const uint* in) { out[get_global_id(0)] = many[in[get_global_id(0)] & 127]; }

// RUN: %{neon} --kernel=shuffles --print-after=widen | FileCheck %s --check-prefix=SHUFFLE
// SHUFFLE-COUNT-4: call <16 x i8> @llvm.aarch64.neon.tbl4
kernel void shuffles(global uint* p) {
  uint x = p[get_global_id(0)];
  p[get_global_id(0)] = sub_group_shuffle(x, x & 15);
}
