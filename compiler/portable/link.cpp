#include "compiler/portable/link.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Linker/Linker.h>

#include "compiler/portable/portable_target.h"

namespace weft::compiler {
namespace {

/// The linker gives its reasons to the context, which by default prints them and exits.
struct ErrorCollector final : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo& diagnostic) override {
    llvm::raw_string_ostream stream(text);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    if (diagnostic.getSeverity() == llvm::DS_Error) diagnostic.print(printer);
    return true;
  }

  std::string text;
};

/// LLVM's linker leaves out a definition that may be repeated until something uses it, but a later unit may.
void keepSharedDefinitions(llvm::Module& module) {
  for (llvm::GlobalObject& global : module.global_objects())
    if (global.hasLinkOnceODRLinkage()) global.setLinkage(llvm::GlobalValue::WeakODRLinkage);
}

/// A SPIR-V module cannot tell whether the function that it imports is a kernel.
void callBodiesOfKernels(llvm::Module& module) {
  for (llvm::Function& kernel : module)
    if (llvm::Function* body = module.getFunction((kernelBodyPrefix + kernel.getName()).str()))
      kernel.replaceUsesWithIf(body, [](llvm::Use& use) { return llvm::isa<llvm::CallBase>(use.getUser()); });
}

}  // namespace

llvm::Expected<std::unique_ptr<llvm::Module>> linkModules(llvm::ArrayRef<std::string> bitcodes,
                                                          llvm::LLVMContext& context) {
  auto collector = std::make_unique<ErrorCollector>();
  const std::string& errors = collector->text;
  context.setDiagnosticHandler(std::move(collector));

  auto linked = std::make_unique<llvm::Module>("program", context);
  llvm::Linker linker(*linked);
  for (const std::string& bitcode : bitcodes) {
    auto module = llvm::parseBitcodeFile({bitcode, "program"}, context);
    if (!module) return module.takeError();
    keepSharedDefinitions(**module);
    if (linker.linkInModule(std::move(*module))) return llvm::createStringError(errors);
  }
  callBodiesOfKernels(*linked);
  return linked;
}

}  // namespace weft::compiler
