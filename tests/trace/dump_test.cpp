#include "tests/trace/tool_test.h"

namespace weft::test {
namespace {

class Dump : public ToolTest {
 protected:
  std::string dump(const std::function<void()>& body) const { return runWith("WEFT_DUMP", "new/dump", body); }

  /// The one file whose name begins and ends so.
  fs::path only(const std::string& start, const std::string& ending) const {
    std::vector<fs::path> found;
    for (const fs::path& path : fs::directory_iterator(folder))
      if (path.filename().string().starts_with(start) && path.extension() == ending) found.push_back(path);
    EXPECT_EQ(found.size(), 1U) << start << "*" << ending;
    return found.at(0);
  }

  /// What weftc prints for a response file, in a folder that is not the application's.
  std::string weftc(const fs::path& file, const std::string& flags = "") const {
    const fs::path output = root / "output";
    const std::string command =
        "cd / && '" WEFTC "' '@" + file.string() + "' " + flags + " >'" + output.string() + "' 2>&1";
    EXPECT_NE(std::system(command.c_str()), -1);  // NOLINT(bugprone-command-processor): as a user would.
    return contentsOf(output);
  }

  const fs::path folder = root / "new/dump";
};

constexpr char gamma[] = R"(#include "scale.h"
kernel void look_up(global const float* table, global const int* keys, global float* out) {
  int i = get_global_id(0) + get_local_id(1);
  float x = table[keys[i]];
  out[i] = tgamma(x) * SCALE + OFFSET;
})";

TEST_F(Dump, SavesWhatWeftcRepeatsFromColdAndWarmCaches) {
  fs::create_directory(root / "headers");
  std::ofstream(root / "headers/scale.h") << "#define SCALE 3\n";
  for (int round = 0; round < 2; ++round) {
    fs::remove_all(folder);
    const std::string errors = dump([] {
      const Session session;
      const Kernel kernel = session.buildKernel(gamma, "-I headers -D \"OFFSET=(1 + 1)\"");
      fs::current_path("/");
      const auto out = session.makeBuffer<float>(2048);
      session.run(kernel, {{2048}, {64}}, session.makeBuffer<float>({4}), session.makeBuffer<int>(2048), out);
      EXPECT_NEAR(session.read(out)[5], 20, 1e-3);
    });
    EXPECT_EQ(errors, "");
    EXPECT_EQ(contentsOf(only("program-", ".cl")), gamma);
    EXPECT_CONTAINS(contentsOf(only("look_up-", ".args")), "--local-size=64,1,1\n");
    EXPECT_THAT(contentsOf(only("look_up-", ".report")),
                testing::ContainsRegex("^kernel look_up\nestimated cost\n +[0-9]+% line 5 . out.i. = tgamma"));
    EXPECT_CONTAINS(contentsOf(only("look_up-", ".s")), "\tret");
  }
  EXPECT_EQ(weftc(only("look_up-", ".args"), "--report"), contentsOf(only("look_up-", ".report")));
  EXPECT_TRUE(weftc(only("look_up-", ".args")) == contentsOf(only("look_up-", ".s")));
}

TEST_F(Dump, SavesABuildThatFails) {
  dump([] {
    const Session session;
    EXPECT_ANY_THROW(session.build("kernel void k() { NAME; }", "-DNAME=unheard_of"));
  });
  EXPECT_CONTAINS(contentsOf(only("failed-", ".log")), "unheard_of");
  EXPECT_CONTAINS(weftc(only("failed-", ".args")), "undeclared identifier 'unheard_of'");
}

TEST_F(Dump, SavesEmbeddedHeadersWithinItsFolder) {
  dump([] {
    const Session session;
    const Program header = session.makeProgram("#define NAME from_header");
    const Program program = session.makeProgram("#include \"a/name.h\"\nkernel void NAME() {}");
    const cl_program headers[] = {header, header};
    const char* names[] = {"a/name.h", "../../outside.h"};
    EXPECT_CL_SUCCESS(clCompileProgram(program, 0, nullptr, "", 2, headers, names, nullptr, nullptr));
  });
  EXPECT_CONTAINS(weftc(only("program-", ".args")), "@from_header(");
  EXPECT_FALSE(fs::exists(root / "new/outside.h"));
}

TEST_F(Dump, SavesABinaryThatCameWithNoSource) {
  std::ofstream(root / "bump.cl") << bump;
  std::ofstream(root / "bump.args") << '"' << (root / "bump.cl").string() << '"';
  ASSERT_EQ(weftc(root / "bump.args", "'--binary=" + (root / "bump.bin").string() + "'"), "");
  dump([&] {
    const Session session;
    const std::string binary = contentsOf("bump.bin");
    const size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const Program program(create(clCreateProgramWithBinary, session.context, 1, &session.device, &size,
                                 const_cast<const unsigned char**>(&bytes), nullptr));
    check(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
    session.run(Session::makeKernel(program, "bump"), {{1}}, session.makeBuffer<int>(1));
  });
  EXPECT_EQ(contentsOf(only("program-", ".bin")), contentsOf(root / "bump.bin"));
  EXPECT_EQ(weftc(only("bump-", ".args"), "--report"), contentsOf(only("bump-", ".report")));
}

TEST_F(Dump, SavesSpirvEvenIfItIsRefused) {
  const std::vector<uint32_t> header{0x07230203, 0x00010000, 0, 1, 0};
  dump([&] {
    const Session session;
    const Program program(create(clCreateProgramWithIL, session.context, header.data(), 4 * header.size()));
    EXPECT_CL_ERROR(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  });
  EXPECT_EQ(fs::file_size(only("failed-", ".spv")), 4 * header.size());
  EXPECT_EQ(weftc(only("failed-", ".args")), contentsOf(only("failed-", ".log")));
}

TEST_F(Dump, SaysOnceThatItCannotSave) {
  std::ofstream(root / "new") << "no folder";
  EXPECT_THAT(dump([] { launchBump(); }), testing::MatchesRegex("weft: WEFT_DUMP cannot save [^\n]*\n"));
}

}  // namespace
}  // namespace weft::test
