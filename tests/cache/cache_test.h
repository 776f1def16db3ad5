// The driver reads its settings once, so each step of these tests is a process of its own, and the first one never
// loads the driver.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "tests/support/child_process.h"
#include "tests/support/fixture.h"
#include "tests/support/workers.h"

namespace weft::test {

namespace fs = std::filesystem;

inline void expectValue(int expected, const std::string& options, const std::string& prelude = "") {
  const Session session;
  const auto out = session.makeBuffer<int>(1);
  session.run(session.buildKernel(prelude + "\nkernel void k(global int* out) { *out = VALUE; }", options), {{1}}, out);
  EXPECT_EQ(session.read(out)[0], expected);
}

inline void expectValue(int value) { expectValue(value, "-D VALUE=" + std::to_string(value)); }

inline void expectCompiler(bool started, const std::function<void()>& body) {
  inChild([&] {
    adoptWorkers();
    body();
    EXPECT_EQ(hasHadChildren(), started);
  });
}

class Cache : public testing::Test {
 protected:
  Cache() {
    fs::create_directory(root);
    setenv("WEFT_CACHE_DIR", folder.c_str(), 1);
    setenv("WEFT_DRAFTS", "0", 1);  // A draft that is held up as it runs would be compiled again.
  }
  ~Cache() override { fs::remove_all(root); }

  std::vector<fs::path> entries() const { return {fs::directory_iterator(folder), {}}; }
  void write(const fs::path& name, const std::string& text) const {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }

  const fs::path root = fs::temp_directory_path() / ("weft-cache-test-" + std::to_string(getpid()));
  const fs::path folder = root / "new" / "cache";
};

}  // namespace weft::test
