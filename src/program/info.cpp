#include <algorithm>

#include "runtime/program/program.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/entry/reply.h"

namespace weft {
namespace {

using Origin = Program::Origin;

/// Empty if there is none.
std::string binaryFor(const Program& program, const Device& device) {
  if (const auto module = program.buildFor(device).module) return writeProgramBinary(*module);
  return program.origin() == Origin::Spir ? program.text() : "";
}

std::vector<size_t> binarySizes(const Program& program) {
  std::vector<size_t> sizes;
  for (const Ref<Device>& device : program.devices()) sizes.push_back(binaryFor(program, *device).size());
  return sizes;
}

/// The answer is not the list of pointers, which the application supplies, but what they point to.
void putBinaries(const Program& program, Reply reply) {
  const size_t listBytes = program.devices().size() * sizeof(char*);
  require(!reply.value || reply.capacity >= listBytes, CL_INVALID_VALUE, "param_value is too small");
  if (reply.size) *reply.size = listBytes;
  if (!reply.value) return;
  for (size_t index = 0; index < program.devices().size(); ++index)
    if (char* target = static_cast<char**>(reply.value)[index])
      std::ranges::copy(binaryFor(program, *program.devices()[index]), target);
}

std::string sourceOf(const Program& program) {
  std::string source = program.origin() == Origin::Source ? program.text() : "";
  std::erase(source, '\0');
  return source;
}

std::span<const char> ilOf(const Program& program) {
  return std::span(program.text()).first(program.origin() == Origin::Il ? program.text().size() : 0);
}

Ref<Executable> anyExecutable(const Program& program) {
  const std::vector<Ref<Executable>> executables = program.executables();
  return *std::ranges::find_if(executables, &Ref<Executable>::get);
}

std::string kernelNames(const Executable& executable) {
  std::string names;
  for (const KernelCode* kernel : executable.publicKernels())
    names += (names.empty() ? "" : ";") + kernel->manifest().name;
  return names;
}

std::vector<cl_device_id> deviceHandles(const Program& program) {
  std::vector<cl_device_id> handles(program.devices().size());
  std::ranges::transform(program.devices(), handles.begin(), &Ref<Device>::get);
  return handles;
}

void describe(Program& program, cl_program_info name, Reply reply) {
  // clang-format off
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return reply.put<cl_uint>(program.count());
    case CL_PROGRAM_CONTEXT:         return reply.put<cl_context>(&program.context());
    case CL_PROGRAM_NUM_DEVICES:     return reply.put<cl_uint>(program.devices().size());
    case CL_PROGRAM_DEVICES:         return reply.putAll<cl_device_id>(deviceHandles(program));
    case CL_PROGRAM_SOURCE:          return reply.putString(sourceOf(program));
    case CL_PROGRAM_IL:              return reply.putAll<char>(ilOf(program));
    case CL_PROGRAM_BINARY_SIZES:    return reply.putAll<size_t>(binarySizes(program));
    case CL_PROGRAM_BINARIES:        return putBinaries(program, reply);
    case CL_PROGRAM_NUM_KERNELS:     return reply.put<size_t>(anyExecutable(program)->publicKernels().size());
    case CL_PROGRAM_KERNEL_NAMES:    return reply.putString(kernelNames(*anyExecutable(program)));
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      anyExecutable(program);
      return reply.put<cl_bool>(CL_FALSE);
    default:                         if (!callHook(hooks().programQueries, name, program, reply)) failUnknownQuery(name);
  }
  // clang-format on
}

cl_program_binary_type binaryType(const Program& program, const Program::Build& build) {
  if (build.module) return static_cast<cl_program_binary_type>(build.module->kind);
  return program.origin() == Origin::Spir ? CL_PROGRAM_BINARY_TYPE_INTERMEDIATE : CL_PROGRAM_BINARY_TYPE_NONE;
}

void describeBuild(const Program& program, const Program::Build& build, cl_program_build_info name, Reply reply) {
  // clang-format off
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS:  return reply.put<cl_build_status>(build.status);
    case CL_PROGRAM_BUILD_OPTIONS: return reply.putString(build.options);
    case CL_PROGRAM_BUILD_LOG:     return reply.putString(build.log);
    case CL_PROGRAM_BINARY_TYPE:   return reply.put<cl_program_binary_type>(binaryType(program, build));
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return reply.put<size_t>(build.module ? build.module->manifest.variableBytes : 0);
    default:                       failUnknownQuery(name);
  }
  // clang-format on
}

}  // namespace
}  // namespace weft

using namespace weft;

cl_int clGetProgramInfo(cl_program handle, cl_program_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] { describe(checked<Program>(handle), name, {capacity, value, size}); });
}

cl_int clGetProgramBuildInfo(cl_program handle, cl_device_id deviceHandle, cl_program_build_info name, size_t capacity,
                             void* value, size_t* size) {
  return guarded([&] {
    const auto& program = checked<Program>(handle);
    const auto& device = checked<Device>(deviceHandle);
    require(program.has(device), CL_INVALID_DEVICE, "the device does not belong to the program");
    describeBuild(program, program.buildFor(device), name, {capacity, value, size});
  });
}
