// Follows runtime/device/workforce.cpp and crew_calls.cpp, and below them oneTBB 2021.5. It leaves out the kernel's own
// memory traffic, starting the threads, other processes, and the lower clock rate of a busy processor.
#include "benchmarks/many_cores/simulation.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <deque>
#include <limits>
#include <random>
#include <stdexcept>

#include "benchmarks/many_cores/costs.h"
#include "benchmarks/many_cores/timeline.h"
#include "runtime/device/crews.h"
#include "runtime/device/loop_shares.h"

namespace bench {
namespace {

constexpr unsigned spawnersOfCrew = 16;
constexpr unsigned yieldsBeforeSleep = 1000;
constexpr unsigned bytesOfTask = 256;
constexpr double pauseNanoseconds = 10e6;
constexpr double warmUpNanoseconds = 2e6;

using Cores = std::bitset<1024>;

struct Line {
  Cores holders;
  double busyUntil = 0;
};

struct Sleep : std::suspend_always {
  void await_suspend(std::coroutine_handle<> self) const { sleeping = self; }
  std::coroutine_handle<>& sleeping;
};

/// Only one loop runs at a time, so a crew has one call, and its tasks all lie in one pool of its arena.
struct Crew {
  unsigned size;
  unsigned pooledTasks = 0, waitingTasks = 0;
  bool isDormant = true;  ///< Whether a thread has given up on it since the last task came.
  bool isOpen = false;
  unsigned firstSeat = 0, atWork = 0;
  std::coroutine_handle<> sleepingCloser;
  Line call, waiting, pool, group;
};

struct Thread {
  unsigned core, node;
  Crew& crew;
  std::minstd_rand random{std::mt19937(core)()};
  std::vector<Crew*> calls;
  std::coroutine_handle<> sleeping;
  Line entry;  ///< In the list of sleepers.
};

class Machine {
 public:
  Machine(const std::vector<unsigned>& threadsOfNodes, const Case& what)
      : what_(what), plan_(weft::formCrews(threadsOfNodes)), coresOfNode_(threadsOfNodes.size()) {
    for (const auto [node, size] : plan_) {
      Crew& crew = crews_.emplace_back(Crew{size});
      for (unsigned member = 0; member < size; ++member) {
        Thread& thread = threads_.emplace_back(Thread{static_cast<unsigned>(threads_.size()), node, crew});
        coresOfNode_[node].set(thread.core);
        // The application's thread takes the place of the first crew.
        if (thread.core != 0) time_.resumeIn(0, members_.emplace_back(serve(thread, member)).handle());
      }
    }
    shareLines_.resize(threads_.size());
  }

  Simulated measure(bool afterPause) {
    const auto launchOnce = [&] {
      runs_.assign(what_.groups, 0);
      if (!time_.run(launch(afterPause))) throw std::logic_error("a launch never ends");
      if (std::ranges::count(runs_, 1) != what_.groups) throw std::logic_error("a group did not run exactly once");
    };
    do launchOnce();
    while (time_.now() < warmUpNanoseconds);
    sums_ = {};
    // Threads find their tasks by chance, which matters most to short launches.
    const unsigned launches = 20 + 100'000 / what_.microseconds / (afterPause ? 100 : 1);
    for (unsigned round = 0; round < launches; ++round) launchOnce();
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

  Timeline::Delay wake(std::coroutine_handle<>& sleeping) {
    ++sums_.wakeUps;
    time_.resumeIn(cost::wakeLatency, std::exchange(sleeping, nullptr));
    return time_.pass(cost::wakeCall);
  }

  /// oneTBB keeps the sleepers of all arenas in one list, and walks all of it under its lock.
  Activity wakeCrew(const Thread& waker, const Crew& crew) {
    double walk = 0;
    std::vector<Thread*> woken;
    std::erase_if(sleepers_, [&](Thread* each) {
      walk += std::max(read(waker, each->entry), cost::sleeper);
      if (&each->crew != &crew) return false;
      walk += write(waker, each->entry);
      woken.push_back(each);
      return true;
    });
    co_await time_.pass(lockSleepers(waker, walk));
    for (Thread* each : woken) co_await wake(each->sleeping);
  }

  /// oneTBB's loop. Each attempt to steal picks one of the other slots, of which only the spawner's has tasks.
  Activity serve(Thread& thread, unsigned member) {
    Crew& crew = thread.crew;
    const unsigned pauses = 2 * (crew.size + spawnersOfCrew + 1);
    for (unsigned failures = 0;;) {
      if (thread.random() % crew.size == 0 && crew.pooledTasks != 0) {
        co_await runTask(thread, member);
        failures = 0;
        continue;
      }
      co_await time_.pass(cost::pause + (++failures > pauses ? cost::yield : 0));
      if (failures <= pauses + yieldsBeforeSleep) continue;
      failures = 0;
      if (crew.pooledTasks != 0) continue;
      crew.isDormant = true;
      co_await time_.pass(lockSleepers(thread, write(thread, thread.entry)));
      if (!crew.isDormant) continue;
      sleepers_.push_back(&thread);
      co_await Sleep{{}, thread.sleeping};
    }
  }

  Activity runTask(Thread& thread, unsigned member) {
    Crew& crew = thread.crew;
    --crew.pooledTasks;
    ++sums_.locks;
    // A thief fetches the pool's lock, its tail, its array and the task.
    co_await time_.pass(write(thread, crew.pool, 4 * cost::transfer));
    --crew.waitingTasks;
    co_await time_.pass(write(thread, crew.waiting) + read(thread, crew.call));
    if (crew.isOpen) {
      ++crew.atWork;
      co_await time_.pass(write(thread, crew.call) + read(thread, loopLine_, cost::linesToJoin * cost::transfer));
      if (!shares_->isSpent()) co_await join(thread, crew.firstSeat + member);
      co_await time_.pass(write(thread, crew.call));
      if (--crew.atWork == 0 && crew.sleepingCloser) co_await wake(crew.sleepingCloser);
    }
    co_await time_.pass(write(thread, crew.group));
  }

  Activity open(const Thread& thread, Crew& crew, unsigned firstSeat) {
    co_await time_.pass(write(thread, crew.call));
    crew.isOpen = true;
    crew.firstSeat = firstSeat;
    const unsigned tasks = crew.size - std::exchange(crew.waitingTasks, crew.size);
    co_await time_.pass(tasks == 0 ? read(thread, crew.waiting) : write(thread, crew.waiting) + cost::call);
    for (unsigned task = 0; task < tasks; ++task) {
      sums_.bytes += bytesOfTask;
      co_await time_.pass(cost::task + write(thread, crew.group) + write(thread, crew.pool));
      ++crew.pooledTasks;
      if (std::exchange(crew.isDormant, false)) co_await wakeCrew(thread, crew);
    }
    if (tasks != 0)
      co_await time_.pass(cost::task + write(thread, crew.group) + write(thread, crew.pool));  // The empty one.
  }

  Activity close(const Thread& thread, Crew& crew, double spin) {
    co_await time_.pass(write(thread, crew.call));
    crew.isOpen = false;
    for (const double start = time_.now(); crew.atWork != 0;) {
      if (time_.now() - start < spin)
        co_await time_.pass(read(thread, crew.call) + cost::clock);
      else
        co_await Sleep{{}, crew.sleepingCloser};
    }
    co_await time_.pass(write(thread, crew.call));
  }

  Activity join(Thread& thread, unsigned seat) {
    co_await callCrews(thread);
    const double start = time_.now();
    co_await work(thread, seat);
    const double spin = weft::closingSpinNanoseconds(time_.now() - start);
    for (Crew* crew : thread.calls) co_await close(thread, *crew, spin);
    thread.calls.clear();
  }

  Activity callCrews(Thread& thread) {
    for (unsigned call = 0; call < weft::callsPerThread && called_ < lineup_->helperCount() && !shares_->isSpent();
         ++call) {
      const auto [crew, firstSeat] = lineup_->helper(called_++);
      co_await time_.pass(write(thread, progressLine_));
      co_await open(thread, *thread.calls.emplace_back(&crews_[crew]), firstSeat);
    }
  }

  uint64_t usefulThreads() const { return std::min<uint64_t>(size_.usefulThreads(), threads_.size()); }
  bool mayGrow() const { return lineup_->seats() < usefulThreads(); }

  /// No crew is busy, but asking takes time.
  auto askCrews(const Thread& caller, double& nanoseconds) {
    return [&](unsigned crew) {
      nanoseconds += cost::crew + read(caller, crews_[crew].call);
      return false;
    };
  }

  Activity callReserve(Thread& caller, double elapsed) {
    const uint64_t wanted = std::min(usefulThreads(), weft::threadsWorthWaking(elapsed * lineup_->seats() / 2));
    if (wanted <= lineup_->seats()) co_return;
    double asking = 0;
    lineup_->grow(wanted, askCrews(caller, asking));
    shares_->addEmptySeats(lineup_->seats());
    co_await time_.pass(asking);
    co_await callCrews(caller);
  }

  /// The shares that a thief looks at before it finds its victim, or all of them if it finds none.
  double scan(const Thread& thread, unsigned seat, std::optional<unsigned> victim) {
    const unsigned seats = lineup_->seats();
    double nanoseconds = 0;
    for (unsigned distance = 1; distance < (victim ? seat ^ *victim : std::bit_ceil(seats)); ++distance)
      if ((seat ^ distance) < seats) nanoseconds += read(thread, shareLines_[seat ^ distance], cost::overlapped);
    return nanoseconds;
  }

  /// Counts the piece's groups, and returns its time.
  double run(const Thread& thread, const weft::Piece& piece) {
    double groups = 0;
    for (uint64_t group = piece.begin; group < piece.end; ++group) {
      ++runs_.at(group);
      groups += what_.isUneven ? (2.0 * group + 1) / what_.groups : 1;
    }
    return read(thread, progressLine_) + write(thread, shareLines_[piece.seat]) + cost::piece + cost::clock +
           groups * size_.nanoseconds / what_.groups;
  }

  Activity work(Thread& thread, unsigned seat) {
    weft::LoopShares::Taker taker(*shares_, seat);
    const double start = time_.now();
    uint64_t lastEnd = -1;
    bool probes = size_.mayOverrun;
    const auto runShare = [&]() -> Activity {
      while (const std::optional<weft::Piece> piece = taker.take(probes)) {
        lastEnd = piece->end;
        co_await time_.pass(run(thread, *piece));
        if (std::exchange(probes, false)) shares_->fitPiecesTo(*piece, time_.now() - start);
        if (thread.core == 0 && mayGrow()) co_await callReserve(thread, time_.now() - start);
      }
    };
    co_await runShare();
    // A patient thread is taken to watch its neighbour's share, whose owner then has to fetch that line back.
    const double patientUntil = time_.now() + weft::patienceNanoseconds(time_.now() - start);
    Line& watched = shareLines_[std::min(seat ^ 1, lineup_->seats() - 1)];
    while (taker.wouldDisturb() && time_.now() < patientUntil)
      co_await time_.pass(cost::transfer + read(thread, watched));
    while (const std::optional<unsigned> victim = taker.steal()) {
      const weft::Piece first = *taker.take();
      double theft = first.begin == lastEnd ? 0 : scan(thread, seat, victim);
      theft += read(thread, shareLines_[*victim]);
      theft += write(thread, shareLines_[*victim]);
      lastEnd = first.end;
      co_await time_.pass(theft + run(thread, first));
      co_await runShare();
    }
    // The real scan takes no simulated time, so others learn that the shares are spent only when it would have ended.
    if (const double now = time_.now(); now < spentAt_) {
      spentAt_ = std::min(spentAt_, now + scan(thread, seat, std::nullopt));
      co_await time_.pass(spentAt_ - now);
    }
    co_await time_.pass(read(thread, progressLine_) + cost::transfer);
  }

  /// As GroupRunner shares a kernel with loops whose cost it knows.
  static weft::LoopSize sizeOf(const Case& what) {
    const uint64_t nanoseconds = 1000 * what.microseconds;
    weft::LoopSize size(what.groups, weft::smallestPieceNanoseconds / (nanoseconds / what.groups + 1), nanoseconds);
    size.mayOverrun = size.grain > 1;
    return size;
  }

  Activity launch(bool afterPause) {
    if (afterPause) co_await time_.pass(pauseNanoseconds);
    const double start = time_.now();
    Thread& caller = threads_.front();
    // Launches back to back are taken to be in a streak that has long since paid for every thread.
    const uint64_t threads = std::min(size_.pieces(), weft::threadsWorthWaking(afterPause ? size_.nanoseconds : -1));
    double setUp = write(caller, loopLine_) + write(caller, progressLine_, cost::overlapped);
    lineup_.emplace(plan_, caller.node, threads, askCrews(caller, setUp));
    called_ = 0;
    spentAt_ = std::numeric_limits<double>::infinity();
    const unsigned seats = lineup_->seats();
    const unsigned mostSeats = mayGrow() ? threads_.size() : seats;
    shares_.emplace(size_.count, size_.grain, seats, mostSeats);
    sums_.bytes += mostSeats * weft::cacheLineBytes;
    for (unsigned seat = 0; seat < seats; ++seat) setUp += write(caller, shareLines_[seat], cost::overlapped);
    co_await time_.pass(setUp);
    co_await join(caller, lineup_->callersSeat());
    sums_.microseconds += (time_.now() - start) / 1000;
  }

  Case what_;
  weft::LoopSize size_ = sizeOf(what_);
  std::vector<weft::Crew> plan_;
  std::vector<Cores> coresOfNode_;
  std::deque<Crew> crews_;
  std::deque<Thread> threads_;
  std::vector<Activity> members_;
  std::vector<Thread*> sleepers_;
  Timeline time_;

  std::optional<weft::Lineup> lineup_;
  std::optional<weft::LoopShares> shares_;
  unsigned called_ = 0;
  double spentAt_ = 0;
  std::vector<Line> shareLines_;
  Line sleepersLock_, loopLine_, progressLine_;

  std::vector<unsigned> runs_;
  Simulated sums_;
};

}  // namespace

Simulated simulate(const std::vector<unsigned>& threadsOfNodes, const Case& what, bool afterPause) {
  return Machine(threadsOfNodes, what).measure(afterPause);
}

}  // namespace bench
