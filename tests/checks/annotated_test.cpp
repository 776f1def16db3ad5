// Runs every kernel of the files in kernels/. The findings must be on just those lines that end in `// !KIND`.
#include <filesystem>
#include <fstream>
#include <numeric>
#include <regex>
#include <set>

#include "tests/checks/checked_test.h"

namespace weft::test {
namespace {

using Places = std::set<std::pair<int64_t, std::string>>;

/// `in` holds 0, 1, 2 and so on, `out` zeros, and nobody has written `fresh`. These have 128 elements and `scratch` 32.
constexpr char options[] =
    "-cl-std=CL3.0 -DNOINLINE=__attribute__((noinline)) -Dgid=((int)get_global_id(0)) -Dlid=((int)get_local_id(0)) "
    "-DARGUMENTS=\"global int* out, global int* in, global int* fresh, local int* scratch\"";
constexpr size_t items = 128, groupSize = 32;

Places annotationsIn(const std::string& source) {
  const std::regex annotation("!([a-z-]+)");
  Places places;
  std::istringstream lines(source);
  int64_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    line.erase(0, line.find("// !"));
    for (std::sregex_iterator each(line.begin(), line.end(), annotation); each != std::sregex_iterator(); ++each)
      places.emplace(number, (*each)[1]);
  }
  return places;
}

class AnnotatedKernels : public CheckedTest, public testing::WithParamInterface<const char*> {};

TEST_P(AnnotatedKernels, HaveTheirFindingsAndNoOthers) {
  std::ifstream file(std::filesystem::path(WEFT_TEST_SOURCE_DIR) / "kernels" / (GetParam() + std::string(".cl")));
  const std::string source(std::istreambuf_iterator<char>(file), {});
  const Program program = build(source, options);
  std::istringstream names(infoString(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES));
  std::vector<int> ascending(items);
  std::iota(ascending.begin(), ascending.end(), 0);

  size_t kernels = 0;
  for (std::string name; std::getline(names, name, ';'); ++kernels) {
    const Kernel kernel = makeKernel(program, name);
    const auto out = makeBuffer<int>(items), in = makeBuffer(ascending);
    const Memory fresh = makeUnwritten(items * sizeof(int));
    setArguments(kernel, out, in, fresh, Local{groupSize * sizeof(int)});
    const cl_int status = clWaitForEvents(1, enqueue(kernel, {{items}, {groupSize}}).address());
    EXPECT_EQ(status != CL_SUCCESS, name.starts_with("fails_")) << name;
  }
  EXPECT_GT(kernels, 0);

  Places found;
  for (const Finding& finding : newFindings())
    for (const char* line : {"line", "other_line"})
      if (finding.number(line) > 0) found.emplace(finding.number(line), finding.text("kind"));
  EXPECT_EQ(found, annotationsIn(source));
}

INSTANTIATE_TEST_SUITE_P(All, AnnotatedKernels,
                         testing::Values("bounds", "races", "synchronization", "uninitialized", "groups", "misuse"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace weft::test
