#include "compiler/frontend/opencl_c.h"

#include <deque>

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

#include "compiler/frontend/clang.h"
#include "compiler/frontend/embedded_headers.h"
#include "compiler/frontend/opaque_types.h"
#include "compiler/frontend/source_files.h"
#include "compiler/portable/limits.h"

namespace weft::compiler {
namespace {

using Arguments = std::vector<std::string>;

constexpr char sourceName[] = "<source>";
constexpr char compilerFolder[] = "<weft>/";

/// A header in this folder declares builtins that Clang does not know, and is named after how their names begin.
/// Only the programs that use them pay for parsing it.
constexpr llvm::StringRef onDemandFolder = "on_demand/";

constexpr const char* fixedArguments[] = {
    "-triple=spir64-unknown-unknown",
    "-fdeclare-opencl-builtins",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    // No pass runs. At this level Clang emits the bodies of inline functions, and marks nothing as not to be optimized.
    "-O2",
    // Their clean-up blocks tangle every loop that has a `break`.
    "-disable-lifetime-markers",
    "-ffp-contract=on",
    "-ferror-limit",
    "20",
    "-Wno-unknown-warning-option",
    // Other drivers take these, so applications have them.
    "-Wno-error=incompatible-pointer-types",
    "-Wno-unknown-attributes",
};

void addLanguage(const Language& language, const Standard& standard, Arguments& arguments) {
  arguments.push_back(standard.cxx ? "-xclcpp" : "-xcl");
  arguments.push_back(("-cl-std=" + standard.clangName).str());
  arguments.push_back("-D__OPENCL_VERSION__=" + std::to_string(language.openclVersion));
  if (language.openclVersion >= 310) arguments.push_back("-DCL_VERSION_3_1=310");
  if (standard.version == 310) llvm::append_values(arguments, "-U__OPENCL_C_VERSION__", "-D__OPENCL_C_VERSION__=310");

  // Clang defines a macro only for the names that it knows, and only from the version that it expects them in.
  std::string enabled = language.features.empty() ? "-cl-ext=+all" : "-cl-ext=-all";
  for (const std::string& feature : language.features) {
    enabled += ",+" + feature;
    if (standard.version >= 200 || !feature.starts_with("__opencl_c_")) arguments.push_back("-D" + feature);
  }
  arguments.push_back(enabled);
  if (language.features.empty() || llvm::is_contained(language.features, "__opencl_c_images"))
    arguments.push_back("-D__IMAGE_SUPPORT__");
}

/// Clang hears only the macros of the math options. What they allow is done in portable/relax_math.h.
void addOptions(const BuildOptions& options, Arguments& arguments) {
  if (options.fastRelaxedMath) arguments.push_back("-D__FAST_RELAXED_MATH__");
  if (options.fastRelaxedMath || options.finiteMath)
    llvm::append_values(arguments, "-U__FINITE_MATH_ONLY__", "-D__FINITE_MATH_ONLY__");
  if (options.singlePrecisionConstants) arguments.push_back("-cl-single-precision-constant");
  if (options.argumentInfo) arguments.push_back("-cl-kernel-arg-info");
  if (options.uniformGroups) arguments.push_back("-cl-uniform-work-group-size");
  // Kernels commonly reinterpret memory through pointer casts.
  if (!options.strictAliasing) arguments.push_back("-relaxed-aliasing");
  if (options.debugLines)
    llvm::append_values(arguments, "-debug-info-kind=line-tables-only", "-fdebug-compilation-dir=.");
  llvm::append_range(arguments, options.clangFlags);
}

/// Embedded headers come first, then the folders of -I, then the application's working directory.
void addIncludeFolders(const BuildOptions& options, const std::string& workingDirectory, Arguments& arguments) {
  arguments.push_back("-I.");
  for (const std::string& folder : options.includeFolders)
    if (llvm::sys::path::is_absolute(folder))
      arguments.push_back("-I" + folder);
    else if (!workingDirectory.empty())
      arguments.push_back(llvm::join_items("", "-I", workingDirectory, "/", folder));
  if (!workingDirectory.empty()) arguments.push_back("-I" + workingDirectory);
}

void includeCompilerHeader(const llvm::Twine& name, Arguments& arguments) {
  llvm::append_values(arguments, "-include", (compilerFolder + name).str());
}

void includeOnDemand(llvm::StringRef prefix, ClangJob& job) {
  includeCompilerHeader(onDemandFolder + prefix + ".h", job.arguments);
  llvm::erase(job.watchedPrefixes, prefix);
}

void addCompilerHeaders(llvm::StringRef source, ClangJob& job) {
  includeCompilerHeader("prelude.h", job.arguments);
  for (auto [name, text] : compilerHeaders()) {
    job.files->addInMemory((compilerFolder + name).str(), text);
    if (!name.consume_front(onDemandFolder) || !name.consume_back(".h")) continue;
    job.watchedPrefixes.push_back(name);
    if (source.contains(name)) includeOnDemand(name, job);
  }
}

/// A name that comes from a header or from pasted tokens shows only when the first attempt has failed on it.
ClangResult runWithNeededHeaders(ClangJob& job, llvm::LLVMContext& context) {
  for (;;) {
    ClangResult result = runClang(job, context);
    if (result.seenPrefixes.empty()) return result;
    for (llvm::StringRef prefix : result.seenPrefixes) includeOnDemand(prefix, job);
  }
}

/// In C99 a function that is only `inline` needs a definition in some other unit. Programs expect this one to do.
void keepInlineDefinitions(llvm::Module& module) {
  for (llvm::Function& function : module)
    if (function.hasAvailableExternallyLinkage()) function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

}  // namespace

std::unique_ptr<llvm::Module> compileSource(const SourceRequest& request, const BuildOptions& options,
                                            llvm::LLVMContext& context, BuildReply& reply) {
  std::deque<std::string> texts{cleanSourceText(request.source)};
  ClangJob job{.arguments = {std::begin(fixedArguments), std::end(fixedArguments)},
               .files = llvm::makeIntrusiveRefCnt<SourceFiles>(),
               .extensions = request.language.features};
  job.files->addInMemory(sourceName, texts.front());
  for (const EmbeddedHeader& header : request.headers)
    job.files->addInMemory(header.name, texts.emplace_back(cleanSourceText(header.source)));
  if (job.files->bytesRead() > maxSourceBytes) {
    reply.log = "error: the source is longer than " + std::to_string(maxSourceBytes) + " bytes\n";
    return nullptr;
  }

  addLanguage(request.language, options.standard, job.arguments);
  addOptions(options, job.arguments);
  addIncludeFolders(options, request.workingDirectory, job.arguments);
  addCompilerHeaders(texts.front(), job);
  job.arguments.push_back(sourceName);

  ClangResult result = runWithNeededHeaders(job, context);
  reply.log = std::move(result.log);
  reply.dependencies = job.files->dependencies(request.workingDirectory);
  reply.dependencies.usesWorkingDirectory |= request.workingDirectory.empty();
  reply.dependencies.repeatable = !result.readsClock;
  if (result.module) {
    lowerOpaqueTypes(*result.module);
    keepInlineDefinitions(*result.module);
    // Without the names of their types, the driver says that it has no information on the arguments.
    if (!options.argumentInfo)
      for (llvm::Function& function : *result.module) function.setMetadata("kernel_arg_type", nullptr);
  }
  return std::move(result.module);
}

}  // namespace weft::compiler
