// Tells the checker what the commands that move and map bytes do.
#pragma once

#include "runtime/memory/transfer.h"

namespace weft {

inline bool isChecked(const Execution& execution, const Place& target) {
  return execution.record || (target.owner && target.owner->watched());
}

void checkCopy(const Execution& execution, const Copy& copy);
void checkFill(const Execution& execution, const Place& target, const Extent& extent);
void checkMapping(const Execution& execution, const Place& place, const Extent& extent, bool writes);
void checkUnmapping(const Execution& execution, const Place& place);
/// For a command that may do anything to the memory.
void assumeWritten(const Memory& memory);

}  // namespace weft
