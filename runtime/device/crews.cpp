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

Lineup::Lineup(std::span<const Crew> crews, unsigned callersNode, uint64_t wanted, uint64_t useful,
               llvm::function_ref<bool(unsigned)> isBusy) {
  const unsigned replaced = std::ranges::find(crews, callersNode, &Crew::node) - crews.begin();
  const auto seat = [&](unsigned crew) {
    helpersWithShares += allSeats < wanted;
    helpers.push_back({crew, std::exchange(allSeats, allSeats + crews[crew].size)});
  };
  llvm::SmallVector<unsigned, 32> later;
  for (unsigned step = 1; step < crews.size() && allSeats < useful; ++step) {
    const unsigned crew = replaced + step - (replaced + step < crews.size() ? 0 : crews.size());
    isBusy(crew) ? later.push_back(crew) : seat(crew);
  }
  for (const unsigned crew : later)
    if (allSeats < useful) seat(crew);
  if (helpersWithShares != crews.size() - 1) return;

  llvm::SmallVector<unsigned, 32> firstSeats{0};
  for (const Crew& crew : crews) firstSeats.push_back(firstSeats.back() + crew.size);
  for (Member& helper : helpers) helper.firstSeat = firstSeats[helper.crew];
  callersSeat = firstSeats[replaced];
}

}  // namespace weft
