#include "benchmarks/harness/device.h"

#include <algorithm>
#include <stdexcept>

#include "benchmarks/harness/kernel_files.h"

namespace bench {
namespace {

std::string_view kernelText(std::string_view name) {
  const auto files = kernelFiles();
  const auto file = std::ranges::find(files, name, &KernelFile::name);
  if (file == files.end()) throw std::invalid_argument("no kernel file " + std::string(name));
  return file->text;
}

cl_mem_flags copyFlagFor(const void* contents) { return contents ? CL_MEM_COPY_HOST_PTR : 0; }

}  // namespace

Device::Device(const Driver& driver) : driver_(driver) {
  cl_int status;
  context_.reset(clCreateContext(nullptr, 1, &driver_.device, nullptr, nullptr, &status));
  check(status);
  queue_ = createQueue();
}

OwnedQueue Device::createQueue(cl_command_queue_properties properties) const {
  const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, properties, 0};
  cl_int status;
  OwnedQueue queue(clCreateCommandQueueWithProperties(context_.get(), driver_.device, list, &status));
  check(status);
  return queue;
}

OwnedProgram Device::build(std::string_view file, const std::string& options) const {
  const std::string_view text = kernelText(file);
  const char* characters = text.data();
  const size_t length = text.size();
  cl_int status;
  OwnedProgram program(clCreateProgramWithSource(context_.get(), 1, &characters, &length, &status));
  check(status);
  status = clBuildProgram(program.get(), 1, &driver_.device, options.c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw std::runtime_error(std::string(file) + " does not build: " +
                             infoString(clGetProgramBuildInfo, program.get(), driver_.device, CL_PROGRAM_BUILD_LOG));
  }
  check(status);
  return program;
}

void Device::enqueue(const Kernel& kernel, const Grid& grid) const {
  check(clEnqueueNDRangeKernel(queue(), kernel.get(), grid.dimensions(), nullptr, grid.globalSize(), grid.localSize(),
                               0, nullptr, nullptr));
}

void Device::finish() const { check(clFinish(queue())); }

cl_mem Device::createBufferMemory(cl_mem_flags flags, size_t bytes, const void* contents) {
  cl_int status;
  const cl_mem buffer =
      clCreateBuffer(context_.get(), flags | copyFlagFor(contents), bytes, const_cast<void*>(contents), &status);
  check(status);
  return memory_.emplace_back(buffer).get();
}

cl_mem Device::createImageMemory(cl_mem_flags flags, cl_channel_type type, size_t width, size_t height,
                                 const void* contents) {
  const cl_image_format format{CL_RGBA, type};
  cl_image_desc description{};
  description.image_type = CL_MEM_OBJECT_IMAGE2D;
  description.image_width = width;
  description.image_height = height;
  cl_int status;
  const cl_mem image = clCreateImage(context_.get(), flags | copyFlagFor(contents), &format, &description,
                                     const_cast<void*>(contents), &status);
  check(status);
  return memory_.emplace_back(image).get();
}

void Device::readBuffer(cl_mem buffer, size_t bytes, void* contents) const {
  check(clEnqueueReadBuffer(queue(), buffer, CL_TRUE, 0, bytes, contents, 0, nullptr, nullptr));
}

void Device::readImage(cl_mem image, size_t width, size_t height, void* contents) const {
  const size_t origin[] = {0, 0, 0};
  const size_t region[] = {width, height, 1};
  check(clEnqueueReadImage(queue(), image, CL_TRUE, origin, region, 0, 0, contents, 0, nullptr, nullptr));
}

}  // namespace bench
