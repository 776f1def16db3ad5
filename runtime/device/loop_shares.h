// Which thread runs which part of a loop. Each thread has a seat, and each seat starts with an equal share of the
// range, in the seats' order. So a thread meets the same data in every loop of one shape, and finds it in its own cache
// and on its own NUMA node. Only a thread that runs out takes from another.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include <llvm/ADT/SmallVector.h>

#include "runtime/device/parallel_for.h"
#include "weft/hardware.h"

namespace weft {

/// No thread can help with a piece once it is taken, so a piece is at most this part of what remains of the share.
inline constexpr uint32_t piecesPerShare = 16;

/// Stolen work finds its data in the owner's cache, which can take longer than the owner needs to finish. So a thread
/// that has worked this long waits a little before it first steals.
constexpr uint64_t patienceNanoseconds(uint64_t worked) { return std::min<uint64_t>(worked / 2, 10'000); }

/// A thread that gives up its CPU to another process gets it back only after milliseconds. So one that has worked this
/// long keeps the CPU for as long as the others' last pieces are likely to take.
constexpr uint64_t closingSpinNanoseconds(uint64_t worked) {
  return std::clamp(worked / piecesPerShare, wakingNanoseconds, awakeNanoseconds);
}

class LoopShares {
 public:
  /// There is room for `mostSeats`, and the first `seats` of them get a share.
  LoopShares(uint64_t count, uint64_t grain, unsigned seats, unsigned mostSeats);

  /// Raises the number of seats to this. Only one thread may do so.
  void addEmptySeats(unsigned seats);

  /// Makes the pieces smaller if this one took far longer than the smallest should.
  void fitPiecesTo(const Piece& piece, uint64_t nanoseconds);

  /// Whether some thread has found nothing left to take. Others may still be working.
  bool isSpent() const { return isSpent_.load(std::memory_order_relaxed); }

  /// The thread in one seat.
  class Taker {
   public:
    Taker(LoopShares& shares, unsigned seat) : shares_(shares), seat_(seat) {}

    /// The next piece of its own share, unless that is empty. A probe is a small part of it, whatever the grain.
    std::optional<Piece> take(bool isProbe = false);
    /// Whether there is work to steal, but none that follows its own. The owner of that work may be about to do it.
    bool wouldDisturb() const;
    /// Refills its empty share from another, and says whose. Without a result, the thread is done.
    std::optional<unsigned> steal();

   private:
    /// The seat whose share starts where its last piece ended.
    std::optional<unsigned> successor() const;
    std::optional<unsigned> nearestWithWork() const;
    bool stealFrom(unsigned victim, bool onlyWhatFollows);

    LoopShares& shares_;
    unsigned seat_;
    uint32_t taken_ = 0;
    uint32_t lastEnd_ = 0;
  };

 private:
  /// In units, of which there are few enough for one atomic word to hold both ends.
  struct alignas(uint64_t) Range {
    uint32_t begin, end;
  };
  struct Share {
    Range range;
    std::array<std::byte, cacheLineBytes - sizeof(Range)> padding;
  };

  std::atomic_ref<Range> shareOf(unsigned seat) { return std::atomic_ref(shares_[seat + 1].range); }
  unsigned firstOwnerOf(uint32_t unit) const;

  uint64_t count_;
  uint64_t unitSize_;
  uint32_t units_;
  std::atomic<uint32_t> smallestPiece_;
  unsigned firstOwners_;
  std::atomic<unsigned> seats_;
  std::atomic<bool> isSpent_ = false;
  llvm::SmallVector<Share, 9> shares_;  ///< The first is unused, to keep the others off this object's cache line.
};

}  // namespace weft
