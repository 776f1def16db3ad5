// Image channel types that Weft implements and that older Khronos headers lack. This file is C and C++.
#pragma once

#include "weft/opencl.h"

#ifndef CL_UNSIGNED_INT_RAW10_EXT  // cl_ext_image_raw10_raw12
#define CL_UNSIGNED_INT_RAW10_EXT 0x10E3
#define CL_UNSIGNED_INT_RAW12_EXT 0x10E4
#endif

#ifndef CL_UNORM_INT_2_101010_EXT  // cl_ext_image_unorm_int_2_101010
#define CL_UNORM_INT_2_101010_EXT 0x10E5
#endif

#ifndef CL_UNSIGNED_INT10X6_EXT  // cl_ext_image_unsigned_10x6_12x4_14x2
#define CL_UNSIGNED_INT10X6_EXT 0x10E6
#define CL_UNSIGNED_INT12X4_EXT 0x10E7
#define CL_UNSIGNED_INT14X2_EXT 0x10E8
#define CL_UNORM_INT10X6_EXT 0x10E1
#define CL_UNORM_INT12X4_EXT 0x10E9
#define CL_UNORM_INT14X2_EXT 0x10EA
#endif
