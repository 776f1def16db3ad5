// The application that gdb and perf are pointed at. It runs a kernel whose arguments are a buffer that holds 0, 1, 2
// and so on, and the buffer's length. The program is a string of source, or else a .spv or .bin file.
//
//   debuggee FILE KERNEL GLOBAL_SIZE LOCAL_SIZE [FILE_FOR_THE_BINARY]
#include <fstream>
#include <iostream>
#include <numeric>

#include "tests/support/session.h"

namespace weft::test {
namespace {

Program load(const Session& session, const std::string& path) {
  std::ifstream file(path);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  const size_t size = text.size();
  if (path.ends_with(".spv")) return Program(create(clCreateProgramWithIL, session.context, text.data(), size));
  if (!path.ends_with(".bin")) return session.makeProgram(text);
  const auto* bytes = reinterpret_cast<const unsigned char*>(text.data());
  return Program(create(clCreateProgramWithBinary, session.context, 1, &session.device, &size, &bytes, nullptr));
}

void store(cl_program program, const std::string& path) {
  size_t size = 0;
  check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
  std::string binary(size, '\0');
  char* bytes = binary.data();
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, static_cast<void*>(&bytes), nullptr));
  std::ofstream(path) << binary;
}

void run(const std::vector<std::string>& words) {
  const Session session;
  const Program program = load(session, words.at(1));
  if (clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr) != CL_SUCCESS)
    throw std::runtime_error(session.buildLog(program));
  if (words.size() > 5) store(program, words[5]);
  std::vector<int> values(std::stoul(words.at(3)));
  std::iota(values.begin(), values.end(), 0);
  const auto data = session.makeBuffer(values);
  session.run(Session::makeKernel(program, words.at(2)), {{values.size()}, {std::stoul(words.at(4))}}, data,
              static_cast<int>(values.size()));
  std::cout << "the first result is " << session.read(data).front() << '\n';
}

}  // namespace
}  // namespace weft::test

int main(int argc, char** argv) try { weft::test::run({argv, argv + argc}); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
