// A constant part before a swizzle of a computed vector, which Clang's code generator mistakes for a shuffle.
// RUN: %weftc %s --local-size=1 --print-after=simplify | FileCheck %s
// RUN: %weftc %s -cl-std=CLC++ --local-size=1 --print-after=simplify | FileCheck %s

#ifdef __OPENCL_CPP_VERSION__
namespace outer {
struct Parts {
  static int4 join(int4 a, int4 b) { return (int4)((int2)(7), (a + b).wz); }
};
}
#define JOIN outer::Parts::join
#else
#define JOIN(a, b) (int4)((int2)(7), (a + b).wz)
#endif

// CHECK: store <4 x i32> <i32 7, i32 7, i32 44, i32 33>
// CHECK: store <4 x i32> <i32 5, i32 6, i32 22, i32 1>
kernel void k(global int4* out) {
  int4 a = (int4)(1, 2, 3, 4), b = 10 * a;
  out[0] = JOIN(a, b);
  out[1] = (int4)((int2)(5, 6), (a + b).y, 1);
}
