#include "runtime/device/workforce.h"

#include <algorithm>
#include <exception>

#include <llvm/Support/MathExtras.h>

#include "runtime/base/clock.h"
#include "runtime/device/device.h"
#include "runtime/device/loop_shares.h"
#include "runtime/process/affinity.h"
#include "runtime/process/machine.h"
#include "runtime/process/processor.h"
#include "runtime/process/topology.h"
#include "runtime/trace/shares.h"

namespace weft {
namespace {

/// More loops than this gain nothing from calling the same crew.
constexpr unsigned mostCallersOfCrew = 16;

/// The device's CPUs by node. It is empty if there is only one, or if the threads are better left to the system: a
/// device with fewer threads than CPUs may be one of several, which must not all crowd onto the first node.
std::vector<std::vector<unsigned>> nodesOf(const Device& device) {
  const bool hasItsCpus = device.keepsToItsCpus() || device.computeUnits() >= machine().cpus.size();
  if (!hasItsCpus || !hasSeveralNodes()) return {};
  return groupByDomain(device.cpus(), CL_DEVICE_AFFINITY_DOMAIN_NUMA);
}

}  // namespace

struct Workforce::Loop {
  /// Runs pieces until there are none, and returns the time that they took.
  uint64_t work(unsigned seat) noexcept {
    uint64_t nanoseconds = 0;
    LoopShares::Taker taker(shares, seat);
    try {
      const auto runShare = [&] {
        const uint64_t start = now();
        while (const std::optional<Piece> piece = hasFailed() ? std::nullopt : taker.take()) body(*piece);
        const uint64_t end = now();
        nanoseconds += end - start;
        return end;
      };
      const uint64_t ownEnd = runShare();
      while (taker.wouldDisturb() && now() - ownEnd < patienceNanoseconds(nanoseconds)) relax();
      while (!hasFailed() && taker.steal()) runShare();
    } catch (...) {
      // No exception may pass through TBB, which the application can have told to terminate on one, and which cannot
      // take one at exit.
      if (!failed.exchange(true)) firstError = std::current_exception();
    }
    return nanoseconds;
  }

  bool hasFailed() const { return failed.load(std::memory_order_relaxed); }
  bool wantsHelp() const { return !shares.isSpent() && !hasFailed(); }

  const Lineup::Member* nextToCall() {
    if (called.load(std::memory_order_relaxed) >= lineup.helpers.size() || !wantsHelp()) return nullptr;
    const size_t next = called.fetch_add(1, std::memory_order_relaxed);
    return next < lineup.helpers.size() ? &lineup.helpers[next] : nullptr;
  }

  PieceBody body;
  const Lineup& lineup;
  int callersCpu;
  std::atomic<bool> failed = false;
  std::atomic<size_t> called = 0;
  std::exception_ptr firstError = nullptr;
  LoopShares shares;
};

Workforce::Workforce(const Device& device) {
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
    arenas_.emplace_back(crew.size, nodes.empty() ? device.ownCpus() : nodes[crew.node],
                         std::min(device.computeUnits(), mostCallersOfCrew));
}

/// Linux often wakes a thread on the CPU of the one that woke it, and takes milliseconds to part the two.
void Workforce::avoid(int busyCpu) {
  constexpr uint64_t nanosecondsBetweenMoves = 1'000'000;
  if (sched_getcpu() != busyCpu || now() - lastMove_.load(std::memory_order_relaxed) < nanosecondsBetweenMoves) return;
  lastMove_.store(now(), std::memory_order_relaxed);
  leaveThisCpu();
}

/// Returns the time that the pieces took on this thread, and on all that it has called.
uint64_t Workforce::join(Loop& loop, unsigned seat, unsigned callsLeft) noexcept {
  const Lineup::Member* const helper = callsLeft != 0 ? loop.nextToCall() : nullptr;
  if (!helper) return loop.work(seat);
  std::atomic<uint64_t> theirs = 0;
  uint64_t own = 0;
  arenas_[helper->crew].call(
      [&](unsigned member) {
        if (!loop.wantsHelp()) return;
        avoid(loop.callersCpu);
        theirs.fetch_add(join(loop, helper->firstSeat + member, callsPerThread), std::memory_order_relaxed);
      },
      [&] { own = join(loop, seat, callsLeft - 1); });
  return own + theirs.load(std::memory_order_relaxed);
}

uint64_t Workforce::parallelFor(uint64_t count, uint64_t grain, PieceBody body) {
  const int cpu = sched_getcpu();
  const unsigned node = static_cast<size_t>(cpu) < nodeOfCpu_.size() ? nodeOfCpu_[cpu] : 0;
  const Lineup lineup(crews_, node, llvm::divideCeil(count, grain),
                      [&](unsigned crew) { return arenas_[crew].isBusy(); });
  Loop loop{.body = body, .lineup = lineup, .callersCpu = cpu, .shares = {count, grain, lineup.seats}};
  const uint64_t nanoseconds = join(loop, lineup.callersSeat, callsPerThread);
  if (loop.firstError) std::rethrow_exception(loop.firstError);
  return nanoseconds;
}

uint64_t parallelFor(Device& device, std::string_view name, uint64_t count, uint64_t grain, PieceBody body) {
  if (count == 0) return 0;
  if (count <= grain || count == 1 || device.computeUnits() == 1) {
    const uint64_t start = now();
    body({0, count});
    return now() - start;
  }
  grain = std::max<uint64_t>(grain, 1);
  if (!isTracing()) return device.workforce().parallelFor(count, grain, body);
  TracedShares shares(name, count);
  return device.workforce().parallelFor(count, grain, [&](const Piece& piece) {
    const TracePoint start = TracePoint::here();
    body(piece);
    shares.add(start, piece.end - piece.begin);
  });
}

}  // namespace weft
