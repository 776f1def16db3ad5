// The driver reads its settings once, so each step here is a process of its own, and this one never loads the driver.
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>

#include "tests/support/fixture.h"
#include "tests/support/workers.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

void expectValue(int expected, const std::string& options, const std::string& prelude = "") {
  const Session session;
  const auto out = session.makeBuffer<int>(1);
  session.run(session.buildKernel(prelude + "\nkernel void k(global int* out) { *out = VALUE; }", options), {{1}}, out);
  EXPECT_EQ(session.read(out)[0], expected);
}

void expectValue(int value) { expectValue(value, "-D VALUE=" + std::to_string(value)); }

void inChild(const std::function<void()>& body) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    EXPECT_NO_THROW(body());
    std::fflush(stdout);
    _exit(testing::Test::HasFailure());
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

void expectCompiler(bool started, const std::function<void()>& body) {
  inChild([&] {
    adoptWorkers();
    body();
    EXPECT_EQ(!children().empty(), started);
  });
}

class Cache : public testing::Test {
 protected:
  Cache() {
    fs::create_directory(root);
    setenv("WEFT_CACHE_DIR", folder.c_str(), 1);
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

TEST_F(Cache, AWarmStartNeedsNoCompilerFromAnyDirectory) {
  expectCompiler(true, [] { expectValue(1); });
  expectCompiler(false, [&] {
    fs::current_path(root);
    expectValue(1);
  });
  expectCompiler(true, [] { expectValue(2); });
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
}

TEST_F(Cache, CodeIsKeptForEachTarget) {
  inChild([] { expectValue(1); });
  for (const auto& [name, value] :
       {std::pair("WEFT_CPU", "x86-64"), {"WEFT_CPU", "x86-64-v4"}, {"WEFT_VECTOR_WIDTH", "2"}})
    expectCompiler(true, [&] {
      setenv(name, value, 1);
      expectValue(1);
    });
}

TEST_F(Cache, NoticesAHeaderThatChangesOrIsShadowed) {
  const auto expectFrom = [&](const fs::path& directory, int value) {
    return [=, this] {
      fs::current_path(root / directory);
      expectValue(value, "-I near -I far", "#include <value.h>");
    };
  };
  write("a/far/value.h", "#define VALUE 1");
  expectCompiler(true, expectFrom("a", 1));
  expectCompiler(false, expectFrom("a", 1));
  write("a/far/value.h", "#define VALUE 2");
  inChild(expectFrom("a", 2));
  write("a/near/value.h", "#define VALUE 3");
  inChild(expectFrom("a", 3));
  write("b/near/value.h", "#define VALUE 4");
  inChild(expectFrom("b", 4));
}

TEST_F(Cache, KeepsTheLogOfABuild) {
  for (const bool cold : {true, false})
    expectCompiler(cold, [] {
      const Session session;
      EXPECT_CONTAINS(session.buildLog(session.build("#warning remember me")), "remember me");
    });
}

TEST_F(Cache, ReplacesDamagedAndMisplacedEntries) {
  const std::function<void(const fs::path&)> damages[] = {
      [](const fs::path& entry) { fs::resize_file(entry, 0); },
      [](const fs::path& entry) { fs::resize_file(entry, fs::file_size(entry) - 1); },
      [](const fs::path& entry) { std::fstream(entry).seekp(100) << "damage"; },
      [&](const fs::path& entry) { fs::copy_file(root / "other", entry, fs::copy_options::overwrite_existing); }};
  inChild([] { expectValue(2); });
  fs::copy_file(entries().front(), root / "other");
  fs::remove_all(folder);
  inChild([] { expectValue(1); });
  for (const auto& damage : damages) {
    for (const fs::path& entry : entries()) damage(entry);
    expectCompiler(true, [] { expectValue(1); });
    expectCompiler(false, [] { expectValue(1); });
  }
}

TEST_F(Cache, IsNotUsedIfOthersCanWriteIt) {
  inChild([] { expectValue(1); });
  const size_t count = entries().size();
  fs::permissions(folder, fs::perms::others_write, fs::perm_options::add);
  expectCompiler(true, [] { expectValue(1); });
  inChild([] { expectValue(2); });
  EXPECT_EQ(entries().size(), count);
}

TEST_F(Cache, MayBeDeletedInUseOrBeUnwritable) {
  inChild([&] {
    expectValue(1);
    fs::remove_all(folder);
    expectValue(2);
    EXPECT_FALSE(entries().empty());
    const rlimit tiny{100, 100};
    setrlimit(RLIMIT_FSIZE, &tiny);
    expectValue(3);
  });
}

TEST_F(Cache, StaysWithinItsSizeAndDeletesOnlyItsOwnFiles) {
  inChild([] { expectValue(0); });
  write(folder / "notes.txt", "mine");
  inChild([] {
    setenv("WEFT_CACHE_SIZE", "1", 1);
    const Session session;
    for (int index = 0; index < 30; ++index)
      session.build("constant char text[] = \"" + std::string(100'000, 'x') + std::to_string(index) + "\";");
  });
  uintmax_t bytes = 0;
  for (const fs::path& entry : entries()) bytes += fs::file_size(entry);
  EXPECT_GT(bytes, 1U << 19);
  EXPECT_LE(bytes, 1U << 20);
  EXPECT_TRUE(fs::exists(folder / "notes.txt"));
}

using Workers = Cache;

TEST_F(Workers, AreNoChildrenOfTheApplication) {
  inChild([] {
    std::signal(SIGCHLD, [](int) { _exit(2); });
    expectValue(1);
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG | __WALL), -1);
  });
}

TEST_F(Workers, AreReplacedWhenKilledOrUnloaded) {
  expectCompiler(true, [] {
    expectValue(1);
    for (const pid_t worker : children()) kill(worker, SIGKILL);
    while (wait(nullptr) > 0) continue;
    expectValue(2);
    check(clUnloadPlatformCompiler(Session().platform));
    while (wait(nullptr) > 0) continue;
    expectValue(3);
  });
}

TEST_F(Workers, AreTriedAgainAfterOneCouldNotStart) {
  inChild([] {
    const Session session;
    const Kernel kernel = session.buildKernel("kernel void k(global int* out) { *out = 4; }");
    const auto out = session.makeBuffer<int>(1);
    check(clUnloadPlatformCompiler(session.platform));
    rlimit original{};
    getrlimit(RLIMIT_NOFILE, &original);
    const rlimit none{0, original.rlim_max};
    setrlimit(RLIMIT_NOFILE, &none);
    EXPECT_ANY_THROW(session.run(kernel, {{1}}, out));
    setrlimit(RLIMIT_NOFILE, &original);
    session.run(kernel, {{1}}, out);
    EXPECT_EQ(session.read(out)[0], 4);
  });
}

TEST_F(Workers, ServeAForkedChildApart) {
  inChild([] {
    expectValue(1);
    expectCompiler(true, [] { expectValue(2); });
    expectValue(3);
  });
}

}  // namespace
}  // namespace weft::test
