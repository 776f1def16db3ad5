#include "tests/random_kernels/host/diagnosis.h"

#include <algorithm>

namespace weft::fuzz {
namespace {

bool dependsOnFiller(const Program& program, const BufferImages& buffers, const Expectation& withZeros) {
  Leniency leniency{.buffers = buffers, .filler = 0x40};
  const auto outcome = interpret(program, &leniency);
  const auto* other = std::get_if<Expectation>(&outcome);
  const auto afterwards = [](const auto& buffer) -> const auto& { return buffer.second.after; };
  return other && !std::ranges::equal(withZeros.buffers, other->buffers, {}, afterwards, afterwards);
}

/// Whether some side of the first race stays unordered with the other, in whichever order the device runs them.
bool isRaceCertain(const Program& program, const Leniency& run) {
  if (run.releases.isEmpty()) return true;
  Leniency again{.buffers = run.buffers, .watched = run.firstRace->byte};
  interpret(program, &again);
  const auto& [byte, later, earlier] = *again.firstRace;
  const Space space = program.variables[byte.variable].space;
  return std::ranges::any_of(earlier, [&](const Moment& first) {
    return !run.releases.mayOrder(first, later, space) && !run.releases.mayOrder(later, first, space);
  });
}

}  // namespace

// After the first fault, the device may take another way than the interpreter. So only that one is certain.
std::optional<std::set<Fault>> diagnose(const Program& program, const BufferImages& buffers) {
  using enum Fault;
  Leniency leniency{.buffers = buffers};
  const auto outcome = interpret(program, &leniency);
  const std::vector<Fault>& faults = leniency.faults;
  const auto* ended = std::get_if<Expectation>(&outcome);
  if (!ended && (faults.empty() || faults.back() != MissedBarrier)) return std::nullopt;
  if (faults.empty()) return std::set<Fault>();

  // Only the use of an unwritten value is a finding. And if another work-item writes it later, that is a race.
  const size_t decisive = faults[0] == UnwrittenRead ? 1 : 0;
  if (decisive == faults.size())
    return dependsOnFiller(program, buffers, *ended) ? std::optional(std::set{UnwrittenRead}) : std::nullopt;
  if (faults[decisive] == Race && !isRaceCertain(program, leniency)) return std::nullopt;
  std::set<Fault> due{faults[decisive]};
  if (faults[decisive] != Race) due.insert(faults[0]);
  // Here a work-item that skips a barrier runs ahead of the others. On the device, it may still wait for them.
  if (!ended && faults[0] != StrayIndex && decisive >= leniency.faultsBeforeMeeting) due.insert(MissedBarrier);
  return due;
}

}  // namespace weft::fuzz
