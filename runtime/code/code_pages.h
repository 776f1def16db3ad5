#pragma once

#include <llvm/ExecutionEngine/JITLink/JITLinkMemoryManager.h>
#include <llvm/Support/Memory.h>

namespace weft {

/// The memory of one linked object. LLVM's own manager has to allocate in order to free, which a destructor must not.
class CodePages final : public llvm::jitlink::JITLinkMemoryManager {
 public:
  void allocate(const llvm::jitlink::JITLinkDylib*, llvm::jitlink::LinkGraph& graph, OnAllocatedFunction next) override;
  /// The pages go with this object.
  void deallocate(std::vector<FinalizedAlloc>, OnDeallocatedFunction next) override { next(llvm::Error::success()); }

 private:
  class Writable;

  llvm::sys::OwningMemoryBlock pages_;
};

}  // namespace weft
