// The driver reads its settings once, so these tests use it only in child processes.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "tests/support/child_process.h"
#include "tests/support/fixture.h"

namespace weft::test {

namespace fs = std::filesystem;

inline std::string contentsOf(const fs::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

class ToolTest : public testing::Test {
 protected:
  ToolTest() { fs::create_directory(root); }
  ~ToolTest() override { fs::remove_all(root); }

  /// Runs `body` in `root` with a setting and a cache that starts cold. The process ends with _exit. Returns what it
  /// has printed on standard error.
  std::string runWith(const char* name, const std::string& value, const std::function<void()>& body) const {
    inChild([&] {
      fs::current_path(root);
      setenv("WEFT_CACHE_DIR", (root / "cache").c_str(), 1);
      setenv(name, value.c_str(), 1);
      ASSERT_TRUE(std::freopen("errors", "w", stderr));
      body();
    });
    return contentsOf(root / "errors");
  }

  const fs::path root = fs::temp_directory_path() / ("weft tool test " + std::to_string(getpid()));
};

inline constexpr char bump[] = "kernel void bump(global int* a) { a[get_global_id(0)] += 1; }";

inline void launchBump(int times = 1) {
  const Session session;
  const Kernel kernel = session.buildKernel(bump);
  const auto data = session.makeBuffer<int>(1);
  for (int time = 0; time < times; ++time) session.run(kernel, {{1}}, data);
  EXPECT_EQ(session.read(data)[0], times);
}

}  // namespace weft::test
