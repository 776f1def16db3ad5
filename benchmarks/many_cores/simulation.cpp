// Follows runtime/device/workforce.cpp and crew_arena.cpp, and below them oneTBB 2021.5. It leaves out the kernel's own
// memory traffic, other processes, and the lower clock rate of a busy processor.
#include "benchmarks/many_cores/simulation.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <deque>
#include <random>
#include <stdexcept>

#include <llvm/Support/MathExtras.h>

#include "benchmarks/many_cores/costs.h"
#include "benchmarks/many_cores/timeline.h"
#include "runtime/device/crews.h"
#include "runtime/device/loop_shares.h"

namespace bench {
namespace {

constexpr unsigned mostCallersOfCrew = 16;
constexpr unsigned yieldsBeforeSleep = 1000;
constexpr unsigned bytesOfTask = 2 * 256;  // With its node in the tree that counts the tasks.
constexpr double pauseNanoseconds = 10e6;

using Cores = std::bitset<1024>;

struct Line {
  Cores holders;
  double busyUntil = 0;
};

struct Arena {
  struct Pool {
    std::deque<unsigned> tasks;  ///< How many of the call's tasks each stands for.
    Line line;
  };
  std::vector<Pool> pools;  ///< The members', and then the caller's.
  bool isDormant = true;    ///< Whether a thread has given up on it since the last task came.
  unsigned firstSeat = 0;
  unsigned unfinished = 0;
  Line entrance, counter;
};

struct Thread {
  struct Sleep : std::suspend_always {
    void await_suspend(std::coroutine_handle<> self) const { thread.sleeping = self; }
    Thread& thread;
  };
  unsigned core, node;
  std::coroutine_handle<> sleeping;
  const Arena* sleepsIn = nullptr;
  bool sleepsAsCaller = false;
  Line entry;  ///< In the list of sleepers.
};

class Machine {
 public:
  Machine(const std::vector<unsigned>& threadsOfNodes, const Case& what)
      : what_(what), crews_(weft::formCrews(threadsOfNodes)), coresOfNode_(threadsOfNodes.size()) {
    for (const weft::Crew& crew : crews_) {
      Arena& arena = arenas_.emplace_back(Arena{.pools = std::vector<Arena::Pool>(crew.size + 1)});
      for (unsigned member = 0; member < crew.size; ++member) {
        Thread& thread = threads_.emplace_back(Thread{static_cast<unsigned>(threads_.size()), crew.node});
        coresOfNode_[crew.node].set(thread.core);
        // The application's thread takes the place of the first crew.
        if (thread.core != 0) time_.resumeIn(0, members_.emplace_back(serve(thread, arena, member)).handle());
      }
    }
    shareLines_.resize(threads_.size());
  }

  Simulated measure(bool afterPause) {
    constexpr unsigned warmUps = 2, launches = 20;
    for (unsigned round = 0; round < warmUps + launches; ++round) {
      if (round == warmUps) sums_ = {};
      runs_.assign(what_.groups, 0);
      if (!time_.run(launch(afterPause || round == 0))) throw std::logic_error("a launch never ends");
      if (std::ranges::count(runs_, 1) != what_.groups) throw std::logic_error("a group did not run exactly once");
    }
    return {sums_.microseconds / launches, sums_.wakeUps / launches, sums_.locks / launches,
            sums_.sharedWrites / launches, sums_.bytes / launches};
  }

 private:
  // The functions that return a double return nanoseconds, which their caller lets pass.
  double read(const Thread& thread, Line& line, double price = cost::transfer) {
    if (line.holders[thread.core]) return 0;
    const bool isNear = (line.holders & coresOfNode_[thread.node]).any();
    line.holders.set(thread.core);
    return isNear ? price : price * cost::remoteFactor;
  }

  /// Writers of one line take turns.
  double write(const Thread& thread, Line& line, double price = cost::transfer) {
    const Cores others = std::exchange(line.holders, Cores().set(thread.core)).reset(thread.core);
    if (others.none()) return 0;
    ++sums_.sharedWrites;
    return occupy(line, (others & ~coresOfNode_[thread.node]).none() ? price : price * cost::remoteFactor);
  }

  double occupy(Line& line, double nanoseconds) const {
    line.busyUntil = std::max(line.busyUntil, time_.now()) + nanoseconds;
    return line.busyUntil - time_.now();
  }

  double lockSleepers(const Thread& thread, double nanoseconds) {
    ++sums_.locks;
    write(thread, sleepersLock_);
    return occupy(sleepersLock_, nanoseconds);
  }

  /// oneTBB keeps the sleepers of all arenas in one list, and walks all of it under its lock.
  Activity wake(Thread& waker, const Arena& arena, bool onlyCaller) {
    if (sleepers_.empty()) co_return;
    double walk = 0;
    std::vector<Thread*> woken;
    std::erase_if(sleepers_, [&](Thread* each) {
      walk += std::max(read(waker, each->entry), cost::sleeper);
      if (each->sleepsIn != &arena || (onlyCaller && !each->sleepsAsCaller)) return false;
      walk += write(waker, each->entry);
      woken.push_back(each);
      return true;
    });
    co_await time_.pass(lockSleepers(waker, walk));
    for (const Thread* each : woken) {
      ++sums_.wakeUps;
      time_.resumeIn(cost::wakeLatency, each->sleeping);
      co_await time_.pass(cost::wakeCall);
    }
  }

  /// Halves a task until one is left, and offers the other halves.
  Activity split(Thread& thread, Arena& arena, Arena::Pool& pool, unsigned tasks) {
    for (; tasks > 1; tasks /= 2) {
      sums_.bytes += bytesOfTask;
      co_await time_.pass(cost::task + write(thread, pool.line));
      pool.tasks.push_back(tasks - tasks / 2);
      if (std::exchange(arena.isDormant, false)) co_await wake(thread, arena, /*onlyCaller=*/false);
    }
  }

  /// The last task of a call looks for its caller among the sleepers, even if that is awake.
  Activity finishTask(Thread& thread, Arena& arena) {
    co_await time_.pass(write(thread, arena.counter));
    if (--arena.unfinished == 0) co_await wake(thread, arena, /*onlyCaller=*/true);
  }

  /// oneTBB's loop, which a member runs for ever, and a caller until its call is over.
  Activity serve(Thread& thread, Arena& arena, unsigned slot) {
    const unsigned members = arena.pools.size() - 1;
    const bool isCaller = slot == members;
    const auto goesOn = [&] { return !isCaller || arena.unfinished != 0; };
    for (unsigned failures = 0; goesOn();) {
      Arena::Pool& own = arena.pools[slot];
      Arena::Pool& pool = !own.tasks.empty() ? own : arena.pools[(slot + 1 + random_() % members) % (members + 1)];
      if (!pool.tasks.empty()) {
        const bool steals = &pool != &own;
        const unsigned tasks = steals ? pool.tasks.front() : pool.tasks.back();
        steals ? pool.tasks.pop_front() : pool.tasks.pop_back();
        sums_.locks += steals;
        // A thief fetches the pool's lock, its tail, its array and the task.
        co_await time_.pass(write(thread, pool.line, steals ? 4 * cost::transfer : cost::transfer));
        co_await split(thread, arena, own, tasks);
        if (!isCaller) co_await time_.pass(read(thread, loopLine_, cost::linesToJoin * cost::transfer));
        if (!isCaller && !shares_->isSpent()) co_await join(thread, arena.firstSeat + slot, weft::callsPerThread);
        co_await finishTask(thread, arena);
        failures = 0;
        continue;
      }
      const unsigned pauses = 2 * (members + std::min<unsigned>(threads_.size(), mostCallersOfCrew) + 1);
      co_await time_.pass(read(thread, pool.line) + cost::pause + (++failures > pauses ? cost::yield : 0));
      if (failures <= pauses + yieldsBeforeSleep) continue;
      failures = 0;
      if (!std::ranges::all_of(arena.pools, [](const Arena::Pool& each) { return each.tasks.empty(); })) continue;
      arena.isDormant = true;
      co_await time_.pass(lockSleepers(thread, write(thread, thread.entry)));
      if (!arena.isDormant || !goesOn()) continue;
      thread.sleepsIn = &arena;
      thread.sleepsAsCaller = isCaller;
      sleepers_.push_back(&thread);
      co_await Thread::Sleep{{}, thread};
    }
  }

  Activity join(Thread& thread, unsigned seat, unsigned callsLeft) {
    if (callsLeft == 0 || called_ == lineup_->helpers.size() || shares_->isSpent())
      co_return co_await work(thread, seat);
    const auto [crew, firstSeat] = lineup_->helpers[called_++];
    Arena& arena = arenas_[crew];
    co_await time_.pass(write(thread, calledLine_) + write(thread, arena.entrance) + cost::call);
    arena.firstSeat = firstSeat;
    arena.unfinished = arena.pools.size();
    co_await split(thread, arena, arena.pools.back(), arena.unfinished);
    co_await join(thread, seat, callsLeft - 1);
    co_await finishTask(thread, arena);
    co_await serve(thread, arena, arena.pools.size() - 1);
    co_await time_.pass(read(thread, arena.counter));
  }

  /// The shares that a thief looks at before it finds its victim, or all of them if it finds none.
  double probe(const Thread& thread, unsigned seat, std::optional<unsigned> victim) {
    double nanoseconds = 0;
    for (unsigned distance = 1; distance < (victim ? seat ^ *victim : std::bit_ceil(lineup_->seats)); ++distance)
      if ((seat ^ distance) < lineup_->seats)
        nanoseconds += read(thread, shareLines_[seat ^ distance], cost::overlapped);
    return nanoseconds;
  }

  /// Counts the piece's groups, and returns its time.
  double run(const Thread& thread, const weft::Piece& piece) {
    double groups = 0;
    for (uint64_t group = piece.begin; group < piece.end; ++group) {
      ++runs_.at(group);
      groups += what_.isUneven ? (2.0 * group + 1) / what_.groups : 1;
    }
    return write(thread, shareLines_[piece.seat]) + cost::piece + groups * groupNanoseconds();
  }

  Activity runShare(const Thread& thread, weft::LoopShares::Taker& taker, uint64_t& lastEnd) {
    while (const std::optional<weft::Piece> piece = taker.take()) {
      lastEnd = piece->end;
      co_await time_.pass(run(thread, *piece));
    }
  }

  Activity work(Thread& thread, unsigned seat) {
    weft::LoopShares::Taker taker(*shares_, seat);
    const double start = time_.now();
    uint64_t lastEnd = -1;
    co_await runShare(thread, taker, lastEnd);
    // A patient thread is taken to watch its neighbour's share, whose owner then has to fetch that line back.
    const double patientUntil = time_.now() + weft::patienceNanoseconds(time_.now() - start);
    Line& watched = shareLines_[std::min(seat ^ 1, lineup_->seats - 1)];
    while (taker.wouldDisturb() && time_.now() < patientUntil)
      co_await time_.pass(cost::transfer + read(thread, watched));
    while (const std::optional<unsigned> victim = taker.steal()) {
      const weft::Piece first = *taker.take();
      double theft = first.begin == lastEnd ? 0 : probe(thread, seat, victim);
      theft += read(thread, shareLines_[*victim]);
      theft += write(thread, shareLines_[*victim]);
      lastEnd = first.end;
      co_await time_.pass(theft + run(thread, first));
      co_await runShare(thread, taker, lastEnd);
    }
    co_await time_.pass(cost::transfer + probe(thread, seat, std::nullopt));
  }

  double groupNanoseconds() const { return 1000 * what_.microseconds / what_.groups; }

  /// As GroupRunner shares a kernel whose cost it knows.
  Activity launch(bool afterPause) {
    if (afterPause) co_await time_.pass(pauseNanoseconds);
    const double start = time_.now();
    Thread& caller = threads_.front();
    const uint64_t grain = std::max(weft::smallestPieceNanoseconds / (groupNanoseconds() + 1), 1.0);
    lineup_.emplace(crews_, caller.node, llvm::divideCeil(what_.groups, grain), [](unsigned) { return false; });
    shares_.emplace(what_.groups, grain, lineup_->seats);
    called_ = 0;
    sums_.bytes += lineup_->seats * weft::cacheLineBytes;
    double setUp = write(caller, loopLine_) + write(caller, calledLine_, cost::overlapped);
    for (unsigned seat = 0; seat < lineup_->seats; ++seat) setUp += write(caller, shareLines_[seat], cost::overlapped);
    co_await time_.pass(setUp);
    co_await join(caller, lineup_->callersSeat, weft::callsPerThread);
    sums_.microseconds += (time_.now() - start) / 1000;
  }

  Case what_;
  std::vector<weft::Crew> crews_;
  std::vector<Cores> coresOfNode_;
  std::deque<Arena> arenas_;
  std::deque<Thread> threads_;
  std::vector<Activity> members_;
  std::vector<Thread*> sleepers_;
  Timeline time_;
  std::minstd_rand random_;

  std::optional<weft::Lineup> lineup_;
  std::optional<weft::LoopShares> shares_;
  size_t called_ = 0;
  std::vector<Line> shareLines_;
  Line sleepersLock_, loopLine_, calledLine_;

  std::vector<unsigned> runs_;
  Simulated sums_;
};

}  // namespace

Simulated simulate(const std::vector<unsigned>& threadsOfNodes, const Case& what, bool afterPause) {
  return Machine(threadsOfNodes, what).measure(afterPause);
}

}  // namespace bench
