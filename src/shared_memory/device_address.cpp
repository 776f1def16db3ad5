// cl_ext_buffer_device_address. A buffer's address on the device is its address on the host.
#include "src/shared_memory/entry_points.h"

cl_int clSetKernelArgDevicePointerEXT(cl_kernel kernel, cl_uint index, cl_mem_device_address_ext address) {
  const cl_int code = clSetKernelArgSVMPointer(kernel, index, reinterpret_cast<const void*>(address));
  // This extension blames the index for an argument that is no pointer.
  return code == CL_INVALID_ARG_VALUE ? CL_INVALID_ARG_INDEX : code;
}
