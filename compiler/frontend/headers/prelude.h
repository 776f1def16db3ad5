// What every program begins with. Clang declares the standard builtins itself, as they are used.
#pragma clang system_header

#include "opencl-c-base.h"

// Clang 22 has these under older names.
#ifdef CLK_UNORM_10X6_EXT
#define CLK_UNORM_INT10X6_EXT CLK_UNORM_10X6_EXT
#define CLK_UNORM_INT12X4_EXT CLK_UNORM_12X4_EXT
#define CLK_UNORM_INT14X2_EXT CLK_UNORM_14X2_EXT
#endif

// Clang 22 crashes on a constant of these types, but not on reading one from memory.
#if __OPENCL_C_VERSION__ >= 200
#define __WEFT_OPAQUE_CONSTANT(type, bits) (*(__private type*)&(__private size_t){bits})
#undef CLK_NULL_EVENT
#define CLK_NULL_EVENT __WEFT_OPAQUE_CONSTANT(clk_event_t, __SIZE_MAX__)
#undef CLK_NULL_RESERVE_ID
#define CLK_NULL_RESERVE_ID __WEFT_OPAQUE_CONSTANT(reserve_id_t, __SIZE_MAX__)
#endif
