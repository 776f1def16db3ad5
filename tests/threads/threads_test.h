// What the tests of the driver's threads share.
#pragma once

#include "tests/runtime/process_test.h"
#include "tests/support/threads.h"

namespace weft::test {

inline void pretendTwoSockets() {
  setenv("WEFT_THREADS", "192", 1);
  setenv("WEFT_NUMA_NODES", "2", 1);
}

}  // namespace weft::test
