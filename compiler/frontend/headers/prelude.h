// What every program begins with. The standard builtins are declared as they are used.
#pragma clang system_header

#include "opencl-c-base.h"

// Clang 22 has these under older names.
#ifdef CLK_UNORM_10X6_EXT
#define CLK_UNORM_INT10X6_EXT CLK_UNORM_10X6_EXT
#define CLK_UNORM_INT12X4_EXT CLK_UNORM_12X4_EXT
#define CLK_UNORM_INT14X2_EXT CLK_UNORM_14X2_EXT
#endif

// Clang 22 has these only from OpenCL C 2.0 on.
#if defined(cl_khr_srgb_image_writes) && !defined(CLK_sRGB)
#define CLK_sRGB 0x10BF
#define CLK_sRGBx 0x10C0
#define CLK_sRGBA 0x10C1
#define CLK_sBGRA 0x10C2
#endif

// The extension defines no macro. Programs that find one use NVIDIA's inline assembly.
#undef cl_nv_pragma_unroll
// This one would tell them that they run on Arm's GPU, and `printf` works without it.
#undef cl_arm_printf

// Clang 22 crashes on a constant of these types, but not on reading one from memory.
#if __OPENCL_C_VERSION__ >= 200
#define __WEFT_OPAQUE_CONSTANT(type, bits) (*(__private type*)&(__private size_t){bits})
#undef CLK_NULL_EVENT
#define CLK_NULL_EVENT __WEFT_OPAQUE_CONSTANT(clk_event_t, __SIZE_MAX__)
#undef CLK_NULL_RESERVE_ID
#define CLK_NULL_RESERVE_ID __WEFT_OPAQUE_CONSTANT(reserve_id_t, __SIZE_MAX__)
#endif
