// The functions of cl_khr_icd 2.0, which older Khronos headers lack. icd/ defines them.
#pragma once

#include "weft/opencl.h"

// It has to follow the version macros.
#include "weft/cl_extensions.h"

extern "C" {
clIcdGetFunctionAddressForPlatformKHR_t clIcdGetFunctionAddressForPlatformKHR;
clIcdSetPlatformDispatchDataKHR_t clIcdSetPlatformDispatchDataKHR;
}
