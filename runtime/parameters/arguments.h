#pragma once

#include <cstddef>
#include <cstdint>

#include <llvm/ADT/SmallVector.h>

#include "runtime/objects/ref.h"
#include "weft/manifest.h"

namespace weft {

class Memory;

/// How the application wants a kernel's work-groups to be handed to threads.
struct Batching {
  uint32_t groups = 0;   ///< Zero leaves the size of a batch to the driver.
  int32_t modifier = 0;  ///< Is added to that size.
};

/// A kernel's arguments as the application set them. Objects are kept by their handles, and not retained.
class Arguments {
 public:
  enum class Binding : uint8_t {
    Unset,
    Bytes,    ///< A value, or the size of a local argument.
    Address,  ///< Shared virtual memory, or null.
    Handle
  };

  explicit Arguments(const KernelManifest& kernel)
      : kernel_(&kernel), block_(kernel.argumentBytes), states_(kernel.arguments.size()) {}

  const KernelManifest& kernel() const { return *kernel_; }
  /// `bytes` has the size that the manifest gives.
  void set(uint32_t index, Binding binding, const void* bytes);
  bool allSet() const;
  /// The local memory that the arguments ask for so far, without padding.
  uint64_t localBytes() const;
  void requireLocalMemoryFits(const KernelManifest& kernel) const;

  Batching batching;

 private:
  friend struct ArgumentSnapshot;

  struct State {
    Binding binding = Binding::Unset;
    uint64_t newestSerial = 0;  ///< Of the live objects when it was set.
  };

  const KernelManifest* kernel_;
  llvm::SmallVector<std::byte, 128> block_;
  llvm::SmallVector<State, 16> states_;
};

/// The arguments of one launch, as kernel code takes them. It keeps alive what they refer to.
struct ArgumentSnapshot {
  /// Throws if an argument is unset or was destroyed, or if there is not enough local memory.
  ArgumentSnapshot(const KernelManifest& kernel, const Arguments& arguments);

  llvm::SmallVector<std::byte, 128> block;
  llvm::SmallVector<Ref<Counted>, 8> objects;
  uint64_t localBytes = 0;
  uint64_t memoryBytes = 0;     ///< The size of all the memory objects and allocations that the arguments name.
  bool smallBuffers = true;     ///< As in LaunchFacts.
  bool disjointBuffers = true;  ///< As in LaunchFacts.
  bool hasAddresses = false;    ///< Some argument is shared virtual memory.

  /// What the checker needs to know of each argument. Empty if it is off.
  struct Checked {
    const Memory* memory = nullptr;
    uint64_t localBytes = 0;
  };
  std::vector<Checked> checked;

 private:
  class Resolver;
};

}  // namespace weft
