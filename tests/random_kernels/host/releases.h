// The interpreter runs the work-items in one order, and the device in another. This says whether, in any order,
// releases and acquires could come between two accesses, which would then be no race.
#pragma once

#include <vector>

#include "tests/random_kernels/tree/program.h"

namespace weft::fuzz {

/// How far one work-item has come.
struct Moment {
  int group = 0;
  size_t subGroup = 0, item = 0;
  int meetings = 0;          ///< The barriers, group functions and copies that its group has passed.
  int subGroupBarriers = 0;  ///< Those that its sub-group has passed.
  int64_t step = 0;          ///< It rises with each access.
};

class Releases {
 public:
  /// Notes an atomic update of the cell at this offset in a variable.
  void add(const Stmt& update, Space space, int variable, int64_t offset, const Moment& moment);
  bool isEmpty() const { return atomics_.empty(); }
  /// Whether a chain of releases and acquires for this kind of memory could lead from one moment to the other.
  bool mayOrder(const Moment& earlier, const Moment& later, Space space) const;

 private:
  /// A variable, an offset, and the group if it is local.
  using Cell = std::tuple<int, int64_t, int>;

  struct Atomic {
    Cell cell;
    Moment moment;
    bool releases, acquires;
    std::optional<Space> onlyOrders;
  };

  std::vector<Atomic> atomics_;
};

}  // namespace weft::fuzz
