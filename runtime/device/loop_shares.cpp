#include "runtime/device/loop_shares.h"

#include <algorithm>
#include <bit>

#include <llvm/Support/MathExtras.h>

namespace weft {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

}  // namespace

LoopShares::LoopShares(uint64_t count, uint64_t grain, unsigned seats, unsigned mostSeats)
    : count_(count),
      unitSize_((count >> 31) + 1),
      units_(llvm::divideCeil(count, unitSize_)),
      smallestPiece_(std::clamp<uint64_t>(grain / unitSize_, 1, units_)),
      firstOwners_(seats),
      seats_(seats) {
  const auto startOf = [&](uint64_t seat) { return static_cast<uint32_t>(llvm::divideCeil(seat * units_, seats)); };
  shares_.resize_for_overwrite(mostSeats + 1);
  for (unsigned seat = 0; seat < seats; ++seat) shareOf(seat).store({startOf(seat), startOf(seat + 1)}, relaxed);
}

void LoopShares::addEmptySeats(unsigned seats) {
  for (unsigned seat = seats_; seat < seats; ++seat) shareOf(seat).store({}, relaxed);
  seats_ = seats;
}

void LoopShares::fitPiecesTo(const Piece& piece, uint64_t nanoseconds) {
  if (nanoseconds < 4 * smallestPieceNanoseconds) return;
  const uint64_t fitting = (piece.end - piece.begin) / unitSize_ * smallestPieceNanoseconds / nanoseconds + 1;
  if (fitting < smallestPiece_.load(relaxed)) smallestPiece_.store(fitting, relaxed);
}

unsigned LoopShares::firstOwnerOf(uint32_t unit) const { return uint64_t{unit} * firstOwners_ / units_; }

/// Pieces start small and double, in case all the work lies at the start, and they shrink again towards the end.
std::optional<Piece> LoopShares::Taker::take(bool isProbe) {
  const std::atomic_ref<Range> share = shares_.shareOf(seat_);
  for (Range seen = share.load(relaxed); seen.begin != seen.end;) {
    const uint32_t remaining = seen.end - seen.begin;
    uint32_t size = std::max(std::min(taken_, remaining / piecesPerShare), shares_.smallestPiece_.load(relaxed));
    if (isProbe) size = std::min(size, remaining / piecesPerShare + 1);
    if (remaining <= size + size / 4) size = remaining;
    if (!share.compare_exchange_weak(seen, {seen.begin + size, seen.end}, relaxed)) continue;
    taken_ += size;
    lastEnd_ = seen.begin + size;
    const uint64_t unit = shares_.unitSize_;
    return Piece{seen.begin * unit, lastEnd_ == shares_.units_ ? shares_.count_ : lastEnd_ * unit, seat_};
  }
  return std::nullopt;
}

bool LoopShares::Taker::stealFrom(unsigned victim, bool onlyWhatFollows) {
  const std::atomic_ref<Range> share = shares_.shareOf(victim);
  for (Range seen = share.load(relaxed); seen.begin != seen.end && (!onlyWhatFollows || seen.begin == lastEnd_);) {
    const uint32_t remaining = seen.end - seen.begin;
    const uint32_t size = remaining <= shares_.smallestPiece_.load(relaxed) ? remaining : remaining / 2;
    const uint32_t cut = onlyWhatFollows ? seen.begin + size : seen.end - size;
    const Range front{seen.begin, cut}, back{cut, seen.end};
    if (!share.compare_exchange_weak(seen, onlyWhatFollows ? back : front, relaxed)) continue;
    shares_.shareOf(seat_).store(onlyWhatFollows ? front : back, relaxed);
    return true;
  }
  return false;
}

std::optional<unsigned> LoopShares::Taker::successor() const {
  if (taken_ == 0 || lastEnd_ == shares_.units_) return std::nullopt;
  const unsigned next = shares_.firstOwnerOf(lastEnd_);
  const Range seen = shares_.shareOf(next).load(relaxed);
  return seen.begin == lastEnd_ && seen.begin != seen.end ? std::optional(next) : std::nullopt;
}

/// Near seats come first, since their threads share caches, and each thread has an order of its own.
std::optional<unsigned> LoopShares::Taker::nearestWithWork() const {
  const unsigned seats = shares_.seats_;
  for (unsigned distance = 1; distance < std::bit_ceil(seats) && !shares_.isSpent(); ++distance) {
    const unsigned other = seat_ ^ distance;
    if (other >= seats) continue;
    if (const Range seen = shares_.shareOf(other).load(relaxed); seen.begin != seen.end) return other;
  }
  return std::nullopt;
}

bool LoopShares::Taker::wouldDisturb() const { return !successor() && nearestWithWork(); }

std::optional<unsigned> LoopShares::Taker::steal() {
  // Some kernels wait for the groups before their own. They end, even if a seat's thread never comes, because whoever
  // reaches the start of an untouched share goes on there.
  if (const auto next = successor(); next && stealFrom(*next, /*onlyWhatFollows=*/true)) return next;
  while (const auto victim = nearestWithWork())
    if (stealFrom(*victim, /*onlyWhatFollows=*/false)) return victim;
  if (!shares_.isSpent()) shares_.isSpent_.store(true, relaxed);
  return std::nullopt;
}

}  // namespace weft
