#include "compiler/main/load_program.h"

#include <filesystem>

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

#include "compiler/main/manifest_note.h"
#include "compiler/portable/describe.h"
#include "compiler/portable/reach.h"
#include "compiler/requests/build.h"
#include "weft/quoted_word.h"

namespace weft::compiler {
namespace {

BuildReply failure(const std::string& path, const std::string& reason) {
  return {.log = "error: " + path + ": " + reason + "\n"};
}

llvm::Expected<std::vector<KernelManifest>> manifestsIn(const llvm::Module& module, const CommandLine& line) {
  if (const std::optional<KernelManifest> noted = notedManifest(module)) return std::vector{*noted};
  const llvm::Function* named = module.getFunction(line.kernel);
  const std::vector<const llvm::Function*> kernels = named ? std::vector{named} : kernelsOf(module);
  // IR that was written for one of the later stages has no kernel.
  if (kernels.empty() && !line.startAt.empty()) return std::vector<KernelManifest>(1);
  return describeKernels(kernels);
}

/// Tests of single stages give IR that no front end would, so it is only described.
BuildReply takeIrAsItIs(const llvm::MemoryBuffer& text, const CommandLine& line) {
  BuildReply reply;
  llvm::raw_string_ostream log(reply.log);
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const auto module = llvm::parseAssembly(text, problem, context);
  if (!module) problem.print(nullptr, log);
  if (!module || llvm::verifyModule(*module, &log)) return reply;

  auto kernels = manifestsIn(*module, line);
  if (!kernels) return failure(text.getBufferIdentifier().str(), llvm::toString(kernels.takeError()));
  reply.status = BuildStatus::Success;
  reply.module.manifest.kernels = std::move(*kernels);
  llvm::raw_string_ostream bitcode(reply.module.bitcode);
  llvm::WriteBitcodeToFile(*module, bitcode, /*ShouldPreserveUseListOrder=*/true);
  return reply;
}

BuildReply buildInNewContext(const auto& request, const CommandLine& line) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(!line.binaryPath.empty());
  return build(request, {context, line.verify});
}

/// A report names source lines.
std::string optionsOf(const CommandLine& line) {
  return line.buildOptions + (line.report ? "-weft-source-lines " : "");
}

std::string absolutePathOf(const std::string& path) {
  llvm::SmallString<128> absolute(path);
  const std::error_code error =
      path.empty() ? llvm::sys::fs::current_path(absolute) : llvm::sys::fs::make_absolute(absolute);
  return error ? "/" + path : std::string(absolute);
}

BuildReply buildSource(const std::string& path, llvm::StringRef text, const CommandLine& line, bool compileOnly) {
  const std::string workingDirectory = absolutePathOf(line.directory);
  const std::string folder = std::filesystem::path(line.directory.empty() ? path : absolutePathOf(path)).parent_path();
  const std::string options =
      optionsOf(line) + (line.manifest ? "-cl-kernel-arg-info " : "") + "-I " + quotedWord(folder);
  BuildReply reply =
      buildInNewContext(SourceRequest{text.str(), options, workingDirectory, {}, line.language, compileOnly}, line);

  constexpr std::string_view placeholder = "<source>:";
  for (size_t at = 0; (at = reply.log.find(placeholder, at)) != std::string::npos; at += path.size())
    reply.log.replace(at, placeholder.size() - 1, path);
  return reply;
}

BuildReply loadFile(const std::string& path, const CommandLine& line, bool compileOnly) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file) return failure(path, file.getError().message());
  const llvm::StringRef bytes = (*file)->getBuffer();
  if (path.ends_with(".ll")) return takeIrAsItIs(**file, line);
  if (path.ends_with(".spv") || path.ends_with(".bc"))
    return buildInNewContext(IlRequest{bytes.str(), optionsOf(line), line.constants, line.language, compileOnly}, line);
  if (!path.ends_with(".bin")) return buildSource(path, bytes, line, compileOnly);
  auto module = readProgramBinary(bytes);
  if (!module) return failure(path, "not a program binary, or a damaged one");
  return {.status = BuildStatus::Success, .module = std::move(*module)};
}

std::optional<PortableModule> moduleOf(BuildReply reply) {
  llvm::errs() << reply.log;
  if (reply.status != BuildStatus::Success) return std::nullopt;
  return std::move(reply.module);
}

}  // namespace

std::optional<PortableModule> loadProgram(const CommandLine& line) {
  const bool alone = line.files.size() == 1;
  LinkRequest link{.options = line.compileOnly ? "-create-library" : ""};
  for (const std::string& path : line.files) {
    auto module = moduleOf(loadFile(path, line, line.compileOnly || !alone));
    if (!module || (alone && (line.compileOnly || module->kind == ModuleKind::Executable))) return module;
    link.modules.push_back(std::move(module->bitcode));
  }
  return moduleOf(buildInNewContext(link, line));
}

}  // namespace weft::compiler
