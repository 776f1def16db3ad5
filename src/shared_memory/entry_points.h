// The functions of this chapter that older Khronos headers do not declare.
#pragma once

#include "weft/opencl.h"

// It has to follow the version macros.
#include "weft/cl_extensions.h"

extern "C" {
clSetKernelArgDevicePointerEXT_t clSetKernelArgDevicePointerEXT;
clSVMAllocWithPropertiesKHR_t clSVMAllocWithPropertiesKHR;
clSVMFreeWithPropertiesKHR_t clSVMFreeWithPropertiesKHR;
clGetSVMPointerInfoKHR_t clGetSVMPointerInfoKHR;
clGetSVMSuggestedTypeIndexKHR_t clGetSVMSuggestedTypeIndexKHR;
}
