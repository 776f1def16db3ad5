// The read-only cache below the user's own.
#include "tests/cache/cache_test.h"

namespace weft::test {
namespace {

class SiteCache : public Cache {
 protected:
  SiteCache() {
    inChild([] { expectValue(1); });
    fs::rename(folder, site);
    setenv("WEFT_SITE_CACHE_DIR", site.c_str(), 1);
  }
  ~SiteCache() override { unsetenv("WEFT_SITE_CACHE_DIR"); }

  std::vector<fs::path> siteEntries() const { return {fs::directory_iterator(site), {}}; }

  /// Runs what the site has compiled, with a cold cache of the user's.
  void expectRefusal(const std::string& reason) const {
    fs::remove_all(folder);
    expectCompiler(true, [&] {
      testing::internal::CaptureStderr();
      expectValue(1);
      EXPECT_EQ(testing::internal::GetCapturedStderr(),
                reason.empty() ? "" : "weft: WEFT_SITE_CACHE_DIR=" + site.string() + " is refused: " + reason + "\n");
    });
  }

  const fs::path site = root / "site";
};

TEST_F(SiteCache, IsReadAndNeverWritten) {
  const std::vector<fs::path> kept = siteEntries();
  expectCompiler(false, [] { expectValue(1); });
  EXPECT_FALSE(fs::exists(folder));
  expectCompiler(true, [] { expectValue(2); });
  expectCompiler(false, [] { expectValue(2); });
  EXPECT_EQ(siteEntries(), kept);
}

TEST_F(SiteCache, IsOffWithTheCache) {
  expectCompiler(true, [] {
    setenv("WEFT_CACHE_SIZE", "0", 1);
    expectValue(1);
  });
}

TEST_F(SiteCache, IsRefusedIfOthersCanWriteItOrItIsMissing) {
  fs::permissions(site, fs::perms::group_write, fs::perm_options::add);
  expectRefusal("other users can write to it");
  fs::permissions(site, fs::perms::owner_all);
  for (const fs::path& entry : siteEntries()) fs::permissions(entry, fs::perms::others_write, fs::perm_options::add);
  expectRefusal("");
  fs::remove_all(site);
  expectRefusal("No such file or directory");
}

TEST_F(SiteCache, MayBelongToRootAndToNoOtherUser) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can act as another user";
  if ((fs::status(root.parent_path()).permissions() & fs::perms::others_exec) == fs::perms::none)
    GTEST_SKIP() << "other users cannot enter the folder for temporary files";
  constexpr uid_t another = 54321;
  for (const fs::path& entry : siteEntries()) fs::permissions(entry, fs::perms{0644});
  for (const fs::path& path : {root, site}) fs::permissions(path, fs::perms{0755});
  expectCompiler(false, [] {
    const Session loadsTheDriver;  // The other user may have no access to the build.
    ASSERT_EQ(seteuid(another), 0);
    expectValue(1);
  });
  ASSERT_EQ(chown(site.c_str(), another, -1), 0);
  expectRefusal("it belongs to another user");
}

}  // namespace
}  // namespace weft::test
