// The input is a program binary, whose size and checksum are mended first. It goes through the API for as long as the
// driver accepts it, up to a launch of no work-items: code that its manifest lies about can do anything.
#include <llvm/Support/Endian.h>
#include <llvm/Support/xxhash.h>

#include "tests/fuzz/target.h"
#include "tests/support/environment.h"
#include "tests/support/session.h"

namespace weft::test {
namespace {

const Session& session() {
  static const Session& only = (useBuiltDriverByDefault(), *new Session);
  return only;
}

/// docs/binary-format.md has the layout.
std::string mended(std::string binary) {
  constexpr size_t sizeAt = 12, checksumAt = 20, headerBytes = 28;
  if (binary.size() < headerBytes) return binary;
  const std::string_view payload = std::string_view(binary).substr(headerBytes);
  llvm::support::endian::write64le(&binary[sizeAt], payload.size());
  llvm::support::endian::write64le(&binary[checksumAt], llvm::xxh3_64bits(payload));
  return binary;
}

Program load(std::string_view binary) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const size_t size = binary.size();
  return Program(clCreateProgramWithBinary(session().context, 1, &session().device, &size, &bytes, nullptr, nullptr));
}

std::string binaryOf(cl_program program) {
  std::string binary(info<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
  char* bytes = binary.data();
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr));
  return binary;
}

void askAll(cl_uint first, cl_uint last, auto query, auto... objects) {
  std::array<char, 4096> answer;
  for (cl_uint name = first; name <= last; ++name) query(objects..., name, answer.size(), answer.data(), nullptr);
}

void setSomehow(cl_kernel kernel, cl_uint index) {
  constexpr std::array<char, 32> zeros{};
  if (clSetKernelArg(kernel, index, sizeof(void*), nullptr) == CL_SUCCESS) return;
  for (size_t size = 0; size <= zeros.size(); ++size)
    if (clSetKernelArg(kernel, index, size, zeros.data()) == CL_SUCCESS) return;
}

void use(cl_kernel kernel) {
  askAll(CL_KERNEL_FUNCTION_NAME, CL_KERNEL_ATTRIBUTES, clGetKernelInfo, kernel);
  for (cl_uint index = info<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS); index-- != 0;) {
    askAll(CL_KERNEL_ARG_ADDRESS_QUALIFIER, CL_KERNEL_ARG_NAME, clGetKernelArgInfo, kernel, index);
    setSomehow(kernel, index);
  }
  askAll(CL_KERNEL_WORK_GROUP_SIZE, CL_KERNEL_GLOBAL_WORK_SIZE, clGetKernelWorkGroupInfo, kernel, session().device);
  const size_t some = 5, none = 0;
  size_t answer[3];
  for (const cl_kernel_sub_group_info name :
       {CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
        CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, CL_KERNEL_MAX_NUM_SUB_GROUPS, CL_KERNEL_COMPILE_NUM_SUB_GROUPS})
    clGetKernelSubGroupInfo(kernel, session().device, name, sizeof some, &some, sizeof answer, answer, nullptr);
  clEnqueueNDRangeKernel(session().queue, kernel, 1, nullptr, &none, nullptr, 0, nullptr, nullptr);
}

}  // namespace

void fuzz(std::string_view input) {
  load(input);
  const Program program = load(mended(std::string(input)));
  if (!program) return;
  expect(load(binaryOf(program)), "a binary that the driver gives out can be loaded");

  // Building an object would only test LLVM's bitcode reader, in the worker.
  const auto type =
      info<cl_program_binary_type>(clGetProgramBuildInfo, program, session().device, CL_PROGRAM_BINARY_TYPE);
  if (type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE || clBuildProgram(program, 0, nullptr, "", nullptr, nullptr) != 0)
    return;
  askAll(CL_PROGRAM_NUM_KERNELS, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, clGetProgramInfo, program.get());

  std::vector<cl_kernel> kernels(info<size_t>(clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS));
  if (clCreateKernelsInProgram(program, kernels.size(), kernels.data(), nullptr) != CL_SUCCESS) return;
  for (const cl_kernel kernel : kernels) use(Kernel(kernel));
  clFinish(session().queue);
}

}  // namespace weft::test
