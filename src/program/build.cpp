// Building, compiling and linking.
#include "src/program/build.h"

#include <algorithm>

#include "runtime/base/cancellation.h"
#include "runtime/base/settings.h"
#include "runtime/compilation/compiler.h"
#include "runtime/compilation/dump.h"
#include "runtime/compilation/worker_pool.h"
#include "runtime/process/threads.h"
#include "runtime/program/program.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/features/features.h"
#include "src/program/checks.h"

namespace weft {

Language deviceLanguage() {
  const cl_version version = settings().openclVersion;
  return {languageMacros(), 100 * CL_VERSION_MAJOR(version) + 10 * CL_VERSION_MINOR(version)};
}

std::string withAddedOptions(const std::string& options) {
  std::string all = settings().wantsSourceLines ? "-weft-source-lines " + options : options;
  // The user's options come last, so that they override the application's.
  return settings().buildOptions.empty() ? all : all + " " + settings().buildOptions;
}

namespace {

using Devices = std::vector<Ref<Device>>;
using Origin = Program::Origin;

struct Notification {
  Notification(void(CL_CALLBACK* function)(cl_program, void*), void* data) : function(function), data(data) {
    require(function || !data, CL_INVALID_VALUE, "there is user_data but no pfn_notify");
  }
  void send(Program& program) const {
    const DeferredCancellation deferred;
    if (function) function(&program, data);
  }

  void(CL_CALLBACK* function)(cl_program, void*);
  void* data;
};

struct ErrorCodes {
  cl_int invalidOptions;
  cl_int failure;
};
constexpr ErrorCodes buildCodes{CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE};
constexpr ErrorCodes compileCodes{CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE};
constexpr ErrorCodes linkCodes{CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE};

std::string orEmpty(const char* text) { return text ? text : ""; }

/// Runs `succeed`, which ends the devices' builds, and fails them if it throws. The error's reason is the log.
Error settle(Program& program, const Devices& devices, ErrorCodes codes, auto succeed) noexcept {
  try {
    succeed();
    return {CL_SUCCESS};
  } catch (...) {
    Error error = currentError();
    program.failBuild(devices, error.reason);
    if (error.code == CL_MEM_OBJECT_ALLOCATION_FAILURE) error.code = codes.failure;
    return error;
  }
}

void answer(Program& program, const Devices& devices, Request request, ErrorCodes codes) {
  const bool hasAddedOptions = !settings().buildOptions.empty() && !std::holds_alternative<LinkRequest>(request);
  BuildReply reply = buildModule(std::move(request));
  if (reply.status != BuildStatus::Success) {
    if (hasAddedOptions) reply.log += "note: WEFT_BUILD_OPTIONS adds '" + settings().buildOptions + "'\n";
    fail(reply.status == BuildStatus::InvalidOptions ? codes.invalidOptions : codes.failure, reply.log);
  }
  program.endBuild(devices, reply.log, std::make_shared<const PortableModule>(std::move(reply.module)));
}

Error complete(Program& program, const Devices& devices, Request request, ErrorCodes codes) noexcept {
  return settle(program, devices, codes, [&] { answer(program, devices, std::move(request), codes); });
}

void conclude(Program& program, const Error& outcome, ErrorCodes codes, Notification notification) {
  if (outcome.code != codes.invalidOptions) notification.send(program);
  if (outcome.code != CL_SUCCESS) fail(outcome.code, outcome.reason);
}

/// Wrong options are an error of the call itself, so they are tried on an empty source before it returns.
bool canRunInBackground(const Request& request) {
  const auto* source = std::get_if<SourceRequest>(&request);
  if (!source) return false;
  const SourceRequest probe{
      .options = source->options, .language = source->language, .compileOnly = source->compileOnly};
  return probe.options.empty() || buildModule(probe).status != BuildStatus::InvalidOptions;
}

void translate(Program& program, const Devices& devices, const std::string& options, Request request, ErrorCodes codes,
               Notification notification) {
  const bool inBackground = notification.function && canRunInBackground(request);
  program.beginBuild(devices, options);
  if (!inBackground)
    return conclude(program, complete(program, devices, std::move(request), codes), codes, notification);
  try {
    runInBackground([owner = Ref(program), devices, request = std::move(request), codes, notification]() mutable {
      complete(*owner, devices, std::move(request), codes);
      notification.send(*owner);
    });
  } catch (...) {
    program.failBuild(devices, currentError().reason);
    throw;
  }
}

Request requestFor(const Program& program, const std::string& options, std::vector<EmbeddedHeader> headers,
                   bool compileOnly) {
  if (program.origin() == Origin::Il || program.origin() == Origin::Spir)
    return IlRequest{program.text(), withAddedOptions(options), program.specializations(), deviceLanguage(),
                     compileOnly};
  require(program.origin() == Origin::Source, CL_INVALID_OPERATION,
          "the program has no source or intermediate language");
  return SourceRequest{program.text(),     withAddedOptions(options), workingDirectory(),
                       std::move(headers), deviceLanguage(),          compileOnly};
}

/// An executable binary needs no compiler, and the options that it was built with stay in force.
void buildFromBinary(Program& program, const Devices& devices, const std::string& options, Notification notification) {
  Error outcome{CL_SUCCESS};
  for (const Ref<Device>& device : devices) {
    const Devices one = {device};
    program.beginBuild(one, options);
    Error error = settle(program, one, buildCodes, [&] {
      const std::shared_ptr<const PortableModule> module = program.buildFor(*device).module;
      if (module->kind != ModuleKind::Executable)
        return answer(program, one, LinkRequest{{module->bitcode}}, buildCodes);
      if (isDumping()) dumpBinary(*module);
      program.endBuild(one, "", module);
    });
    if (error.code != CL_SUCCESS) outcome = std::move(error);
  }
  conclude(program, outcome, buildCodes, notification);
}

std::vector<EmbeddedHeader> checkedHeaders(const Program& program, cl_uint count, const cl_program* handles,
                                           const char** names) {
  require((count == 0) == (handles == nullptr) && (count == 0) == (names == nullptr), CL_INVALID_VALUE,
          "num_input_headers disagrees with the lists of headers");
  std::vector<EmbeddedHeader> headers;
  for (cl_uint index = 0; index < count; ++index) {
    const auto& header = checked<Program>(handles[index]);
    require(&header.context() == &program.context(), CL_INVALID_CONTEXT, "a header belongs to another context");
    require(header.origin() == Origin::Source, CL_INVALID_OPERATION, "a header has no source");
    require(names[index] != nullptr, CL_INVALID_VALUE, "a header's name is null");
    headers.push_back({names[index], header.text()});
  }
  return headers;
}

/// The inputs' modules for the device: one of each input, or none at all.
std::vector<std::string> modulesToLink(const Context& context, std::span<const cl_program> inputs,
                                       const Device& device) {
  std::vector<std::string> modules;
  for (cl_program handle : inputs) {
    const auto& input = checked<Program>(handle);
    require(&input.context() == &context, CL_INVALID_CONTEXT, "an input belongs to another context");
    const Program::Build build = input.has(device) ? input.buildFor(device) : Program::Build();
    require(build.status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION, "an input is still being compiled");
    if (build.module && build.module->kind != ModuleKind::Executable) modules.push_back(build.module->bitcode);
  }
  require(modules.empty() || modules.size() == inputs.size(), CL_INVALID_OPERATION,
          "an input is neither a compiled object nor a library");
  return modules;
}

Error link(Program& program, std::span<const cl_program> inputs, const std::string& options) {
  std::optional<Error> outcome;
  for (const Ref<Device>& device : program.devices()) {
    LinkRequest request{modulesToLink(program.context(), inputs, *device), options};
    if (request.modules.empty()) continue;
    program.beginBuild({&device, 1}, options);
    Error error = complete(program, {device}, std::move(request), linkCodes);
    if (!outcome || error.code != CL_SUCCESS) outcome = std::move(error);
  }
  require(outcome.has_value(), CL_INVALID_OPERATION, "no input is a compiled object or a library");
  return std::move(*outcome);
}

}  // namespace
}  // namespace weft

using namespace weft;

cl_int clBuildProgram(cl_program handle, cl_uint deviceCount, const cl_device_id* deviceList, const char* options,
                      void(CL_CALLBACK* notify)(cl_program, void*), void* userData) {
  return guarded([&] {
    auto& program = checked<Program>(handle);
    const Notification notification(notify, userData);
    const Devices devices = checkedBuildTargets(program.devices(), deviceCount, deviceList);
    if (program.origin() == Origin::Binary) return buildFromBinary(program, devices, orEmpty(options), notification);
    translate(program, devices, orEmpty(options), requestFor(program, orEmpty(options), {}, false), buildCodes,
              notification);
  });
}

cl_int clCompileProgram(cl_program handle, cl_uint deviceCount, const cl_device_id* deviceList, const char* options,
                        cl_uint headerCount, const cl_program* headerPrograms, const char** headerNames,
                        void(CL_CALLBACK* notify)(cl_program, void*), void* userData) {
  return guarded([&] {
    auto& program = checked<Program>(handle);
    const Notification notification(notify, userData);
    const Devices devices = checkedBuildTargets(program.devices(), deviceCount, deviceList);
    std::vector<EmbeddedHeader> headers;
    if (program.origin() != Origin::Il) headers = checkedHeaders(program, headerCount, headerPrograms, headerNames);
    translate(program, devices, orEmpty(options), requestFor(program, orEmpty(options), std::move(headers), true),
              compileCodes, notification);
  });
}

cl_program clLinkProgram(cl_context handle, cl_uint deviceCount, const cl_device_id* deviceList, const char* options,
                         cl_uint inputCount, const cl_program* inputs, void(CL_CALLBACK* notify)(cl_program, void*),
                         void* userData, cl_int* errorCode) {
  cl_program linked = nullptr;
  const cl_int code = guarded([&] {
    auto& context = checkedLiveContext(handle);
    const Notification notification(notify, userData);
    require(inputCount != 0 && inputs, CL_INVALID_VALUE, "there are no input programs");
    const auto program =
        make<Program>(context, checkedBuildTargets(context.devices(), deviceCount, deviceList), Origin::Link);
    const Error outcome = link(*program, {inputs, inputCount}, orEmpty(options));
    // A failed link also returns its program, which has the log.
    if (outcome.code != CL_SUCCESS && outcome.code != linkCodes.failure) fail(outcome.code, outcome.reason);
    linked = publish(program);
    conclude(*program, outcome, linkCodes, notification);
  });
  if (errorCode) *errorCode = code;
  return linked;
}

cl_int clUnloadCompiler() {
  return guarded([] { WorkerPool::instance().stopIdleWorkers(); });
}

cl_int clUnloadPlatformCompiler(cl_platform_id handle) {
  return guarded([&] {
    require(isValid(handle), CL_INVALID_PLATFORM, "not a valid handle");
    WorkerPool::instance().stopIdleWorkers();
  });
}
