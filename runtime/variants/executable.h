#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <llvm/ADT/STLFunctionalExtras.h>

#include "runtime/base/once.h"
#include "runtime/process/guarded_pages.h"
#include "runtime/variants/kernel_code.h"
#include "weft/protocol.h"

namespace weft {

/// A built program as launches see it: its kernels' code and its variables. A rebuild makes a new one, so a launch
/// that is still queued keeps the one that it was made from.
class Executable final : public Counted {
 public:
  Executable(std::shared_ptr<const PortableModule> module, CodeMode mode, FindSymbol findSymbol);

  const std::string& bitcode() const { return module_->bitcode; }
  const Digest& bitcodeDigest();
  CodeMode mode() const { return mode_; }
  FindSymbol findSymbol() const { return findSymbol_; }

  /// The kernels that the program's author wrote.
  std::span<KernelCode* const> publicKernels() const { return publicKernels_; }
  /// Also finds those that the compiler made.
  KernelCode* findKernel(std::string_view name) const;
  /// Whether its kernels may enqueue others.
  bool hasBlocks() const { return hasBlocks_; }

  void* variables() const { return variables_.begin(); }
  bool isInitialized() const { return initialized_.load(std::memory_order_acquire); }
  /// The code for `initialize`, which starts to compile. Null if the variables have their first values.
  const Variant* selectInitializer();
  /// Calls `runInitializer`, unless a call of it has returned before.
  void initialize(llvm::function_ref<void()> runInitializer);

 private:
  std::shared_ptr<const PortableModule> module_;
  CodeMode mode_;
  FindSymbol findSymbol_;
  Once digested_;
  Digest digest_{};

  std::deque<KernelCode> kernels_;
  std::vector<KernelCode*> publicKernels_;
  std::unordered_map<std::string_view, KernelCode*> kernelsByName_;
  bool hasBlocks_ = false;

  GuardedPages variables_;  ///< Fresh pages are zero, and cost nothing until they are touched.
  std::mutex initializing_;
  std::atomic<bool> initialized_;
};

/// Whether the compiler made the kernel, to initialize variables or to run a block.
bool isGeneratedKernel(std::string_view name);

}  // namespace weft
