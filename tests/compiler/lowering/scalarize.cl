// RUN: %weftc %s --kernel=pixels %avx2 --print-after=simplify | FileCheck %s --check-prefix=SPLIT --implicit-check-not="load <"
// SPLIT: load i32
// SPLIT: store i32
kernel void pixels(global uchar4* p) { p[get_global_id(0)] = p[get_global_id(0)].wzyx + (uchar4)(1, 2, 3, 4); }

// RUN: %weftc %s --kernel=wide %avx2 --print-after=simplify | FileCheck %s --check-prefix=KEPT
// KEPT: fmul <16 x float>
kernel void wide(global float16* p) { p[get_global_id(0)] *= p[get_global_id(0) + 1]; }

// RUN: %weftc %s --kernel=records %avx2 --print-after=simplify | FileCheck %s --check-prefix=COPY --implicit-check-not="call void @llvm.memcpy"
// COPY-COUNT-5: store i32
typedef struct { int part[5]; } Record;
kernel void records(global Record* to, global Record* from) { to[get_global_id(0)] = from[get_global_id(0)]; }

#define TWICE(code) code code
#define STIR(name, Type, repeat)                                       \
  kernel void name(global Type* p) {                                   \
    Type x = p[2 * get_global_id(0)], y = p[2 * get_global_id(0) + 1]; \
    repeat(x = (x + y) * y; y -= x;) p[2 * get_global_id(0)] = y;      \
  }
#define OFTEN(code) TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(code)))))))

// RUN: %weftc %s --kernel=long_integers %avx2 --print-after=scalarize | FileCheck %s --check-prefix=FOUR
// FOUR: mul <4 x i64>
STIR(long_integers, ulong4, OFTEN)

// RUN: %weftc %s --kernel=short_integers %avx2 --print-after=scalarize | FileCheck %s --check-prefix=ONE
// RUN: %weftc %s --kernel=long_integers %avx512 --print-after=scalarize | FileCheck %s --check-prefix=ONE
// RUN: %weftc %s --kernel=long_doubles %avx2 --print-after=scalarize | FileCheck %s --check-prefix=ONE
// ONE: {{mul i64|fmul double}}
STIR(short_integers, ulong4, TWICE)
STIR(long_doubles, double4, OFTEN)
