#include "tests/random_kernels/host/releases.h"

#include <map>
#include <set>

namespace weft::fuzz {
namespace {

/// All that follows some moments: in their work-items, or after a barrier in their sub-groups or groups.
class Future {
 public:
  explicit Future(bool spansMeetings) : spansMeetings_(spansMeetings) {}

  void add(const Moment& moment) {
    lower(steps_, {moment.group, moment.item}, moment.step);
    lower(subGroupBarriers_, {moment.group, moment.subGroup}, moment.subGroupBarriers);
    if (spansMeetings_) lower(meetings_, {moment.group, 0}, moment.meetings);
  }

  bool contains(const Moment& moment) const {
    return exceeds(steps_, {moment.group, moment.item}, moment.step) ||
           exceeds(subGroupBarriers_, {moment.group, moment.subGroup}, moment.subGroupBarriers) ||
           exceeds(meetings_, {moment.group, 0}, moment.meetings);
  }

 private:
  using Agent = std::pair<int, size_t>;
  using Earliest = std::map<Agent, int64_t>;

  static void lower(Earliest& times, Agent agent, int64_t time) {
    int64_t& known = times.try_emplace(agent, time).first->second;
    known = std::min(known, time);
  }
  static bool exceeds(const Earliest& times, Agent agent, int64_t time) {
    const auto known = times.find(agent);
    return known != times.end() && time > known->second;
  }

  bool spansMeetings_;
  Earliest steps_, subGroupBarriers_, meetings_;
};

}  // namespace

void Releases::add(const Stmt& update, Space space, int variable, int64_t offset, const Moment& moment) {
  // OpenCL 1.x promises no order. But programs build locks from its compare-exchange, so the checker grants one.
  const bool isExchange = update.number == 1;
  const std::string_view order = !update.memoryOrder.empty() ? update.memoryOrder : isExchange ? "seq_cst" : "relaxed";
  if (order == "relaxed") return;
  atomics_.push_back({.cell = {variable, offset, space == Space::Local ? moment.group : 0},
                      .moment = moment,
                      .releases = order != "acquire",
                      .acquires = order != "release",
                      .onlyOrders = order == "seq_cst" ? std::nullopt : std::optional(space)});
}

bool Releases::mayOrder(const Moment& earlier, const Moment& later, Space space) const {
  // Between groups, the checker lets one work-item release or acquire for all that it meets, whatever the flags.
  Future ofAccess(earlier.group != later.group), ofAcquires = ofAccess;
  ofAccess.add(earlier);
  const auto orders = [&](const Atomic& atomic) { return atomic.onlyOrders.value_or(space) == space; };
  std::set<Cell> published;
  while (!ofAcquires.contains(later)) {
    const size_t before = published.size();
    for (const Atomic& atomic : atomics_)
      if (atomic.releases && orders(atomic) && (ofAccess.contains(atomic.moment) || ofAcquires.contains(atomic.moment)))
        published.insert(atomic.cell);
    if (published.size() == before) return false;
    for (const Atomic& atomic : atomics_)
      if (atomic.acquires && orders(atomic) && published.contains(atomic.cell)) ofAcquires.add(atomic.moment);
  }
  return true;
}

}  // namespace weft::fuzz
