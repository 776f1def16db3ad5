// Setting arguments, which kernels and mutable dispatches share.
#pragma once

#include "runtime/commands/queue.h"
#include "runtime/program/kernel.h"

namespace weft {

/// As clSetKernelArg. It throws, and changes nothing, if the value does not suit the argument.
void setArgument(Arguments& arguments, const Context& context, cl_uint index, size_t size, const void* value);
/// As clSetKernelArgSVMPointer.
void setAddressArgument(Arguments& arguments, cl_uint index, const void* address);
/// As clSetKernelExecInfo. Kernels reach all memory anyway, so no list of pointers is kept.
void setExecutionInfo(Arguments& arguments, cl_kernel_exec_info name, size_t size, const void* value);

}  // namespace weft
