// RUN: %weftc %s --manifest -D EXPECT=120 | FileCheck %s
// RUN: %weftc %s --manifest -D EXPECT=110 -cl-std=CL1.1 | FileCheck %s
// RUN: %weftc %s --manifest -D EXPECT=300 -cl-std=CL3.0 | FileCheck %s
// RUN: %weftc %s --manifest -D EXPECT=CL_VERSION_3_1 -cl-std=CL3.1 | FileCheck %s
// RUN: %weftc %s --manifest '-DEXPECT=SUM(100, 20)' -D 'SUM(a,b)=a + b' | FileCheck %s
// RUN: %weftc %s --manifest "-DEXPECT='x'" | FileCheck %s
// RUN: %weftc %s --manifest -DEXPECT=1 -UEXPECT -DEXPECT=120 -DRELAXED -cl-fast-relaxed-math | FileCheck %s
// CHECK: kernel k

// RUN: not %weftc %s -cl-fast-relaxed-maths 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown option '-cl-fast-relaxed-maths'
// RUN: not %weftc %s -cl-std=CL9.9 2>&1 | FileCheck %s --check-prefix=VERSION
// VERSION: error: unknown language version 'CL9.9'

#if __OPENCL_C_VERSION__ != (EXPECT)
#error the version
#endif
#if defined(RELAXED) != defined(__FAST_RELAXED_MATH__) || defined(RELAXED) != __FINITE_MATH_ONLY__
#error the math macros
#endif
kernel void k() {}
