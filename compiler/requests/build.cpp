#include "compiler/requests/build.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Verifier.h>

#include "compiler/frontend/opencl_c.h"
#include "compiler/frontend/spir.h"
#include "compiler/ir/source_lines.h"
#include "compiler/portable/check_program.h"
#include "compiler/portable/describe.h"
#include "compiler/portable/library_calls.h"
#include "compiler/portable/link.h"
#include "compiler/portable/reach.h"
#include "compiler/portable/recursion.h"
#include "compiler/portable/relax_math.h"
#include "compiler/services/services.h"
#include "compiler/spirv/read_spirv.h"

namespace weft::compiler {
namespace {

BuildReply refuse(BuildStatus status, llvm::Error errors, BuildReply reply = {}) {
  reply.status = status;
  llvm::handleAllErrors(std::move(errors),
                        [&](const llvm::ErrorInfoBase& error) { reply.log += "error: " + error.message() + "\n"; });
  return reply;
}

llvm::Error verify(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (!llvm::verifyModule(module, &stream)) return llvm::Error::success();
  return llvm::createStringError("the module is not valid: " + problems);
}

/// The module flag of a unit whose code may count on uniform work-groups. Linking keeps it.
constexpr char uniformGroupsFlag[] = "weft-uniform-groups";

/// What is done to each unit under its own options, whichever front end it came from.
void applyOptions(llvm::Module& module, const BuildOptions& options) {
  if (options.uniformGroups) module.setModuleFlag(llvm::Module::Max, uniformGroupsFlag, 1);
  if (options.forDebugger) module.setModuleFlag(llvm::Module::Max, debuggerFlag, 1);
  if (options.relaxesMath()) relaxMath(module);
  contractMultiplyAdds(module, /*everywhere=*/options.relaxesMath() || options.madEnable);
  for (llvm::Function& function : module) {
    if (function.getCallingConv() != llvm::CallingConv::SPIR_KERNEL) continue;
    if (options.disableOptimization) function.addFnAttr(unoptimizedAttribute);
    if (options.flushDenormals) function.addFnAttr(flushingAttribute);
  }
}

llvm::Error makeExecutable(llvm::Module& module, BuildReply& reply, bool showsWarnings) {
  Manifest& manifest = reply.module.manifest;
  resolveLibraryCalls(module);
  manifest.variableBytes = prepareProgramVariables(module);
  const std::vector<const llvm::Function*> loops = turnRecursionIntoLoops(module);
  if (llvm::Error error = checkProgram(module)) return error;
  if (showsWarnings)
    for (const llvm::Function* function : loops)
      reply.log += "warning: function " + quotedName(*function) +
                   " is recursive, which OpenCL does not allow; it is run as a loop\n";
  return describeKernels(kernelsOf(module)).moveInto(manifest.kernels);
}

BuildReply finish(llvm::Module& module, ModuleKind kind, const BuildSession& session, BuildReply reply,
                  bool showsWarnings = true) {
  llvm::Error error =
      kind == ModuleKind::Executable ? makeExecutable(module, reply, showsWarnings) : llvm::Error::success();
  if (!error && session.verify) error = verify(module);
  if (error) return refuse(BuildStatus::Failure, std::move(error), std::move(reply));
  reply.status = BuildStatus::Success;
  reply.module.kind = kind;
  llvm::raw_string_ostream stream(reply.module.bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return reply;
}

ModuleKind kindFor(bool compileOnly) { return compileOnly ? ModuleKind::Object : ModuleKind::Executable; }

}  // namespace

BuildReply build(const SourceRequest& request, const BuildSession& session) {
  auto options = parseBuildOptions(request.options);
  if (!options) return refuse(BuildStatus::InvalidOptions, options.takeError());
  if (options->standard.version > request.language.openclVersion)
    return refuse(BuildStatus::Failure,
                  llvm::createStringError("the device does not support " + options->standard.name));

  BuildReply reply{.log = options->log};
  const auto module = compileSource(request, *options, session.context, reply);
  if (!module) return reply;
  options->uniformGroups = options->needsUniformGroups();
  applyOptions(*module, *options);
  return finish(*module, kindFor(request.compileOnly), session, std::move(reply), options->showsWarnings());
}

BuildReply build(const IlRequest& request, const BuildSession& session) {
  auto options = parseBuildOptions(request.options);
  if (!options) return refuse(BuildStatus::InvalidOptions, options.takeError());
  const bool isSpir = llvm::identify_magic(request.il) == llvm::file_magic::bitcode;
  auto module = isSpir ? readSpir(request.il, session.context) : readSpirv(request, *options, session.context);
  if (!module) return refuse(BuildStatus::Failure, module.takeError());
  if (llvm::Error error = verify(**module)) return refuse(BuildStatus::Failure, std::move(error));
  options->uniformGroups |= isSpir;
  followFastMathFlags(**module);
  applyOptions(**module, *options);
  return finish(**module, kindFor(request.compileOnly), session, {.log = options->log}, options->showsWarnings());
}

BuildReply build(const LinkRequest& request, const BuildSession& session) {
  auto options = parseLinkOptions(request.options);
  if (!options) return refuse(BuildStatus::InvalidOptions, options.takeError());
  auto module = linkModules(request.modules, session.context);
  if (!module) return refuse(BuildStatus::Failure, module.takeError());
  if ((*module)->getModuleFlag(uniformGroupsFlag))
    for (llvm::Function& function : **module)
      if (function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL)
        function.addFnAttr("uniform-work-group-size", "true");
  return finish(**module, options->createLibrary ? ModuleKind::Library : ModuleKind::Executable, session,
                {.log = options->log});
}

}  // namespace weft::compiler
