#include "runtime/variants/executable.h"

#include "runtime/base/limits.h"
#include "weft/service_abi.h"

namespace weft {
namespace {

bool isBlockKernel(std::string_view name) { return name.starts_with("__") && name.find("_block_invoke") != name.npos; }

}  // namespace

bool isGeneratedKernel(std::string_view name) { return name == initializerKernelName || isBlockKernel(name); }

Executable::Executable(std::shared_ptr<const PortableModule> module, CodeMode mode, FindSymbol findSymbol)
    : module_(std::move(module)), mode_(mode), findSymbol_(findSymbol) {
  for (const KernelManifest& manifest : module_->manifest.kernels) {
    KernelCode& kernel = kernels_.emplace_back(*this, manifest);
    kernelsByName_.emplace(manifest.name, &kernel);
    if (!isGeneratedKernel(manifest.name)) publicKernels_.push_back(&kernel);
    hasBlocks_ |= isBlockKernel(manifest.name);
  }
  if (const uint64_t bytes = module_->manifest.variableBytes; bytes != 0) {
    require(bytes <= limits::allocation(), CL_MEM_OBJECT_ALLOCATION_FAILURE,
            "error: the program's variables exceed the device's largest allocation\n");
    variables_ = GuardedPages(bytes);
  }
  initialized_ = !findKernel(initializerKernelName);
}

const Digest& Executable::bitcodeDigest() {
  digested_.call([this] { digest_ = digestOf(bitcode()); });
  return digest_;
}

KernelCode* Executable::findKernel(std::string_view name) const {
  const auto found = kernelsByName_.find(name);
  return found == kernelsByName_.end() ? nullptr : found->second;
}

const Variant* Executable::selectInitializer() {
  return isInitialized() ? nullptr : &findKernel(initializerKernelName)->select({.facts = {.localSize = {1, 1, 1}}});
}

void Executable::initialize(llvm::function_ref<void()> runInitializer) {
  const std::lock_guard lock(initializing_);
  if (isInitialized()) return;
  runInitializer();
  initialized_.store(true, std::memory_order_release);
}

}  // namespace weft
