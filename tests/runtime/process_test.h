// What the tests of the driver as a guest in the application's process share.
#pragma once

#include "tests/runtime/runtime_test.h"

namespace weft::test {

inline constexpr char increment[] = "kernel void k(global int* a) { a[get_global_id(0)] += 1; }";

/// Large enough to bring the device's other threads in.
inline bool computes(const std::string& source = increment) {
  const Session session;
  const auto data = session.makeBuffer<int>(1 << 20);
  session.run(session.buildKernel(source), {{data.count}}, data);
  return session.read(data) == std::vector(data.count, 1);
}

/// Each EXPECT_EXIT runs its statement in a new process, in which the driver has not been used.
class Process : public testing::Test {
 protected:
  Process() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

}  // namespace weft::test

#define EXPECT_IN_NEW_PROCESS(condition) EXPECT_EXIT(std::exit((condition) ? 0 : 1), testing::ExitedWithCode(0), "")
