// Lets weftc link, for its front end, while the kernel compiler defines none of these.
#include "compiler/kernel/compile_kernel.h"
namespace weft::compiler {
static llvm::Error no() { return llvm::createStringError("the kernel compiler has no stages"); }
llvm::Expected<KernelCode> compileKernel(std::unique_ptr<llvm::Module>, const KernelJob&) { return no(); }
std::vector<llvm::StringRef> kernelStages() { return {}; }
llvm::Expected<std::string> printKernel(std::unique_ptr<llvm::Module>, const KernelJob&, llvm::StringRef,
                                        llvm::StringRef) {
  return no();
}
llvm::Expected<std::string> reportKernel(std::unique_ptr<llvm::Module>, const KernelJob&) { return no(); }
}  // namespace weft::compiler
