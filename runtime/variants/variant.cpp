#include "runtime/variants/variant.h"

#include <llvm/Support/MathExtras.h>

#include "runtime/base/settings.h"
#include "runtime/code/perf_map.h"
#include "runtime/commands/command_trace.h"
#include "runtime/compilation/compiler.h"
#include "runtime/debugging/jit_dump.h"

namespace weft {
namespace {

// Times are integers because they are also computed on the application's threads, where floating point may trap.
constexpr uint64_t picosecondsPerNanosecond = 1000;
constexpr uint64_t guessedPicosecondsPerInstruction = 200;

}  // namespace

bool Variant::tryCompile(const CodeOrder& order, FindSymbol findSymbol) {
  try {
    CodeReply code = compileCode(order);
    if (code.object.empty()) fail(CL_OUT_OF_RESOURCES, code.log);
    code_.emplace(code.object, findSymbol, std::move(code.debug));
    if (settings().writesJitDump) addToJitDump(code_->text(), order.kernel.name, code_->debugInfo());
    if (settings().writesPerfMap) addToPerfMap(code_->text(), order.kernel.name);
    info_ = std::move(code.info);
    compileNanoseconds_ = code.compileNanoseconds;
    picosecondsPerItem_ = llvm::SaturatingMultiply(info_.estimatedCost, guessedPicosecondsPerInstruction);
    return true;
  } catch (...) {
    Error error = currentError();
    logError(order.kernel.name.c_str(), error);
    failure_ = std::move(error.reason);
    return false;
  }
}

void Variant::compile(const CodeOrder& order, FindSymbol findSymbol) noexcept {
  TraceSpan span("compiler", "get code");
  span.note("for", order.kernel.name);
  bool succeeded = tryCompile(order, findSymbol);
  // Under verification, a second try would hide a fault of the compiler.
  if (!succeeded && !speculative_ && !settings().verifiesIr)
    succeeded =
        tryCompile({order.bitcode, order.bitcodeDigest, order.kernel, {}, order.mode, /*scalar=*/true}, findSymbol);
  ready_.store(succeeded, std::memory_order_release);
  if (compiled_->trace) compiled_->trace->ended = TracePoint::here();
  span.end();  // Now, so that it is in the file when the commands that wait for it are.
  compiled_->settle(CL_COMPLETE);
}

bool Variant::isReadyFor(Execution& execution) const {
  if (isReady()) return true;
  if (!hasFailed()) {
    execution.retryAfter = compiled_;
    return false;
  }
  fail(CL_OUT_OF_RESOURCES, "the kernel could not be compiled: " + failure_);
}

uint64_t Variant::predictNanoseconds(uint64_t items) const {
  return llvm::SaturatingMultiply(items, picosecondsPerItem_.load(std::memory_order_relaxed)) /
         picosecondsPerNanosecond;
}

void Variant::recordTime(uint64_t items, uint64_t nanoseconds) {
  const uint64_t latest = nanoseconds * picosecondsPerNanosecond / items + 1;
  const uint64_t before = picosecondsPerItem_.load(std::memory_order_relaxed);
  // One run may have been slowed by page faults or another process, so the estimate falls faster than it rises.
  picosecondsPerItem_.store(wasTimed() && latest > before ? before + (latest - before) / 4 : latest,
                            std::memory_order_relaxed);
  timed_.store(true, std::memory_order_relaxed);
}

uint64_t Variant::accumulateTime(uint64_t kind, uint64_t nanoseconds) {
  Account& account = accounts_[kind % accounts_.size()];
  if (account.kind.load(std::memory_order_relaxed) == kind)
    nanoseconds += account.nanoseconds.load(std::memory_order_relaxed);
  account.kind.store(kind, std::memory_order_relaxed);
  account.nanoseconds.store(nanoseconds >= compileNanoseconds_ ? 0 : nanoseconds, std::memory_order_relaxed);
  return nanoseconds;
}

}  // namespace weft
