#include "compiler/frontend/clang.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <llvm/IR/Module.h>

#include "compiler/frontend/clang_repairs.h"
#include "compiler/frontend/source_files.h"
#include "compiler/portable/limits.h"

namespace weft::compiler {
namespace {

/// Clang limits its errors, but not its warnings.
class LogPrinter final : public clang::TextDiagnosticPrinter {
 public:
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (level != clang::DiagnosticsEngine::Note)
      muted = level < clang::DiagnosticsEngine::Error && getNumWarnings() >= maxWarnings;
    if (!muted) TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
  }

 private:
  bool muted = false;
};

class MacroWatcher final : public clang::PPCallbacks {
 public:
  MacroWatcher(const SourceFiles& files, ClangResult& result) : files(files), result(result) {}

  /// Text that is written out pays for its own tokens, so only what macros and repeated includes add is limited.
  void countToken() {
    if (++tokens > maxExpandedTokens + files.bytesRead())
      abandonRequest("macros expand to more than " + llvm::Twine(maxExpandedTokens) + " tokens");
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro, clang::SourceRange,
                    const clang::MacroArgs*) override {
    countToken();
    if (macro.getMacroInfo() && macro.getMacroInfo()->isBuiltinMacro())
      result.readsClock |=
          llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__"}, name.getIdentifierInfo()->getName());
  }

  void FileChanged(clang::SourceLocation, FileChangeReason, clang::SrcMgr::CharacteristicKind, clang::FileID) override {
    // Entering a file costs about as much as this many tokens.
    tokens += 16;
    countToken();
  }

 private:
  const SourceFiles& files;
  ClangResult& result;
  uint64_t tokens = 0;
};

/// Sees the program just before the code generator does.
class Adjuster final : public clang::SemaConsumer {
 public:
  explicit Adjuster(const ClangJob& job) : job(job) {}

  void InitializeSema(clang::Sema& sema) override {
    for (const std::string& extension : job.extensions) sema.getOpenCLOptions().acceptsPragma(extension);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (clang::Decl* declaration : declarations) repairForCodeGenerator(*declaration);
    return true;
  }

 private:
  const ClangJob& job;
};

/// Clang's own action for IR would bring its pass pipelines into the program, and run one.
class EmitModule final : public clang::ASTFrontendAction {
 public:
  EmitModule(const ClangJob& job, llvm::LLVMContext& context, ClangResult& result)
      : job(job), context(context), result(result) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& clang, llvm::StringRef name) override {
    auto watcher = std::make_unique<MacroWatcher>(*job.files, result);
    clang::Preprocessor& preprocessor = clang.getPreprocessor();
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher([&counter = *watcher](const clang::Token&) { counter.countToken(); });
    preprocessor.addPPCallbacks(std::move(watcher));

    clang.getCodeGenOpts().DiscardValueNames = context.shouldDiscardValueNames();
    auto ownedGenerator = clang::CreateLLVMCodeGen(clang, name, context);
    generator = ownedGenerator.get();
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<Adjuster>(job));
    consumers.push_back(std::move(ownedGenerator));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void EndSourceFileAction() override {
    clang::CompilerInstance& clang = getCompilerInstance();
    if (!clang.getDiagnostics().hasErrorOccurred()) {
      result.module = generator->ReleaseModule();
      return;
    }
    const clang::IdentifierTable& identifiers = clang.getPreprocessor().getIdentifierTable();
    for (llvm::StringRef prefix : job.watchedPrefixes)
      if (llvm::any_of(identifiers, [&](const auto& entry) { return entry.getKey().starts_with(prefix); }))
        result.seenPrefixes.push_back(prefix);
  }

  const ClangJob& job;
  llvm::LLVMContext& context;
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
  ClangResult result;
  llvm::raw_string_ostream log(result.log);
  if (auto invocation = parseArguments(job.arguments, log)) {
    LogPrinter printer(log, invocation->getDiagnosticOpts());
    clang::CompilerInstance clang(std::move(invocation));
    clang.setVirtualFileSystem(job.files);
    clang.createDiagnostics(&printer, /*ShouldOwnClient=*/false);
    clang.setVerboseOutputStream(log);
    EmitModule action(job, context, result);
    clang.ExecuteAction(action);
  }
  return result;
}

}  // namespace weft::compiler
