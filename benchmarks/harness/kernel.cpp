#include "benchmarks/harness/kernel.h"

namespace bench {

Kernel::Kernel(const OwnedProgram& program, const std::string& name) {
  cl_int status;
  kernel_.reset(clCreateKernel(program.get(), name.c_str(), &status));
  check(status);
}

void Kernel::setBytes(cl_uint index, size_t size, const void* value) const {
  check(clSetKernelArg(get(), index, size, value));
}

}  // namespace bench
