#include "compiler/main/listing.h"

#include <llvm/Bitcode/BitcodeReader.h>

#include "compiler/main/command_line.h"
#include "compiler/pipeline/compile_kernel.h"

namespace weft::compiler {
namespace {

llvm::Expected<std::string> compile(const std::string& bitcode, const KernelJob& job, llvm::raw_ostream& report) {
  llvm::LLVMContext context;
  auto module = llvm::getLazyBitcodeModule({bitcode, "program"}, context);
  if (!module) return module.takeError();
  if (llvm::Error error = runStages(**module, job, {0, kernelStages().size()}, &report)) return error;
  return assemblyOf(**module, job);
}

}  // namespace

Listing listingOf(const CodeRequest& request) {
  const KernelJob job{request.kernel, request.specialization, request.target, request.mode};
  Listing listing{.flags = flagsOf(job)};
  llvm::raw_string_ostream report(listing.report);
  if (llvm::Error error = compile(request.module, job, report).moveInto(listing.assembly))
    report << "error: " << llvm::toString(std::move(error)) << '\n';
  return listing;
}

}  // namespace weft::compiler
