// Runs code that was built with -g one group at a time, and so can say where it has failed.
#pragma once

#include <optional>
#include <string>

#include "runtime/code/fibers.h"

namespace weft {

/// Such as ", at blur.cl:12: sum += in[i];". Empty if the instruction has no line.
std::string describeLine(const LoadedCode& code, const void* instruction);

class WatchedCall {
 public:
  WatchedCall(const KernelCall& call, const Worker& worker);

  KernelStatus runGroup(uint64_t group);

  /// The work-items and the line, for the end of a message.
  std::string describePlace(const void* instruction) const;
  std::string describeDivergentBarrier() const { return describePlace(fibers_ ? fibers_->barrierAddress() : nullptr); }

 private:
  /// Closed, of local ids.
  struct IdBox {
    Size3 first, last;
  };

  Size3 groupId() const;
  volatile uint64_t& note() const { return *reinterpret_cast<uint64_t*>(worker_.scratchBegin); }
  IdBox suspects(bool hasLine) const;

  const KernelCall& call_;
  const Worker& worker_;
  std::optional<Fibers> fibers_;
  volatile uint64_t group_ = 0;
};

}  // namespace weft
