#include "tests/support/child_process.h"

#include <gtest/gtest.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/wait.h>

#include <fstream>
#include <system_error>

namespace weft::test {
namespace {

int waitStatusOf(const std::function<bool()>& succeeds) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    const bool succeeded = succeeds();
    std::fflush(stdout);
    _exit(succeeded ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

bool tryToMount(const std::string& folder, const std::string& options) {
  const std::string user = std::to_string(geteuid());
  const std::string group = std::to_string(getegid());
  if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
  std::ofstream("/proc/self/setgroups") << "deny";
  std::ofstream("/proc/self/uid_map") << user + " " + user + " 1";
  std::ofstream("/proc/self/gid_map") << group + " " + group + " 1";
  return mount("none", folder.c_str(), "tmpfs", 0, options.c_str()) == 0;
}

}  // namespace

void inChild(const std::function<void()>& body) {
  const auto passes = [&] {
    EXPECT_NO_THROW(body());
    return !testing::Test::HasFailure();
  };
  EXPECT_EQ(waitStatusOf(passes), 0);
}

void mountPrivately(const std::string& folder, const std::string& options) {
  if (!tryToMount(folder, options)) throw std::system_error(errno, std::generic_category(), "mounting on " + folder);
}

bool canMountPrivately() {
  return waitStatusOf([] { return tryToMount(testing::TempDir(), ""); }) == 0;
}

}  // namespace weft::test
