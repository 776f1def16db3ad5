// A layer for the ICD loader that sends an application's OpenCL C through Clang and the Khronos translator, so that the
// driver receives SPIR-V. SPIRV_LEVEL is Clang's optimization level.
#include <CL/cl_layer.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace {

cl_icd_dispatch layer;
const cl_icd_dispatch* next;

/// The program that was built in place of each of the application's.
std::map<cl_program, cl_program> substitutes;
std::mutex substitutesLock;

cl_program substituteFor(cl_program program) {
  const std::scoped_lock lock(substitutesLock);
  return substitutes.contains(program) ? substitutes[program] : program;
}

bool succeeds(std::vector<std::string> command) {
  std::vector<char*> words(command.size() + 1);
  for (size_t index = 0; index < command.size(); ++index) words[index] = command[index].data();
  pid_t child = 0;
  int status = 0;
  return posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

/// Where a phi names a conversion before its definition, llvm-spirv 15 puts the conversion's rounding or saturation on
/// an id that does not exist. The module then means something else than the source.
bool decoratesMissingConversion(const std::string& module) {
  constexpr uint32_t headerWords = 5, decorate = 71, saturated = 28, rounding = 39;
  constexpr uint32_t firstConversion = 109, lastConversion = 119;
  std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
  std::memcpy(words.data(), module.data(), words.size() * sizeof(uint32_t));
  std::set<uint32_t> missing;
  for (size_t at = headerWords; at + 2 < words.size(); at += words[at] >> 16) {
    const uint32_t opcode = words[at] & 0xffff;
    if (opcode == decorate && (words[at + 2] == saturated || words[at + 2] == rounding)) missing.insert(words[at + 1]);
    if (opcode >= firstConversion && opcode <= lastConversion) missing.erase(words[at + 2]);
  }
  return !missing.empty();
}

/// Empty if the producer fails.
std::string translate(const std::string& source, const std::string& options) {
  std::string folder = std::filesystem::temp_directory_path() / "through-spirv-XXXXXX";
  if (!mkdtemp(folder.data())) return {};
  std::ofstream(folder + "/k.cl") << source;
  const char* level = std::getenv("SPIRV_LEVEL");
  std::vector<std::string> clang{"clang-15",
                                 "-c",
                                 "-w",
                                 "-emit-llvm",
                                 "--target=spir64",
                                 std::string("-O") + (level ? level : "2"),
                                 "-fno-strict-aliasing",
                                 folder + "/k.cl",
                                 "-o",
                                 folder + "/k.bc"};
  std::istringstream words(options);
  clang.insert(clang.end(), std::istream_iterator<std::string>(words), {});
  std::ostringstream module;
  if (succeeds(clang) && succeeds({"llvm-spirv-15", folder + "/k.bc", "-o", folder + "/k.spv"}))
    module << std::ifstream(folder + "/k.spv", std::ios::binary).rdbuf();
  std::filesystem::remove_all(folder);
  return decoratesMissingConversion(module.str()) ? std::string() : module.str();
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void (*notify)(cl_program, void*), void* userData) {
  size_t size = 0;
  next->clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &size);
  if (size <= 1 || notify) return next->clBuildProgram(program, count, devices, options, notify, userData);
  std::string source(size - 1, '\0');
  cl_context context = nullptr;
  next->clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source.data(), nullptr);
  next->clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof context, &context, nullptr);

  const std::string module = translate(source, options ? options : "");
  if (module.empty()) return CL_COMPILER_NOT_AVAILABLE;
  cl_int status = CL_SUCCESS;
  cl_program substitute = next->clCreateProgramWithIL(context, module.data(), module.size(), &status);
  if (status != CL_SUCCESS) return status;
  {
    const std::scoped_lock lock(substitutesLock);
    substitutes[program] = substitute;
  }
  return next->clBuildProgram(substitute, count, devices, options, nullptr, nullptr);
}

cl_int release(cl_program program) {
  cl_uint references = 0;
  next->clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof references, &references, nullptr);
  const std::scoped_lock lock(substitutesLock);
  if (references == 1)
    if (const auto entry = substitutes.extract(program)) next->clReleaseProgram(entry.mapped());
  return next->clReleaseProgram(program);
}

template <auto Function>
void redirect() {
  layer.*Function = [](cl_program program, auto... rest) { return (next->*Function)(substituteFor(program), rest...); };
}

}  // namespace

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, size_t capacity, void* value, size_t* size) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (name != CL_LAYER_API_VERSION || (value && capacity < sizeof version)) return CL_INVALID_VALUE;
  if (value) std::memcpy(value, &version, sizeof version);
  if (size) *size = sizeof version;
  return CL_SUCCESS;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint, const cl_icd_dispatch* target, cl_uint* entries,
                                                  const cl_icd_dispatch** dispatch) {
  next = target;
  layer.clBuildProgram = build;
  layer.clReleaseProgram = release;
  redirect<&cl_icd_dispatch::clCreateKernel>();
  redirect<&cl_icd_dispatch::clCreateKernelsInProgram>();
  redirect<&cl_icd_dispatch::clGetProgramBuildInfo>();
  *entries = sizeof layer / sizeof(void*);
  *dispatch = &layer;
  return CL_SUCCESS;
}
