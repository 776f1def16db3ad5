// Shares the groups of a launch among threads, in pieces sized from the kernel's measured cost.
#pragma once

#include "runtime/device/parallel_for.h"
#include "runtime/launch/tallies.h"
#include "runtime/parameters/range.h"
#include "runtime/variants/variant.h"

namespace weft {

class CheckedLaunch;

/// About how many threads will share the launch, if it takes as long as it is expected to.
unsigned expectedThreads(const Variant& variant, uint64_t items, const Device& device);

struct GroupRunner {
  const KernelManifest& kernel;
  uint64_t localBytes;
  const Boxes& boxes;
  uint64_t items;
  Variant& variant;
  const Variant& edgeVariant;
  Tallies& tallies;
  bool zeroesLocalMemory;
  CheckedLaunch* checks;  ///< Null unless the code is checked.
  Batching batching;

  /// Returns the time that the groups took, summed over the threads.
  uint64_t runAll(Device& device) const;

 private:
  uint64_t runFromThisThread(Device& device) const;
  /// Groups are numbered through the boxes in turn.
  void run(Piece groups) const;
  uint64_t runTimed(uint64_t begin, uint64_t end) const;
  /// Runs the groups from `begin` on. `expected` is the time that they would take on one thread, if that is known.
  uint64_t share(Device& device, uint64_t begin, std::optional<uint64_t> expected) const;
  uint64_t probeThenShare(Device& device) const;
};

}  // namespace weft
