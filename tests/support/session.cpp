#include "tests/support/session.h"

#include <stdexcept>

namespace weft::test {

Session::Session() {
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = Context(create(clCreateContext, nullptr, 1, &device, nullptr, nullptr));
  queue = makeQueue();
}

Queue Session::makeQueue(cl_command_queue_properties properties) const {
  return Queue(create(clCreateCommandQueue, context, device, properties));
}

Program Session::makeProgram(const std::string& source) const {
  const char* text = source.data();
  const size_t length = source.size();
  return Program(create(clCreateProgramWithSource, context, 1, &text, &length));
}

Program Session::build(const std::string& source, const std::string& options) const {
  Program program = makeProgram(source);
  const cl_int code = clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr);
  if (code != CL_SUCCESS) throw std::runtime_error(errorName(code) + "\n" + buildLog(program));
  return program;
}

std::string Session::buildLog(cl_program program) const {
  return infoString(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
}

Kernel Session::makeKernel(cl_program program, const std::string& name) {
  return Kernel(create(clCreateKernel, program, name.c_str()));
}

Kernel Session::buildKernel(const std::string& source, const std::string& options) const {
  Kernel kernel;
  check(clCreateKernelsInProgram(build(source, options), 1, kernel.out(), nullptr));
  return kernel;
}

Event Session::enqueue(cl_kernel kernel, const Range& range) const {
  const auto orNull = [](const std::vector<size_t>& sizes) { return sizes.empty() ? nullptr : sizes.data(); };
  Event event;
  check(clEnqueueNDRangeKernel(queue, kernel, range.global.size(), orNull(range.offset), range.global.data(),
                               orNull(range.local), 0, nullptr, event.out()));
  return event;
}

Memory Session::copyToDevice(const void* data, size_t size, cl_mem_flags flags) const {
  return Memory(create(clCreateBuffer, context, flags | CL_MEM_COPY_HOST_PTR, size, const_cast<void*>(data)));
}

}  // namespace weft::test
