#include "runtime/device/crews.h"

#include <algorithm>

#include <llvm/ADT/STLExtras.h>

namespace weft {
namespace {

/// One thread wakes all of a crew, one after the other.
constexpr unsigned largestCrew = 16;

}  // namespace

std::vector<Crew> formCrews(std::span<const unsigned> threadsOfNodes) {
  std::vector<Crew> crews;
  for (unsigned node = 0; node < threadsOfNodes.size(); ++node)
    for (unsigned placed = 0; placed < threadsOfNodes[node]; placed += crews.back().size)
      crews.push_back({node, std::min(std::clamp(placed, 1U, largestCrew), threadsOfNodes[node] - placed)});
  return crews;
}

Lineup::Lineup(std::span<const Crew> crews, unsigned callersNode, uint64_t wanted,
               llvm::function_ref<bool(unsigned)> isBusy) {
  const unsigned replaced = std::ranges::find(crews, callersNode, &Crew::node) - crews.begin();
  constexpr unsigned unseated = -1;
  llvm::SmallVector<unsigned, 32> firstSeats(crews.size(), unseated);
  firstSeats[replaced] = 0;
  unsigned threads = 1;
  for (const bool takesBusy : {false, true})
    for (unsigned step = 1; step < crews.size() && threads < wanted; ++step) {
      const unsigned crew = (replaced + step) % crews.size();
      if (firstSeats[crew] != unseated || (!takesBusy && isBusy(crew))) continue;
      firstSeats[crew] = 0;
      helpers.push_back({crew, 0});
      threads += crews[crew].size;
    }

  for (auto [firstSeat, crew] : llvm::zip(firstSeats, crews))
    if (firstSeat != unseated) firstSeat = std::exchange(seats, seats + crew.size);
  for (Member& helper : helpers) helper.firstSeat = firstSeats[helper.crew];
  callersSeat = firstSeats[replaced];
}

}  // namespace weft
