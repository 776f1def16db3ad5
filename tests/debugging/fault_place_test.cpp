// The line and the work-items in the message about a fault.
#include <regex>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

class FaultPlace : public DeviceTest {
 protected:
  FaultPlace() {
    const auto listen = [](const char* text, const void*, size_t, void* last) {
      if (contains(text, "kernel k ")) *static_cast<std::string*>(last) = text;
    };
    context = Context(create(clCreateContext, nullptr, 1, &device, +listen, static_cast<void*>(&heard)));
    queue = makeQueue();
  }

  /// The body begins on line 3. `p` is null for the work-item (37, 5) alone.
  std::string messageOf(const std::string& body, const std::string& options, const Range& range) {
    const Kernel kernel = buildKernel(
        "kernel void k(global int* a, global int* null) {\n"
        "  int x = get_global_id(0), y = get_global_id(1); global int* p = x == 37 && y == 5 ? null : a;\n" +
            body + "\n}",
        options);
    heard.clear();
    EXPECT_ANY_THROW(run(kernel, range, makeBuffer<int>(1 << 16), cl_mem{}));
    return heard;
  }

  /// The number of work-items that the message names, or 0 if (37, 5) is not among them.
  static int suspectsIn(const std::string& message) {
    std::smatch ids;
    if (!std::regex_search(message, ids, std::regex(R"(work-items? \((\d+)(?:\.\.(\d+))?, (\d+)(?:\.\.(\d+))?\))")))
      return 0;
    const auto along = [&](int match, int id) {
      const int first = std::stoi(ids[match]);
      const int last = ids[match + 1].matched ? std::stoi(ids[match + 1]) : first;
      return first <= id && id <= last ? last - first + 1 : 0;
    };
    return along(1, 37) * along(3, 5);
  }

  const std::string unoptimized = "-g -cl-opt-disable";
  std::string heard;
};

TEST_F(FaultPlace, IsExactWithoutOptimization) {
  for (const std::string line : {"p[x] = y;", "vstore4((int4)y, x, p);", "atomic_inc(p + x);",
                                 "typedef struct { int v[64]; } Big; ((global Big*)p)[1] = *(global Big*)a;"})
    EXPECT_CONTAINS(messageOf("barrier(CLK_GLOBAL_MEM_FENCE);\n" + line, unoptimized, {{50, 9}, {10, 3}, {2, 1}}),
                    ", in work-item (37, 5), at k.cl:4: " + line);
}

TEST_F(FaultPlace, IsAVectorOfWorkItemsInOptimizedCode) {
  const Range ranges[] = {{{256, 16}, {256, 2}}, {{256, 16}},         {{64, 16}, {4, 4}},
                          {{64, 64}, {1, 32}},   {{256, 64}, {2, 1}}, {{50, 9}, {10, 3}, {2, 1}}};
  for (const Range& range : ranges)
    for (const std::string before : {"", "a[y * 256 + x] = get_local_id(0); barrier(CLK_GLOBAL_MEM_FENCE);"}) {
      const std::string message = messageOf(before + "\np[y * 256 + x] = y;", "-g", range);
      EXPECT_CONTAINS(message, ", at k.cl:4: p[y * 256 + x] = y;");
      EXPECT_GE(suspectsIn(message), 1) << message;
      EXPECT_LE(suspectsIn(message), 256) << message;
    }
}

TEST_F(FaultPlace, IsNoEarlierWorkItemIfTheAccessWasHoisted) {
  const std::string message = messageOf("a[y * 256 + x] = *(y == 5 ? null : a + 65535);", "-g", {{64, 64}, {64, 8}});
  std::smatch rows;
  ASSERT_TRUE(std::regex_search(message, rows, std::regex(R"(, (\d+)(?:\.\.(\d+))?\))"))) << message;
  EXPECT_LE(std::stoi(rows[1]), 5) << message;
  EXPECT_GE(std::stoi(rows[rows[2].matched ? 2 : 1]), 5) << message;
}

TEST_F(FaultPlace, OfADivergentBarrierIsOneThatWaits) {
  EXPECT_CONTAINS(messageOf("if (x < 40)\nbarrier(CLK_LOCAL_MEM_FENCE);\nbarrier(CLK_GLOBAL_MEM_FENCE);", unoptimized,
                            {{64}, {16}}),
                  "part of a work-group reached, in work-item (32), at k.cl:4: barrier(CLK_LOCAL_MEM_FENCE);");
}

TEST_F(FaultPlace, TellsTheStringsOfALinkedProgramApart) {
  const Program units[] = {makeProgram("void put(global int* p) {\n\n*p = 1; }"),
                           makeProgram("void put(global int* p);\nkernel void k(global int* p) { put(p); }")};
  for (const std::string& options : {unoptimized, std::string("-g")}) {
    for (const Program& unit : units)
      check(clCompileProgram(unit, 0, nullptr, options.c_str(), 0, nullptr, nullptr, nullptr, nullptr));
    const cl_program inputs[] = {units[0], units[1]};
    const Program linked(create(clLinkProgram, context, 0, nullptr, nullptr, 2, inputs, nullptr, nullptr));
    EXPECT_ANY_THROW(run(makeKernel(linked, "k"), {{1}}, cl_mem{}));
    EXPECT_CONTAINS(std::exchange(heard, ""), ", at k-2.cl:3: *p = 1; }");
  }
}

TEST_F(FaultPlace, IsNotGuessedWithoutLines) {
  const std::string message = messageOf("p[x] = y;", "", {{64, 8}});
  EXPECT_CONTAINS(message, "kernel k accessed invalid memory");
  EXPECT_FALSE(contains(message, "work-item") || contains(message, ".cl:")) << message;
}

}  // namespace
}  // namespace weft::test
