#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <linux/sockios.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "weft/disk_cache.h"
#include "weft/serialization.h"
#include "weft/target.h"

namespace weft {
namespace {

using testing::Contains;
using testing::HasSubstr;

class CompilerWorker : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(folder + "/a folder");
    int ends[2];
    ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], workerSocket);
    const char* words[] = {WEFT_COMPILER, workerFlag, nullptr};
    ASSERT_EQ(posix_spawn(&process, WEFT_COMPILER, &actions, nullptr, const_cast<char**>(words), environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket = ends[0];
  }

  void TearDown() override {
    close(socket);
    EXPECT_EQ(waitpid(process, nullptr, 0), process);
    std::filesystem::remove_all(folder);
  }

  BuildReply ask(const Request& request) const {
    EXPECT_TRUE(sendMessage(socket, encode(request)));
    return decode<BuildReply>(receiveMessage(socket).value()).value();
  }

  BuildReply build(const std::string& source, const std::string& options = "",
                   std::vector<EmbeddedHeader> headers = {}) {
    return ask(SourceRequest{source, options, folder, std::move(headers)});
  }

  /// Asks for code, hangs up while the worker is at it, and waits for the worker to end.
  void abandon(const CachePlace& fallback) {
    const PortableModule module = build("kernel void k(global float* x) { x[get_global_id(0)] = tan(*x); }").module;
    shutdown(socket, SHUT_RD);  // However quick the worker is, its reply cannot leave.
    ASSERT_TRUE(sendMessage(socket, encode(Request(CodeRequest{.module = module.bitcode,
                                                               .kernel = module.manifest.kernels.at(0),
                                                               .target = chooseTarget("", 0),
                                                               .fallback = fallback}))));
    for (int unread = 1; ioctl(socket, SIOCOUTQ, &unread) == 0 && unread != 0;) std::this_thread::yield();
    clockid_t clock = 0;
    ASSERT_EQ(clock_getcpuclockid(process, &clock), 0);
    const auto millisecondsOfWork = [&] {
      timespec time{};
      clock_gettime(clock, &time);
      return time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
    };
    siginfo_t end{};
    for (const auto start = millisecondsOfWork(); millisecondsOfWork() < start + 3 && end.si_pid == 0;)
      waitid(P_PID, process, &end, WEXITED | WNOWAIT | WNOHANG);
    shutdown(socket, SHUT_WR);
    waitid(P_PID, process, &end, WEXITED | WNOWAIT);
  }

  const std::string folder = testing::TempDir() + "weft-worker-" + std::to_string(getpid());
  pid_t process = 0;
  int socket = -1;
};

TEST_F(CompilerWorker, GivesEqualModulesForEqualRequests) {
  const std::string source = "kernel void k(global int* x) { *x = 1; }";
  const BuildReply first = build(source);
  EXPECT_EQ(build("broken").status, BuildStatus::Failure);
  EXPECT_EQ(first.log, "");
  EXPECT_EQ(first.module.manifest.kernels.at(0).name, "k");
  EXPECT_EQ(encode(build(source)), encode(first));
  EXPECT_TRUE(first.dependencies.repeatable);
  EXPECT_FALSE(first.dependencies.usesWorkingDirectory);
}

TEST_F(CompilerWorker, ListsWhatItReadAndWhereItLookedInVain) {
  std::ofstream(folder + "/name.h") << "#define NAME found";
  const BuildReply reply = build("#include <name.h>\nkernel void NAME() {}", R"(-I"a folder" -I /no/such/folder)");
  EXPECT_EQ(reply.module.manifest.kernels.at(0).name, "found");
  ASSERT_EQ(reply.dependencies.filesRead.size(), 1U);
  EXPECT_EQ(reply.dependencies.filesRead[0].path, folder + "/name.h");
  EXPECT_EQ(reply.dependencies.filesRead[0].digest, digestOf("#define NAME found"));
  EXPECT_THAT(reply.dependencies.missingPaths, Contains(folder + "/a folder/name.h"));
  EXPECT_THAT(reply.dependencies.missingPaths, Contains(HasSubstr("/no/such")));
  EXPECT_TRUE(reply.dependencies.usesWorkingDirectory);
}

TEST_F(CompilerWorker, PrefersTheFirstEmbeddedHeader) {
  std::ofstream(folder + "/name.h") << "#define NAME onDisk";
  const BuildReply reply = build(
      "#include \"inner/all.h\"\nkernel void NAME() {}", "-I .",
      {{"inner/all.h", "#include \"name.h\""}, {"name.h", "#define NAME first"}, {"name.h", "#define NAME second"}});
  EXPECT_EQ(reply.module.manifest.kernels.at(0).name, "first");
  EXPECT_TRUE(reply.dependencies.filesRead.empty());
}

TEST_F(CompilerWorker, SaysThatTheTimeIsNotToBeCached) {
  EXPECT_FALSE(build("constant char now[] = __TIME__;").dependencies.repeatable);
}

TEST_F(CompilerWorker, DeclaresExtensionFunctionsWhoseNamesArePasted) {
  const BuildReply reply =
      build("#define F(f) intel_##f\nkernel void k(global int* x) { *x = F(sub_group_shuffle)(1, 0); }");
  EXPECT_EQ(reply.log, "");
  EXPECT_EQ(reply.status, BuildStatus::Success);
}

TEST_F(CompilerWorker, RefusesBadOptions) {
  for (const char* options : {"stray", "--help", "-cl-mad-enable -D", "-I", "-cl-std=", "-x c", "-create-library"})
    EXPECT_EQ(build("", options).status, BuildStatus::InvalidOptions) << options;
  for (const char* options : {"-enable-link-options", "stray"})
    EXPECT_EQ(ask(LinkRequest{.options = options}).status, BuildStatus::InvalidOptions) << options;
}

TEST_F(CompilerWorker, LinksLibrariesThatStayOpen) {
  const auto object = [&](const char* source) {
    return ask(SourceRequest{.source = source, .compileOnly = true}).module;
  };
  const PortableModule caller = object("int f(void); kernel void k(global int* x) { *x = f(); }");
  const PortableModule library = ask(LinkRequest{{caller.bitcode}, "-create-library -enable-link-options"}).module;
  EXPECT_EQ(caller.kind, ModuleKind::Object);
  EXPECT_EQ(library.kind, ModuleKind::Library);
  EXPECT_THAT(ask(LinkRequest{{library.bitcode}}).log, HasSubstr("undefined function 'f'"));
  const BuildReply linked = ask(LinkRequest{{object("int f(void) { return 1; }").bitcode, library.bitcode}});
  EXPECT_EQ(linked.module.manifest.kernels.at(0).name, "k");
}

TEST_F(CompilerWorker, RepliesBeforeItEndsAtALimit) {
  const BuildReply reply = build("constant int x = " + std::string(4'000'000, '~') + "1;");
  EXPECT_EQ(reply.status, BuildStatus::Failure);
  EXPECT_THAT(reply.log, HasSubstr("nested too deeply"));
  EXPECT_FALSE(receiveMessage(socket));
}

TEST_F(CompilerWorker, LeavesSpeculativeCodeInTheCacheAfterTheApplicationHasEnded) {
  const CachePlace place{folder + "/cache", 1 << 20, digestOf("key")};
  const DiskCache cache(place.folder, place.capacity);
  cache.reserve(place.key);
  EXPECT_FALSE(cache.find(place.key));
  abandon(place);
  EXPECT_NE(decode<CodeReply>(cache.find(place.key).value_or("")).value_or(CodeReply()).object, "");
}

TEST_F(CompilerWorker, AddsNoFileToACacheFolderThatIsBeingDeleted) {
  const CachePlace place{folder + "/cache", 1 << 20, digestOf("key")};
  DiskCache(place.folder, place.capacity).reserve(place.key);
  ASSERT_TRUE(std::filesystem::remove(*std::filesystem::directory_iterator(place.folder)));
  abandon(place);
  EXPECT_TRUE(std::filesystem::is_empty(place.folder));
}

TEST_F(CompilerWorker, DoesNotBringBackACacheFolderThatHasGone) {
  abandon({folder + "/gone", 1 << 20, digestOf("key")});
  EXPECT_FALSE(std::filesystem::exists(folder + "/gone"));
}

TEST(CompilerIdentity, ComesFromTheFile) {
  EXPECT_GE(compilerIdentity(WEFT_COMPILER).value().size(), 8U);
  EXPECT_FALSE(compilerIdentity(WEFT_COMPILER ".absent"));
  EXPECT_FALSE(compilerIdentity(WEFT_TEST_SOURCE_DIR "/CMakeLists.txt"));
}

}  // namespace
}  // namespace weft
