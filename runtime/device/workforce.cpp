#include "runtime/device/workforce.h"

#include <algorithm>
#include <exception>
#include <functional>
#include <utility>

#include <llvm/Support/MathExtras.h>

#include "runtime/base/clock.h"
#include "runtime/device/device.h"
#include "runtime/device/loop_shares.h"
#include "runtime/process/affinity.h"
#include "runtime/process/processor.h"
#include "runtime/process/topology.h"
#include "runtime/trace/shares.h"

namespace weft {
namespace {

/// The device's CPUs by node. It is empty if there is only one, or if the threads are better left to the system.
std::vector<std::vector<unsigned>> nodesOf(const Device& device) {
  if (!device.hasItsCpus() || !hasSeveralNodes()) return {};
  return groupByDomain(device.cpus(), CL_DEVICE_AFFINITY_DOMAIN_NUMA);
}

}  // namespace

class Workforce::Loop {
 public:
  Loop(Workforce& workforce, const LoopSize& size, PieceBody body, uint64_t threads)
      : workforce_(workforce),
        body_(body),
        mayOverrun_(size.mayOverrun),
        usefulThreads_(std::min<uint64_t>(size.usefulThreads(), workforce.threads_)),
        lineup_(workforce.crews_, workforce.nodeOfCaller(callersCpu_), threads,
                std::bind_front(&Workforce::isBusy, &workforce)),
        callable_(lineup_.helperCount()),
        shares_(size.count, size.grain, lineup_.seats(), mayGrow() ? workforce.threads_ : lineup_.seats()) {}

  uint64_t run() {
    const uint64_t nanoseconds = join(lineup_.callersSeat());
    if (firstError_) std::rethrow_exception(firstError_);
    return nanoseconds;
  }

  /// The job of the crews' threads.
  uint64_t operator()(unsigned seat) {
    if (!wantsHelp()) return 0;
    workforce_.avoid(callersCpu_);
    return join(seat);
  }

 private:
  /// What one thread has asked of other crews.
  struct Calls {
    llvm::SmallVector<CrewCalls::Call*, 4 * callsPerThread> open;
    const Lineup::Member* refused = nullptr;  ///< It had too many calls, and is asked again after each piece.
  };

  bool hasFailed() const { return hasFailed_.load(std::memory_order_relaxed); }
  bool wantsHelp() const { return !shares_.isSpent() && !hasFailed(); }
  /// Only the caller may ask.
  bool mayGrow() const { return lineup_.seats() < usefulThreads_; }

  /// Returns the time that the pieces took on this thread, and on all that it has called.
  uint64_t join(unsigned seat) noexcept {
    Calls calls;
    callCrews(calls);
    uint64_t nanoseconds = 0;
    try {
      nanoseconds = work(seat, calls);
    } catch (...) {
      // No exception may pass through TBB, which the application can have told to terminate on one, and which cannot
      // take one at exit.
      if (!hasFailed_.exchange(true)) firstError_ = std::current_exception();
    }
    const uint64_t spin = closingSpinNanoseconds(nanoseconds);
    for (CrewCalls::Call* call : calls.open) nanoseconds += call->close(spin);
    return nanoseconds;
  }

  const Lineup::Member* claimHelper() {
    for (unsigned next = called_; next < callable_;)
      if (called_.compare_exchange_weak(next, next + 1)) return &lineup_.helper(next);
    return nullptr;
  }

  void callCrews(Calls& calls) {
    const size_t most = std::min(calls.open.size() + callsPerThread, calls.open.capacity());
    while (calls.open.size() < most && wantsHelp()) {
      const Lineup::Member* helper = calls.refused ? std::exchange(calls.refused, nullptr) : claimHelper();
      if (!helper) return;
      CrewCalls& crew = *workforce_.calls_[helper->crew];
      if (!crew.hasThreads()) continue;
      CrewCalls::Call* call = crew.open(*this, helper->firstSeat);
      if (!call) {
        calls.refused = helper;
        return;
      }
      calls.open.push_back(call);
    }
  }

  /// For the caller of a loop that has run this long. How long a kernel takes may depend on its data.
  void callReserve(uint64_t elapsed, Calls& calls) {
    const uint64_t wanted = std::min(usefulThreads_, threadsWorthWaking(elapsed * lineup_.seats() / 2));
    if (wanted <= lineup_.seats()) return;
    lineup_.grow(wanted, std::bind_front(&Workforce::isBusy, &workforce_));
    shares_.addEmptySeats(lineup_.seats());
    callable_ = lineup_.helperCount();
    callCrews(calls);
  }

  uint64_t work(unsigned seat, Calls& calls) {
    LoopShares::Taker taker(shares_, seat);
    uint64_t nanoseconds = 0;
    bool probes = mayOverrun_;
    const auto runShare = [&] {
      const uint64_t start = now();
      uint64_t end = start;
      while (const std::optional<Piece> piece = hasFailed() ? std::nullopt : taker.take(probes)) {
        body_(*piece);
        end = now();
        if (std::exchange(probes, false)) shares_.fitPiecesTo(*piece, end - start);
        if (calls.refused) callCrews(calls);
        if (seat == lineup_.callersSeat() && mayGrow()) callReserve(nanoseconds + end - start, calls);
      }
      nanoseconds += end - start;
      return end;
    };
    const uint64_t ownEnd = runShare();
    while (taker.wouldDisturb() && now() - ownEnd < patienceNanoseconds(nanoseconds)) relax();
    while (!hasFailed() && taker.steal()) runShare();
    return nanoseconds;
  }

  Workforce& workforce_;
  const PieceBody body_;
  const bool mayOverrun_;
  const uint64_t usefulThreads_;
  const int callersCpu_ = sched_getcpu();
  Lineup lineup_;
  std::exception_ptr firstError_;
  std::atomic<bool> hasFailed_ = false;
  // These count the lineup's helpers.
  std::atomic<unsigned> called_ = 0;
  std::atomic<unsigned> callable_;
  LoopShares shares_;
};

Workforce::Workforce(const Device& device) : threads_(device.computeUnits()) {
  const std::vector<std::vector<unsigned>> nodes = nodesOf(device);
  std::vector<unsigned> threads;
  for (const std::vector<unsigned>& cpus : nodes) {
    nodeOfCpu_.resize(std::max<size_t>(nodeOfCpu_.size(), std::ranges::max(cpus) + 1));
    for (const unsigned cpu : cpus) nodeOfCpu_[cpu] = threads.size();
    threads.push_back(cpus.size());
  }
  if (nodes.empty()) threads.push_back(device.computeUnits());
  crews_ = formCrews(threads);
  for (const Crew& crew : crews_)
    calls_.push_back(std::make_shared<CrewCalls>(crew.size, nodes.empty() ? device.ownCpus() : nodes[crew.node]));
}

void Workforce::dismiss() noexcept {
  for (const std::shared_ptr<CrewCalls>& crew : calls_) crew->dismiss();
}

/// Linux often wakes a thread on the CPU of the one that woke it, and takes milliseconds to part the two.
void Workforce::avoid(int busyCpu) {
  constexpr uint64_t nanosecondsBetweenMoves = 1'000'000;
  if (sched_getcpu() != busyCpu || now() - lastMove_.load(std::memory_order_relaxed) < nanosecondsBetweenMoves) return;
  lastMove_.store(now(), std::memory_order_relaxed);
  leaveThisCpu();
}

/// Some kernels wait for their first group, so the caller takes the first seat unless that is sure to be filled.
unsigned Workforce::nodeOfCaller(int cpu) {
  const unsigned node = static_cast<size_t>(cpu) < nodeOfCpu_.size() ? nodeOfCpu_[cpu] : 0;
  return node != 0 && calls_.front()->hasThreads() && !calls_.front()->isBusy() ? node : 0;
}

uint64_t Workforce::parallelFor(const LoopSize& size, PieceBody body) {
  constexpr auto relaxed = std::memory_order_relaxed;
  const uint64_t streak = now() < lastEnd_.load(relaxed) + awakeNanoseconds ? streakNanoseconds_.load(relaxed) : 0;
  const uint64_t worthWaking = threadsWorthWaking(llvm::SaturatingAdd(size.nanoseconds, streak));
  const uint64_t threads =
      size.placesPages && crews_.back().node != 0 ? UINT64_MAX : std::min(size.pieces(), worthWaking);
  const uint64_t nanoseconds = Loop(*this, size, body, threads).run();
  streakNanoseconds_.store(streak + nanoseconds, relaxed);
  lastEnd_.store(now(), relaxed);
  return nanoseconds;
}

uint64_t parallelFor(Device& device, std::string_view name, const LoopSize& size, PieceBody body) {
  if (size.count == 0) return 0;
  if (size.count <= size.grain || device.computeUnits() == 1) {
    const uint64_t start = now();
    body({0, size.count});
    return now() - start;
  }
  if (!isTracing()) return device.workforce().parallelFor(size, body);
  TracedShares shares(name, size.count);
  return device.workforce().parallelFor(size, [&](const Piece& piece) {
    const TracePoint start = TracePoint::here();
    body(piece);
    shares.add(start, piece.end - piece.begin);
  });
}

}  // namespace weft
