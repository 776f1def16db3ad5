#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <random>
#include <ranges>
#include <thread>

#include "tests/cache/cache_test.h"

namespace weft::test {
namespace {

class Workers : public Cache {
 protected:
  /// Makes the test use a copy of the driver, which finds `compiler` in weftc's place.
  void installWith(const fs::path& compiler) const {
    fs::create_directories(root / "bin");
    fs::create_directories(root / "lib");
    fs::copy_file(WEFT_DRIVER, root / "lib/libweft.so");
    fs::create_directory_symlink(fs::path(WEFT_DRIVER).replace_filename("weft"), root / "lib/weft");
    fs::create_symlink(compiler, root / "bin/weftc");
    write("weft.icd", (root / "lib/libweft.so").string() + "\n");
    setenv("OCL_ICD_VENDORS", (root / "weft.icd").c_str(), 1);
    setenv("WEFT_TEST_FAULT", (root / "fault").c_str(), 1);
  }
};

std::string logOfFailedBuild(const Session& session) {
  const Program program = session.makeProgram("kernel void k() {}");
  EXPECT_CL_ERROR(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  return session.buildLog(program);
}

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

TEST_F(Workers, MayBeKilledAtAnyMoment) {
  inChild([] {
    adoptWorkers();
    std::mt19937 random(1);
    for (int value = 0; value < 30; ++value) {
      const std::jthread killer([delay = std::chrono::microseconds(random() % 30'000)] {
        std::this_thread::sleep_for(delay);
        for (const pid_t worker : children()) kill(worker, SIGKILL);
      });
      expectValue(value);
    }
  });
}

TEST_F(Workers, LeaveAloneAFileThatTookTheirSocketsNumber) {
  inChild([&] {
    const Session session;
    session.build("kernel void first() {}");
    for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; ++descriptor) close(descriptor);
    std::array<std::array<int, 2>, 8> pairs{};
    for (auto& ends : pairs) ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()), 0);
    expectValue(1);
    for (const int end : pairs | std::views::join) {
      char byte = 0;
      EXPECT_EQ(read(end, &byte, 1), -1);
      EXPECT_EQ(errno, EAGAIN);
    }
  });
}

TEST_F(Workers, AreNeverOfAnotherBuildThanTheOneThatTheDriverFoundAsItLoaded) {
  inChild([&] {
    installWith(WEFT_COMPILER);
    const Session session;
    const fs::path compiler = root / "bin/weftc";
    fs::remove(compiler);
    EXPECT_CONTAINS(logOfFailedBuild(session), "is missing");
    fs::create_symlink(WEFT_FAULTY_COMPILER, compiler);
    EXPECT_CONTAINS(logOfFailedBuild(session), "has been replaced");
    fs::remove(compiler);
    fs::create_symlink(WEFT_COMPILER, compiler);
    expectValue(1);
  });
}

TEST_F(Workers, AreLookedForAgainIfThereWasNoneAtFirst) {
  inChild([&] {
    installWith(root / "later");
    EXPECT_CONTAINS(logOfFailedBuild(Session()), "is missing");
    fs::create_symlink(WEFT_COMPILER, root / "later");
    expectValue(1);
  });
}

TEST_F(Workers, ThatKeepFailingFailTheBuild) {
  inChild([&] {
    installWith(WEFT_FAULTY_COMPILER);
    for (const char* fault : {"dies", "cuts-replies", "garbles-replies"}) {
      write("fault", fault);
      EXPECT_CONTAINS(logOfFailedBuild(Session()), "crashed, was killed or could not start");
      check(clUnloadCompiler());
    }
  });
}

TEST_F(Workers, ThatDieOfAKernelAreAskedForItAtWidthOne) {
  inChild([&] {
    installWith(WEFT_FAULTY_COMPILER);
    unsetenv("WEFT_VERIFY_IR");
    write("fault", "dies-unless-scalar");
    expectValue(1);
  });
}

TEST_F(Workers, ThatDieOfAKernelFailItsLaunchUnderVerification) {
  inChild([&] {
    installWith(WEFT_FAULTY_COMPILER);
    setenv("WEFT_VERIFY_IR", "1", 1);
    write("fault", "dies-unless-scalar");
    Session session;
    std::string reason;
    const auto keep = [](const char* text, const void*, size_t, void* to) { *static_cast<std::string*>(to) += text; };
    session.context = Context(create(clCreateContext, nullptr, 1, &session.device, +keep, &reason));
    session.queue = session.makeQueue();
    const Event launch = session.enqueue(session.buildKernel("kernel void k() {}"), {{1}});
    EXPECT_CL_ERROR(clWaitForEvents(1, launch.address()), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_CONTAINS(reason, "crashed");
  });
}

TEST_F(Workers, ThatAreLeftAloneFinishSpeculativeCodeForTheNextRun) {
  const auto launchEagerly = [] {
    setenv("WEFT_SPECIALIZE", "eager", 1);
    const Session session;
    const auto out = session.makeBuffer<int>(1 << 16);
    const Kernel kernel = session.buildKernel(
        "kernel void k(global int* out, int divisor) { out[get_global_id(0)] = (int)get_global_id(0) / divisor; }");
    session.run(kernel, {{out.count}, {64}}, out, 7);
    EXPECT_EQ(session.read(out)[70], 10);
  };
  inChild([&] {
    installWith(WEFT_FAULTY_COMPILER);
    write("fault", "abandons-speculation");
    expectCompiler(true, launchEagerly);
    expectCompiler(false, launchEagerly);
  });
}

TEST_F(Workers, ThatRecoverCompileWhatKeptFailing) {
  inChild([&] {
    installWith(WEFT_FAULTY_COMPILER);
    const Session session;
    const auto out = session.makeBuffer<int>(1);
    const Kernel kernel = session.buildKernel(
        "global int first = 7; kernel void k(global int* out) { *out = first++; }", "-cl-std=CL3.0");
    write("fault", "dies");
    for (int launch = 0; launch < 6; ++launch) EXPECT_ANY_THROW(session.run(kernel, {{1}}, out));
    write("fault", "none");
    // A launch may still meet the last of the compilations that were doomed.
    for (int launch = 0; launch < 2; ++launch) clWaitForEvents(1, session.enqueue(kernel, {{1}}).address());
    session.run(kernel, {{1}}, out);
    EXPECT_GE(session.read(out)[0], 7);
  });
}

}  // namespace
}  // namespace weft::test
