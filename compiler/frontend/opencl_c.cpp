#include "compiler/frontend/opencl_c.h"

#include <algorithm>
#include <deque>

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/frontend/clang.h"
#include "compiler/frontend/embedded_headers.h"
#include "compiler/frontend/opaque_types.h"
#include "compiler/frontend/source_files.h"
#include "compiler/frontend/vendor_headers.h"
#include "compiler/ir/source_lines.h"
#include "compiler/portable/limits.h"
#include "compiler/portable/reach.h"

namespace weft::compiler {
namespace {

using Arguments = std::vector<std::string>;

/// A header in this folder declares builtins that Clang does not know, and is named after how their names begin.
/// Only the programs that use them pay for parsing it.
constexpr llvm::StringRef onDemandFolder = "on_demand/";
constexpr llvm::StringRef vendorFolder = "vendors/";

constexpr const char* fixedArguments[] = {
    "-triple=spir64-unknown-unknown",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    // No pass runs. At this level Clang emits the bodies of inline functions, and marks nothing as not to be optimized.
    "-O2",
    // Their clean-up blocks tangle every loop that has a `break`.
    "-disable-lifetime-markers",
    "-cl-kernel-arg-info",  // An argument can be set by its name under any options.
    "-ffp-contract=on",
    "-fno-strict-float-cast-overflow",  // For restoreCasts.
    "-Wno-unknown-warning-option",
    // Other drivers take these, so applications have them.
    "-Wno-error=incompatible-pointer-types",
    "-Wno-unknown-attributes",
};

/// Compilers took these with a warning until a few years ago, and those of most GPUs still do.
constexpr const char* olderWarnings[] = {"-Wno-error=implicit-int", "-Wno-error=int-conversion",
                                         "-Wno-error=parentheses", "-Wno-error=return-mismatch"};

/// Each attempt fixes all that it finds, but one error can hide another.
constexpr unsigned maxAttempts = 8;

/// Whether the macro is defined before OpenCL C 2.0. That of an extension is only if the extension's functions are
/// there, and those of its features must then be too.
bool existsInVersion1(llvm::StringRef feature) {
  if (!feature.consume_front("__opencl_c_"))
    return feature != "cl_ext_float_atomics" && feature != "cl_khr_device_enqueue_local_arg_types";
  return feature.starts_with("integer_dot_product_") || feature.starts_with("kernel_clock_") ||
         feature.starts_with("ext_image_");
}

void addLanguage(const Language& language, const Standard& standard, ClangJob& job) {
  Arguments& arguments = job.arguments;
  arguments.push_back(standard.cxx ? "-xclcpp" : "-xcl");
  arguments.push_back(("-cl-std=" + standard.clangName).str());
  arguments.push_back("-D__OPENCL_VERSION__=" + std::to_string(language.openclVersion));
  if (language.openclVersion >= 310) arguments.push_back("-DCL_VERSION_3_1=310");
  if (standard.version == 310) llvm::append_values(arguments, "-U__OPENCL_C_VERSION__", "-D__OPENCL_C_VERSION__=310");

  // Clang defines a macro only for the names that it knows, and only from the version that it expects them in.
  std::string enabled = language.features.empty() ? "-cl-ext=+all" : "-cl-ext=-all";
  for (const std::string& feature : language.features) {
    enabled += ",+" + feature;
    if (standard.version >= 200 || existsInVersion1(feature)) job.macros.push_back(feature);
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
  if (options.needsUniformGroups()) arguments.push_back("-cl-uniform-work-group-size");
  // Kernels commonly reinterpret memory through pointer casts.
  if (!options.strictAliasing) arguments.push_back("-relaxed-aliasing");
  if (options.debugLines)
    llvm::append_values(arguments, "-debug-info-kind=standalone", "-fdebug-compilation-dir=.", "-main-file-name",
                        unnamedSource);
  if (!llvm::is_contained(options.clangFlags, "-Werror")) llvm::append_range(arguments, olderWarnings);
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

/// Returns whether any of them is new.
bool includeVendorHeaders(llvm::ArrayRef<llvm::StringRef> extensions, ClangJob& job) {
  const size_t before = job.arguments.size();
  for (llvm::StringRef extension : extensions)
    if (const std::string name = (vendorFolder + extension + ".h").str();
        !llvm::is_contained(job.arguments, (compilerFolder + llvm::Twine(name)).str()))
      includeCompilerHeader(name, job.arguments);
  if (job.arguments.size() == before) return false;
  for (const auto& [name, text] : compilerHeaders())
    if (name.starts_with(vendorFolder)) job.files->addInMemory((compilerFolder + name).str(), text);
  return true;
}

/// `-cl-arm-svm` gives OpenCL C 1 the atomics of C11. That is OpenCL C 3.0 without its other additions.
void addLanguageWithAtomics(Language language, const Standard& standard, ClangJob& job) {
  for (const char* feature : {"__opencl_c_device_enqueue", "__opencl_c_generic_address_space", "__opencl_c_pipes",
                              "__opencl_c_program_scope_global_variables"})
    std::erase(language.features, feature);
  addLanguage(language, *findStandard("CL3.0"), job);
  job.macros.push_back("__WEFT_REQUESTED_VERSION=" + std::to_string(standard.version));
}

void addCompilerHeaders(llvm::StringRef source, ClangJob& job) {
  includeCompilerHeader("prelude.h", job.arguments);
  for (auto [name, text] : compilerHeaders()) {
    if (name.starts_with(vendorFolder)) continue;
    job.files->addInMemory((compilerFolder + name).str(), text);
    if (!name.consume_front(onDemandFolder) || !name.consume_back(".h")) continue;
    job.watchedPrefixes.push_back(name);
    if (source.contains(name)) includeOnDemand(name, job);
  }
  includeVendorHeaders(vendorHeadersNamedIn(source), job);
}

/// A name that comes from a header or from pasted tokens shows only when the first attempt has failed on it.
ClangResult runWithNeededHeaders(ClangJob& job, llvm::LLVMContext& context) {
  for (;;) {
    ClangResult result = runClang(job, context);
    const bool lacked = !result.module && includeVendorHeaders(vendorHeadersMissedIn(result.log), job);
    if (!lacked && result.seenPrefixes.empty()) return result;
    for (llvm::StringRef prefix : result.seenPrefixes) includeOnDemand(prefix, job);
  }
}

/// The log is that of the first attempt with the fewest errors, so a fix-up that does not help leaves no trace.
ClangResult runWithFixUps(ClangJob& job, llvm::LLVMContext& context) {
  ClangResult best = runWithNeededHeaders(job, context);
  FixUps found = best.fixUps;
  for (unsigned attempt = 1; attempt < maxAttempts && !best.module && found.size() != job.fixUps.size(); ++attempt) {
    job.fixUps = found;
    ClangResult result = runWithNeededHeaders(job, context);
    found = result.fixUps;
    if (result.errors.size() < best.errors.size()) best = std::move(result);
  }
  return best;
}

/// A request's source and embedded headers, as Clang is to see them.
class Unit {
 public:
  Unit(const SourceRequest& request, bool cutAtNul) : request(request) {
    const auto add = [&](llvm::StringRef name, llvm::StringRef text) {
      files->addInMemory(name, texts.emplace_back(cleanSourceText(cutAtNul ? text.split('\0').first : text)));
    };
    add(unnamedSource, request.source);
    for (const EmbeddedHeader& header : request.headers) add(header.name, header.source);
  }

  ClangResult compile(const BuildOptions& options, const Standard& standard, llvm::LLVMContext& context) const {
    ClangJob job{.arguments = {std::begin(fixedArguments), std::end(fixedArguments)},
                 .files = files,
                 .extensions = request.language.features,
                 .isVersion1 = standard.version < 200};
    const bool addsAtomics = options.armSvm && standard.version < 200;
    if (addsAtomics)
      addLanguageWithAtomics(request.language, standard, job);
    else
      addLanguage(request.language, standard, job);
    addOptions(options, job.arguments);
    addIncludeFolders(options, request.workingDirectory, job.arguments);
    addCompilerHeaders(texts.front(), job);
    if (addsAtomics) includeVendorHeaders({"cl_arm_shared_virtual_memory"}, job);
    job.arguments.push_back(unnamedSource);
    return runWithFixUps(job, context);
  }

  const llvm::IntrusiveRefCntPtr<SourceFiles> files = llvm::makeIntrusiveRefCnt<SourceFiles>();

 private:
  const SourceRequest& request;
  std::deque<std::string> texts;
};

bool hasTextAfterNul(const SourceRequest& request) {
  const auto has = [](llvm::StringRef text) { return text.rtrim('\0').contains('\0'); };
  return has(request.source) || llvm::any_of(request.headers, [&](const auto& header) { return has(header.source); });
}

/// A note for the log, if a later version of the language has only some of the errors, or none.
std::string adviseOnVersion(const Unit& unit, const BuildOptions& options, const ClangResult& failure,
                            llvm::LLVMContext& context) {
  std::vector<std::string> better;
  for (llvm::StringRef name : {"CL3.0", "CL2.0", "CL1.2"}) {
    const Standard& standard = *findStandard(name);
    if (options.standard.cxx || standard.version <= options.standard.version || failure.errors.empty()) break;
    const ClangResult trial = unit.compile(options, standard, context);
    if (trial.errors.size() >= failure.errors.size() || !std::ranges::includes(failure.errors, trial.errors)) break;
    better.insert(better.begin(), ("-cl-std=" + name).str());
  }
  if (better.empty()) return "";
  return ("note: the program is built as " + options.standard.name +
          ", but uses what came with a later version; build it with " + llvm::join(better, " or ") + "\n")
      .str();
}

/// In C99 a function that is only `inline` needs a definition in some other unit. Programs expect this one to do.
void keepInlineDefinitions(llvm::Module& module) {
  for (llvm::Function& function : module)
    if (function.hasAvailableExternallyLinkage()) function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

/// Clang would fold the cast of a constant that is out of range to poison. So it is asked for saturating conversions,
/// which it does not fold, and they become plain casts again here.
void restoreCasts(llvm::Module& module) {
  for (llvm::Function& conversion : llvm::make_early_inc_range(module)) {
    const bool isSigned = conversion.getIntrinsicID() == llvm::Intrinsic::fptosi_sat;
    if (!isSigned && conversion.getIntrinsicID() != llvm::Intrinsic::fptoui_sat) continue;
    for (llvm::User* call : llvm::make_early_inc_range(conversion.users()))
      llvm::ReplaceInstWithInst(llvm::cast<llvm::Instruction>(call),
                                llvm::CastInst::Create(isSigned ? llvm::Instruction::FPToSI : llvm::Instruction::FPToUI,
                                                       call->getOperand(0), call->getType()));
    conversion.eraseFromParent();
  }
}

}  // namespace

std::unique_ptr<llvm::Module> compileSource(const SourceRequest& request, const BuildOptions& options,
                                            llvm::LLVMContext& context, BuildReply& reply) {
  const Unit unit(request, /*cutAtNul=*/false);
  if (unit.files->bytesRead() > maxSourceBytes) {
    reply.log = "error: the source is longer than " + std::to_string(maxSourceBytes) + " bytes\n";
    return nullptr;
  }
  ClangResult result = unit.compile(options, options.standard, context);
  reply.dependencies = unit.files->dependencies(request.workingDirectory);
  if (!result.module && hasTextAfterNul(request)) {
    // What follows a NUL is either more of the program, or whatever was left in the application's buffer.
    const Unit shorter(request, /*cutAtNul=*/true);
    ClangResult cut = shorter.compile(options, options.standard, context);
    if (cut.module && (request.compileOnly || !kernelsOf(*cut.module).empty())) {
      result = std::move(cut);
      reply.dependencies = shorter.files->dependencies(request.workingDirectory);
      if (options.showsWarnings()) result.log += "warning: the source has text after a NUL, which is ignored\n";
    }
  }
  reply.log += result.log;
  if (!result.module) reply.log += adviseOnVersion(unit, options, result, context);
  reply.dependencies.usesWorkingDirectory |= request.workingDirectory.empty();
  reply.dependencies.repeatable = !result.readsClock;
  if (result.module) {
    lowerOpaqueTypes(*result.module);
    keepInlineDefinitions(*result.module);
    restoreCasts(*result.module);
    // Clang demands uniform work-groups of OpenCL C 1 whatever it is told.
    if (options.armNonUniformGroups && !options.needsUniformGroups())
      for (llvm::Function& function : *result.module) function.removeFnAttr("uniform-work-group-size");
    // Without the names of their types, the driver says that it has no information on the arguments.
    if (!options.argumentInfo)
      for (llvm::Function& function : *result.module) function.setMetadata("kernel_arg_type", nullptr);
  }
  return std::move(result.module);
}

}  // namespace weft::compiler
