// Threads that count into one buffer fight over its cache lines. In a large launch each gets a copy of the buffer
// instead, which its kernel updates without locks, and the copies are folded into the buffer when the groups are done.
#pragma once

#include <span>

#include "runtime/memory/storage.h"
#include "runtime/parameters/arguments.h"
#include "weft/launch_facts.h"

namespace weft {

class Device;

class Tallies {
 public:
  /// Takes those of the `candidates` whose copies cost less than they save when about so many `threads` make so many
  /// `updates`.
  Tallies(const KernelManifest& kernel, const ArgumentSnapshot& arguments, std::span<const Tally> candidates,
          uint64_t updates, unsigned threads, Device& device);

  /// As Launch::ownTallies.
  uint64_t copied() const { return copied_; }
  /// For the thread in that seat of the loop. Its first call makes its copies.
  const std::byte* argumentsFor(unsigned seat) {
    return copied_ ? copyFor(seat).arguments.data() : arguments_.block.data();
  }
  void merge();

 private:
  struct Buffer {
    Tally tally;
    uint32_t slot;  ///< Its place among the arguments.
    std::span<std::byte> bytes;
  };
  struct Copy {
    std::vector<std::byte> arguments;  ///< Empty until the copy is first used.
    std::vector<Storage> buffers;
  };

  const Copy& copyFor(unsigned seat);

  const ArgumentSnapshot& arguments_;
  Device& device_;
  std::vector<Buffer> buffers_;
  std::vector<Copy> copies_;
  uint64_t copied_ = 0;
};

}  // namespace weft
