#include "runtime/device/crews.h"

#include <algorithm>

#include "runtime/device/parallel_for.h"

namespace weft {
namespace {

/// One thread wakes all of a crew, one after the other.
constexpr unsigned largestCrew = 8;

}  // namespace

std::vector<Crew> formCrews(std::span<const unsigned> threadsOfNodes) {
  std::vector<Crew> crews;
  for (unsigned node = 0; node < threadsOfNodes.size(); ++node)
    for (unsigned placed = 0; placed < threadsOfNodes[node]; placed += crews.back().size)
      crews.push_back({node, std::min(std::clamp(placed, 1U, largestCrew), threadsOfNodes[node] - placed)});
  return crews;
}

uint64_t threadsWorthWaking(uint64_t nanoseconds) { return 1 + nanoseconds / wakingNanoseconds; }

Lineup::Lineup(std::span<const Crew> crews, unsigned callersNode, uint64_t wanted, IsBusy isBusy)
    : crews_(crews), replaced_(std::ranges::find(crews, callersNode, &Crew::node) - crews.begin()) {
  helpers_.reserve(crews.size());  // They must not move while other threads read them.
  grow(wanted, isBusy);
  if (helpers_.size() != crews.size() - 1) return;

  llvm::SmallVector<unsigned, 64> firstSeats{0};
  for (const Crew& crew : crews) firstSeats.push_back(firstSeats.back() + crew.size);
  for (Member& helper : helpers_) helper.firstSeat = firstSeats[helper.crew];
  callersSeat_ = firstSeats[replaced_];
}

void Lineup::grow(uint64_t wanted, IsBusy isBusy) {
  const auto seat = [&](unsigned crew) {
    helpers_.push_back({crew, std::exchange(seats_, seats_ + crews_[crew].size)});
  };
  while (seats_ < wanted && asked_ != crews_.size() - 1) {
    const unsigned crew = (replaced_ + ++asked_) % crews_.size();
    isBusy(crew) ? passedOver_.push_back(crew) : seat(crew);
  }
  for (; seats_ < wanted && !passedOver_.empty(); passedOver_.erase(passedOver_.begin())) seat(passedOver_.front());
}

}  // namespace weft
