#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string>

#include "runtime/code/loaded_code.h"
#include "runtime/commands/command.h"
#include "runtime/variants/tuner.h"
#include "weft/launch_facts.h"

namespace weft {

/// A kernel's machine code for one specialization, and what has been measured of it.
class Variant {
 public:
  /// A speculative variant is made in the background, and no launch waits for it.
  Variant(Specialization specialization, bool speculative)
      : specialization_(std::move(specialization)), speculative_(speculative) {}

  const Specialization& specialization() const { return specialization_; }
  bool isSpeculative() const { return speculative_; }

  /// Blocks until the code is loaded or has failed, and then lets the commands that wait for it go on.
  void compile(const CodeOrder& order, FindSymbol findSymbol) noexcept;
  bool isReady() const { return ready_.load(std::memory_order_acquire); }
  void waitUntilCompiled() const { compiled_->wait(); }
  /// A forked child has no thread that would finish its parent's compilation.
  bool hasFailed() const { return (compiled_->ended() || generation_ != processGeneration()) && !isReady(); }
  /// Returns false, having asked for the command to be run again, if the code is still to come. Throws if it failed.
  bool isReadyFor(Execution& execution) const;

  // These need the variant to be ready.
  const LoadedCode& code() const { return *code_; }
  const CodeInfo& info() const { return info_; }
  /// The time that one thread would take for `items` work-items: measured, or else the compiler's guess.
  uint64_t predictNanoseconds(uint64_t items) const;
  bool wasTimed() const { return timed_.load(std::memory_order_relaxed); }
  void recordTime(uint64_t items, uint64_t nanoseconds);
  uint64_t compileNanoseconds() const { return compileNanoseconds_; }
  /// Adds to the time spent on launches of one kind, and returns the sum. One that reaches the time of a compilation
  /// begins anew.
  uint64_t accumulateTime(uint64_t kind, uint64_t nanoseconds);
  Tuner& tuner() { return tuner_; }

 private:
  /// Kinds of launch that share an account evict each other, and so may racing threads. That only delays a variant.
  struct Account {
    std::atomic<uint64_t> kind = 0;
    std::atomic<uint64_t> nanoseconds = 0;
  };

  bool tryCompile(const CodeOrder& order, FindSymbol findSymbol);

  const Specialization specialization_;
  const bool speculative_;
  const uint32_t generation_ = processGeneration();
  const Ref<Event> compiled_ = Event::gate();
  std::atomic<bool> ready_ = false;
  std::string failure_;
  std::optional<LoadedCode> code_;
  CodeInfo info_;
  uint64_t compileNanoseconds_ = 0;
  std::atomic<uint64_t> picosecondsPerItem_ = 0;
  std::atomic<bool> timed_ = false;
  std::array<Account, 32> accounts_;
  Tuner tuner_{*this};
};

}  // namespace weft
