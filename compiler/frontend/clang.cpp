#include "compiler/frontend/clang.h"

#include <clang/Basic/DiagnosticParse.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <llvm/IR/Module.h>

#include "compiler/frontend/builtin_lookup.h"
#include "compiler/frontend/clang_repairs.h"
#include "compiler/frontend/embed_source.h"
#include "compiler/frontend/fix_up_applier.h"
#include "compiler/frontend/fix_up_finder.h"
#include "compiler/frontend/macro_watcher.h"
#include "compiler/frontend/source_files.h"
#include "compiler/portable/limits.h"

namespace weft::compiler {
namespace {

/// Clang limits its errors, but not its warnings.
class LogPrinter final : public clang::TextDiagnosticPrinter {
 public:
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (level == clang::DiagnosticsEngine::Error && onError) onError(diagnostic);
    if (level != clang::DiagnosticsEngine::Note)
      muted = level < clang::DiagnosticsEngine::Error && getNumWarnings() >= maxWarnings;
    if (!muted) TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
  }

  std::function<void(const clang::Diagnostic&)> onError;

 private:
  bool muted = false;
};

/// Clang calls an extension unsupported in the versions before the one that it expects it in.
class PragmaSilencer final : public clang::PPCallbacks {
 public:
  PragmaSilencer(const ClangJob& job, clang::DiagnosticsEngine& diagnostics) : job(job), diagnostics(diagnostics) {}

  void PragmaOpenCLExtension(clang::SourceLocation nameLocation, const clang::IdentifierInfo* name,
                             clang::SourceLocation stateLocation, unsigned) override {
    if (!llvm::is_contained(job.extensions, name->getName())) return;
    diagnostics.pushMappings(nameLocation);
    diagnostics.setSeverity(clang::diag::warn_pragma_unsupported_extension, clang::diag::Severity::Ignored,
                            nameLocation);
    diagnostics.popMappings(stateLocation);
  }

 private:
  const ClangJob& job;
  clang::DiagnosticsEngine& diagnostics;
};

/// Before OpenCL C 1.2 a literal is a double only under Khronos's pragma, for which other vendors have their own.
class DoublePragmas final : public clang::PPCallbacks {
 public:
  explicit DoublePragmas(clang::CompilerInstance& clang) : clang(clang) {}

  void PragmaOpenCLExtension(clang::SourceLocation, const clang::IdentifierInfo* name, clang::SourceLocation,
                             unsigned state) override {
    constexpr unsigned enabled = 1;
    if (state == enabled && (name->isStr("cl_amd_fp64") || name->isStr("cl_APPLE_fp64_basic_ops")))
      clang.getSema().getOpenCLOptions().enable("cl_khr_fp64");
  }

 private:
  clang::CompilerInstance& clang;
};

/// Sees the tokens before the parser does, and the declarations before the code generator does.
class Adjuster final : public clang::SemaConsumer {
 public:
  Adjuster(clang::CompilerInstance& clang, const ClangJob& job, ClangResult& result)
      : clang(clang), job(job), result(result) {}

  void InitializeSema(clang::Sema& sema) override {
    for (const std::string& extension : job.extensions) sema.getOpenCLOptions().acceptsPragma(extension);
    builtins = llvm::makeIntrusiveRefCnt<BuiltinLookup>(sema, clang.getLangOpts());
    sema.addExternalSource(builtins);
    if (clang.getLangOpts().CPlusPlus) return;
    if (job.isVersion1)
      for (const char* word : {"generic", "pipe"}) sema.PP.getIdentifierInfo(word)->revertTokenIDToIdentifier();
    applier.emplace(sema, *builtins, job.fixUps);
    finder.emplace(sema.PP, *builtins, result.fixUps);
  }

  /// This is the only call that comes between a function's declarator and its body.
  bool shouldSkipFunctionBody(clang::Decl* function) override {
    builtins->adopt(*function);
    return false;
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (clang::Decl* declaration : declarations) {
      builtins->adopt(*declaration);
      repairForCodeGenerator(*declaration);
    }
    return true;
  }

  void see(clang::Token& token) {
    clang::Preprocessor& preprocessor = clang.getPreprocessor();
    // Clang counts only the tokens that go to the parser.
    if (std::exchange(lastCount, preprocessor.getTokenCount()) == preprocessor.getTokenCount() || !finder) return;
    // Weft's headers come first, and differ from one attempt to the next.
    if (programTokens == 0 && clang.getSourceManager().isInSystemHeader(token.getLocation())) return;
    if (applier->apply(token, ++programTokens))
      finder->see(token, programTokens);
    else
      preprocessor.Lex(token);
  }

  void hear(const clang::Diagnostic& error) {
    const clang::SourceManager& sources = clang.getSourceManager();
    result.errors.insert(sources.getFileLoc(error.getLocation()).printToString(sources));
    if (finder) finder->hear(error);
    // The errors that the next attempt will not have must not keep this one from finding more like them.
    clang.getDiagnostics().setErrorLimit(maxErrors + result.fixUps.size() - job.fixUps.size());
  }

 private:
  clang::CompilerInstance& clang;
  const ClangJob& job;
  ClangResult& result;
  llvm::IntrusiveRefCntPtr<BuiltinLookup> builtins;
  std::optional<FixUpApplier> applier;
  std::optional<FixUpFinder> finder;
  unsigned lastCount = 0;
  uint64_t programTokens = 0;
};

/// Clang's own action for IR would bring its pass pipelines into the program, and run one.
class EmitModule final : public clang::ASTFrontendAction {
 public:
  EmitModule(const ClangJob& job, llvm::LLVMContext& context, LogPrinter& printer, ClangResult& result)
      : job(job), context(context), printer(printer), result(result) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& clang, llvm::StringRef name) override {
    auto watcher = std::make_unique<MacroWatcher>(*job.files, result.readsClock);
    auto adjuster = std::make_unique<Adjuster>(clang, job, result);
    clang::Preprocessor& preprocessor = clang.getPreprocessor();
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher([&counter = *watcher, &adjuster = *adjuster](const clang::Token& token) {
      counter.countToken(token);
      adjuster.see(const_cast<clang::Token&>(token));  // It is the caller's variable, which Clang has just filled in.
    });
    preprocessor.addPPCallbacks(std::move(watcher));
    preprocessor.addPPCallbacks(std::make_unique<PragmaSilencer>(job, clang.getDiagnostics()));
    preprocessor.addPPCallbacks(std::make_unique<DoublePragmas>(clang));
    printer.onError = [&adjuster = *adjuster](const clang::Diagnostic& error) { adjuster.hear(error); };
    clang.getFrontendOpts().SkipFunctionBodies = true;  // So that the adjuster is asked. It skips none.
    clang.getDiagnostics().setErrorLimit(maxErrors);

    clang.getCodeGenOpts().DiscardValueNames = context.shouldDiscardValueNames();
    auto ownedGenerator = clang::CreateLLVMCodeGen(clang, name, context);
    generator = ownedGenerator.get();
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::move(adjuster));
    consumers.push_back(std::move(ownedGenerator));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void EndSourceFileAction() override {
    clang::CompilerInstance& clang = getCompilerInstance();
    printer.onError = nullptr;
    if (!clang.getDiagnostics().hasErrorOccurred()) {
      result.module = generator->ReleaseModule();
      if (result.module) embedSource(*result.module, clang.getSourceManager());
      return;
    }
    const clang::IdentifierTable& identifiers = clang.getPreprocessor().getIdentifierTable();
    for (llvm::StringRef prefix : job.watchedPrefixes)
      if (llvm::any_of(identifiers, [&](const auto& entry) { return entry.getKey().starts_with(prefix); }))
        result.seenPrefixes.push_back(prefix);
  }

  const ClangJob& job;
  llvm::LLVMContext& context;
  LogPrinter& printer;
  ClangResult& result;
  clang::CodeGenerator* generator = nullptr;
};

std::shared_ptr<clang::CompilerInvocation> parseArguments(llvm::ArrayRef<std::string> arguments,
                                                          llvm::raw_ostream& log) {
  clang::DiagnosticOptions options;
  LogPrinter printer(log, options);
  clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), options, &printer, /*ShouldOwnClient=*/false);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  const auto words = llvm::to_vector(llvm::map_range(arguments, [](const std::string& each) { return each.c_str(); }));
  return clang::CompilerInvocation::CreateFromArgs(*invocation, words, diagnostics) ? invocation : nullptr;
}

}  // namespace

ClangResult runClang(const ClangJob& job, llvm::LLVMContext& context) {
  ClangResult result{.fixUps = job.fixUps};
  llvm::raw_string_ostream log(result.log);
  if (auto invocation = parseArguments(job.arguments, log)) {
    clang::PreprocessorOptions& preprocessor = invocation->getPreprocessorOpts();
    const auto ofArguments = std::exchange(preprocessor.Macros, {});
    for (const std::string& macro : job.macros) preprocessor.addMacroDef(macro);
    llvm::append_range(preprocessor.Macros, ofArguments);
    LogPrinter printer(log, invocation->getDiagnosticOpts());
    clang::CompilerInstance clang(std::move(invocation));
    clang.setVirtualFileSystem(job.files);
    clang.createDiagnostics(&printer, /*ShouldOwnClient=*/false);
    clang.setVerboseOutputStream(log);
    EmitModule action(job, context, printer, result);
    clang.ExecuteAction(action);
  }
  return result;
}

}  // namespace weft::compiler
