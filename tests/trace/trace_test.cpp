#include <sys/resource.h>
#include <sys/wait.h>

#include <set>

#include <llvm/Support/JSON.h>

#include "tests/command_buffers/fixture.h"
#include "tests/trace/tool_test.h"

namespace weft::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Pair;

struct TraceEvent {
  std::string phase, category, name;
  int64_t process, thread, id;
  double start, end;
  llvm::json::Object notes;

  std::string text(const char* key) const { return notes.getString(key).value_or("").str(); }
  int64_t number(const char* key) const { return notes.getInteger(key).value_or(0); }
};

class Trace : public ToolTest {
 protected:
  std::string trace(const std::function<void()>& body) const { return runWith("WEFT_TRACE", "trace.json", body); }

  /// Throws unless the whole file is JSON.
  std::vector<TraceEvent> events() const {
    auto document = llvm::json::parse(contentsOf(path));
    if (!document) throw std::runtime_error(llvm::toString(document.takeError()));
    std::vector<TraceEvent> all;
    for (const llvm::json::Value& value : *document->getAsObject()->getArray("traceEvents")) {
      const llvm::json::Object& event = *value.getAsObject();
      const double start = event.getNumber("ts").value();
      all.push_back({event.getString("ph").value().str(), event.getString("cat").value_or("").str(),
                     event.getString("name").value().str(), event.getInteger("pid").value(),
                     event.getInteger("tid").value(), event.getInteger("id").value_or(0), start,
                     start + event.getNumber("dur").value_or(0),
                     event.getObject("args") ? *event.getObject("args") : llvm::json::Object()});
    }
    return all;
  }

  std::vector<TraceEvent> spans(const std::string& name) const {
    std::vector<TraceEvent> found = events();
    std::erase_if(found, [&](const TraceEvent& each) { return each.phase != "X" || each.name != name; });
    return found;
  }

  /// For each arrow, the names of the innermost spans around its ends.
  std::vector<std::pair<std::string, std::string>> arrows() const {
    const std::vector<TraceEvent> all = events();
    const auto around = [&](const TraceEvent& point) {
      TraceEvent innermost{};
      for (const TraceEvent& span : all)
        if (span.phase == "X" && span.thread == point.thread && span.start <= point.start && point.start <= span.end &&
            span.start > innermost.start)
          innermost = span;
      return innermost.name;
    };
    std::vector<std::pair<std::string, std::string>> found;
    for (const TraceEvent& from : all)
      for (const TraceEvent& to : all)
        if (from.phase == "s" && to.phase == "f" && from.id == to.id) {
          EXPECT_LE(from.start, to.start);
          found.emplace_back(around(from), around(to));
        }
    return found;
  }

  const fs::path path = root / "trace.json";
};

TEST_F(Trace, HoldsEachCommandByTheTimeItCompletes) {
  const std::string errors = trace([&] {
    const Session session;
    fs::current_path("/");
    const Kernel kernel = session.buildKernel(bump);
    const auto data = session.makeBuffer<int>(4);
    setArguments(kernel, data);
    // The first waits for its code, and the others run in place with no event.
    for (const size_t items : {1, 2, 3, 4}) {
      check(clEnqueueNDRangeKernel(session.queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
      check(clFinish(session.queue));
      const std::vector<TraceEvent> launches = spans("bump");
      ASSERT_EQ(launches.size(), items);
      EXPECT_EQ(launches.back().category, "kernel");
      EXPECT_EQ(launches.back().notes.getArray("global size")->front().getAsInteger(), items);
    }
    EXPECT_THAT(session.read(data), ElementsAre(4, 3, 2, 1));
  });
  EXPECT_EQ(errors, "");
  EXPECT_EQ(spans("clEnqueueNDRangeKernel").size(), 4U);
  EXPECT_EQ(spans("READ_BUFFER").size(), 1U);
}

TEST_F(Trace, GetsTheLastCallsAtExit) {
  trace([] {
    launchBump();
    std::exit(0);
  });
  EXPECT_EQ(spans("clReleaseContext").size(), 1U);
}

TEST_F(Trace, KeepsLittleInMemory) {
  constexpr size_t calls = 5000;
  trace([] {
    const Session session;
    for (size_t call = 0; call < calls; ++call) clFlush(session.queue);
  });
  EXPECT_GT(spans("clFlush").size(), calls - 1000);
}

TEST_F(Trace, NamesTheStepsOfACommandBuffer) {
  struct Recorder : CommandBufferTest {
    void TestBody() override {
      const auto data = makeBuffer<cl_uint>(8);
      setArguments(mix, data, data, 1U);
      const CommandBuffer buffer = makeCommandBuffer({queue});
      recordLaunch(buffer, mix, 4);
      check(record(KHR(clCommandCopyBuffer), buffer, data.get(), data.get(), size_t{0}, size_t{16}, size_t{16}));
      check(KHR(clFinalizeCommandBuffer)(buffer));
      for (int round = 0; round < 3; ++round) {
        check(replay(buffer));
        check(clFinish(queue));
      }
    }
  };
  trace([] { Recorder().TestBody(); });
  for (const char* name : {"COMMAND_BUFFER_KHR", "mix_in", "clCommandCopyBufferKHR"}) {
    const auto isCommand = [](const TraceEvent& span) { return span.category != "api"; };
    EXPECT_EQ(std::ranges::count_if(spans(name), isCommand), 3) << name;
  }
}

TEST_F(Trace, SharesAddUpToTheLaunch) {
  trace([] {
    setenv("WEFT_THREADS", "3", 1);
    const Session session;
    const Kernel kernel = session.buildKernel(R"(
        kernel void spin(global uint* a, int n) {
          for (int i = 0; i < n; ++i) a[get_global_id(0)] = a[get_global_id(0)] * 3 + get_local_id(0);
        })");
    session.run(kernel, {{64 * 100}, {64}}, session.makeBuffer<int>(64 * 100), 1000);
  });
  const TraceEvent launch = spans("spin").at(0);
  int64_t groups = 0;
  for (const TraceEvent& share : spans("share")) {
    if (share.text("of") != "spin") continue;
    groups += share.number("parts");
    EXPECT_TRUE(launch.start <= share.start && share.end <= launch.end);
    EXPECT_TRUE(std::ranges::any_of(
        events(), [&](const TraceEvent& each) { return each.name == "thread_name" && each.thread == share.thread; }));
  }
  EXPECT_EQ(groups, 100);
}

TEST_F(Trace, GivesTheWidthThatRan) {
  trace([] {
    setenv("WEFT_PLAN", "x4", 1);
    const Session session;
    session.run(session.buildKernel(bump), {{1 << 16}}, session.makeBuffer<int>(1 << 16));
  });
  EXPECT_EQ(spans("bump").at(0).number("width"), 4);
}

TEST_F(Trace, TellsCompilationsFromCacheHits) {
  for (const char* name : {"compile", "cache hit"}) {
    fs::remove(path);
    trace([] {
      setenv("WEFT_DRAFTS", "0", 1);  // A draft that is held up as it runs would be compiled again.
      launchBump();
    });
    ASSERT_EQ(spans("compile").size() + spans("cache hit").size(), 2U);
    EXPECT_EQ(spans(name).at(0).text("for"), "a program");
    EXPECT_EQ(spans(name).at(1).text("for"), "bump");
  }
}

TEST_F(Trace, DrawsArrowsFromWhatACommandWaitedFor) {
  trace([] {
    const Session session;
    const Program program = session.build("kernel void first() {} kernel void second() {} kernel void third() {}");
    const Queue other = session.makeQueue();
    const auto launch = [&](cl_command_queue queue, const char* name, const Event* after) {
      Event event;
      const size_t one = 1;
      check(clEnqueueNDRangeKernel(queue, Session::makeKernel(program, name), 1, nullptr, &one, nullptr, after ? 1 : 0,
                                   after ? after->address() : nullptr, event.out()));
      return event;
    };
    const Event gate(create(clCreateUserEvent, session.context));
    const Event first = launch(session.queue, "first", &gate);
    launch(other, "second", &first);
    const Event third = launch(other, "third", nullptr);
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    check(clFinish(other));
    check(clEnqueueMarkerWithWaitList(session.queue, 1, third.address(), nullptr));
  });
  EXPECT_THAT(arrows(), testing::IsSupersetOf({Pair("clSetUserEventStatus", "first"), Pair("first", "second"),
                                               Pair("second", "third"), Pair("third", "MARKER"),
                                               Pair("clEnqueueNDRangeKernel", "second")}));
  EXPECT_THAT(arrows(), testing::Not(Contains(Pair("first", "third"))));
}

TEST_F(Trace, GivesTheReasonsOfFailuresAsText) {
  trace([] {
    const Session session;
    EXPECT_NE(clBuildProgram(session.makeProgram(bump), 0, nullptr, "-caf\xe9\\", nullptr, nullptr), CL_SUCCESS);
    const Kernel kernel = session.buildKernel("kernel void größe(global int* a) { *a = 1; }");
    setArguments(kernel, cl_mem{});
    session.enqueue(kernel, {{1}});
    EXPECT_NE(clFinish(session.queue), CL_SUCCESS);
  });
  EXPECT_EQ(spans("clBuildProgram").at(0).number("error"), CL_INVALID_BUILD_OPTIONS);
  EXPECT_CONTAINS(spans("clBuildProgram").at(0).text("reason"), "'-caf\uFFFD");
  EXPECT_CONTAINS(spans("größe").at(0).text("reason"), "invalid memory");
}

TEST_F(Trace, IsSharedByForksAndLaterRuns) {
  trace([] { launchBump(); });
  trace([] {
    launchBump();
    const Session session;
    clFlush(session.queue);
    constexpr int children = 3;
    for (int child = 0; child < children; ++child)
      if (fork() == 0) {
        launchBump(200);
        _exit(0);
      }
    launchBump(200);
    for (int child = 0, status = -1; child < children; ++child) EXPECT_TRUE(wait(&status) > 0 && status == 0);
  });
  std::set<int64_t> processes;
  for (const TraceEvent& launch : spans("bump")) processes.insert(launch.process);
  EXPECT_EQ(processes.size(), 5U);
  EXPECT_EQ(spans("bump").size(), 802U);
  EXPECT_EQ(spans("clFlush").size(), 1U);
}

TEST_F(Trace, GoesOnAfterAWriteThatWasCutShort) {
  trace([] { launchBump(); });
  fs::resize_file(path, fs::file_size(path) - 20);
  trace([] { launchBump(); });
  EXPECT_EQ(spans("bump").size(), 2U);
}

TEST_F(Trace, StaysWholeAtTheLimitOnItsSize) {
  trace([] { launchBump(); });
  const std::string errors = trace([&] {
    const rlimit limit{fs::file_size(path) + 10'000, RLIM_INFINITY};
    setrlimit(RLIMIT_FSIZE, &limit);
    launchBump(200);
  });
  EXPECT_THAT(errors, testing::MatchesRegex("weft: nothing more is written to [^\n]*: File too large\n"));
  EXPECT_GT(spans("bump").size(), 1U);
}

TEST_F(Trace, LeavesAnotherFileAloneAndSaysSoOnce) {
  std::ofstream(path) << "[1,\n2\n]}\n";
  for (const char* name : {"trace.json", "missing/trace.json", "."})
    EXPECT_THAT(runWith("WEFT_TRACE", name, [] { launchBump(3); }),
                testing::MatchesRegex("weft: nothing more is written to WEFT_TRACE=[^\n]*\n"));
  EXPECT_EQ(contentsOf(path), "[1,\n2\n]}\n");
}

TEST_F(Trace, TakesOnAndOff) {
  runWith("WEFT_TRACE", "off", [] { launchBump(); });
  EXPECT_FALSE(fs::exists(root / "off") || fs::exists(root / "weft-trace.json"));
  runWith("WEFT_TRACE", "1", [] { launchBump(); });
  fs::rename(root / "weft-trace.json", path);
  EXPECT_EQ(spans("bump").size(), 1U);
}

}  // namespace
}  // namespace weft::test
