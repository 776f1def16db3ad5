#pragma once

#include "weft/opencl.h"

/// From OpenCL 3.1, which older headers lack.
extern "C" cl_int clGetKernelSuggestedLocalWorkSize(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                                    const size_t* offset, const size_t* global, size_t* local);
