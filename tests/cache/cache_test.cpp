#include "tests/cache/cache_test.h"

#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "tests/support/cpus.h"

namespace weft::test {
namespace {

TEST_F(Cache, AWarmStartNeedsNoCompilerFromAnyDirectory) {
  expectCompiler(true, [] { expectValue(1); });
  expectCompiler(false, [&] {
    fs::current_path(root);
    expectValue(1);
  });
  expectCompiler(true, [] { expectValue(2); });
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
}

TEST_F(Cache, KeepsADraftAndTheCodeThatReplacesIt) {
  unsetenv("WEFT_DRAFTS");
  setenv("WEFT_SPECIALIZE", "eager", 1);
  expectCompiler(true, [] { expectValue(1); });
  EXPECT_EQ(entries().size(), 3);  // The third is the program.
  expectCompiler(false, [] { expectValue(1); });
  unsetenv("WEFT_SPECIALIZE");
  expectCompiler(false, [] { expectValue(1); });
}

TEST_F(Cache, CodeIsKeptForEachTarget) {
  inChild([] { expectValue(1); });
  for (const auto& [name, value] : {std::pair("WEFT_CPU", oldCpu), {"WEFT_CPU", newCpu}, {"WEFT_VECTOR_WIDTH", "2"}})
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

TEST_F(Cache, IsNotUsedIfItBelongsToAnotherUser) {
  inChild([] { expectValue(1); });
  const std::vector<fs::path> kept = entries();
  constexpr uid_t another = 54321;
  if (chown(folder.c_str(), another, -1) != 0) GTEST_SKIP() << "only root can give a file away";
  expectCompiler(true, [] { expectValue(1); });
  inChild([] { expectValue(2); });
  EXPECT_EQ(entries(), kept);

  ASSERT_EQ(chown(folder.c_str(), geteuid(), -1), 0);
  expectCompiler(false, [] { expectValue(1); });
  for (const fs::path& entry : kept) ASSERT_EQ(chown(entry.c_str(), another, -1), 0);
  expectCompiler(true, [] { expectValue(1); });
}

TEST_F(Cache, MayBeFullOrReadOnly) {
  if (!canMountPrivately()) GTEST_SKIP() << "the system allows no user namespace";
  inChild([&] {
    mountPrivately(root, "size=128k");
    inChild([] { expectValue(1); });
    const std::vector<fs::path> kept = entries();
    const auto expectOnlyTheKeptOnesToBeFound = [&] {
      expectCompiler(false, [] { expectValue(1); });
      expectCompiler(true, [] { expectValue(2); });
      EXPECT_EQ(entries(), kept);
    };
    write("filler", std::string(128 << 10, 'x'));
    expectOnlyTheKeptOnesToBeFound();
    fs::remove(root / "filler");
    ASSERT_EQ(mount(nullptr, root.c_str(), nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY, nullptr), 0);
    expectOnlyTheKeptOnesToBeFound();
  });
}

TEST_F(Cache, IsSharedByProcessesThatRace) {
  inChild([] {
    for (int doubling = 0; doubling < 3; ++doubling) ASSERT_GE(fork(), 0);
    for (int value = 0; value < 4; ++value) expectValue(value);
    for (int status = 0; wait(&status) > 0;) EXPECT_EQ(status, 0);
  });
  expectCompiler(false, [] { expectValue(3); });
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

}  // namespace
}  // namespace weft::test
