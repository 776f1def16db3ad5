#include "tests/random_kernels/runner/device.h"

#include <cstring>
#include <sstream>

#include "tests/random_kernels/tree/expression_printer.h"
#include "tests/random_kernels/tree/printer.h"
#include "tests/support/guarded_memory.h"

namespace weft::fuzz {
namespace {

using test::check;

/// A buffer whose host memory touches a guard page.
struct GuardedBuffer {
  GuardedBuffer(const test::Session& session, size_t size, test::GuardedMemory::Edge edge)
      : memory(size, edge),
        handle(test::create(clCreateBuffer, session.context, CL_MEM_USE_HOST_PTR, size, memory.data())) {}

  test::GuardedMemory memory;
  test::Memory handle;
};

using Buffers = std::map<int, GuardedBuffer>;

void setArguments(cl_kernel kernel, const Program& program, const Buffers& buffers) {
  cl_uint position = 0;
  for (const int index : parametersOf(program, 0)) {
    const Variable& variable = program.variables[index];
    if (variable.isBuffer()) {
      test::setArgument(kernel, position++, buffers.at(variable.aliasOf.value_or(index)).handle);
    } else if (variable.space == Space::Local) {
      test::setArgument(kernel, position++,
                        test::Local{static_cast<size_t>(variable.count * variable.type.elementSize())});
    } else {
      const std::vector<uint8_t> bytes = initialElement(program, index, 0);
      check(clSetKernelArg(kernel, position++, bytes.size(), bytes.data()));
    }
  }
}

test::Range rangeOf(const Launch& launch) {
  const auto used = [&](const auto& sizes) {
    return std::vector<size_t>(sizes.begin(), sizes.begin() + launch.dimensions);
  };
  return {used(launch.global), launch.driverChoosesLocalSize ? std::vector<size_t>() : used(launch.local),
          used(launch.offset)};
}

/// Names the first few scalars that differ.
std::string differences(const Program& program, int buffer, const BufferImage& image,
                        const std::vector<uint8_t>& actual) {
  const Type& type = program.variables[buffer].type;
  const std::vector<Component> components = componentsOf(type);
  std::ostringstream report;
  int count = 0;
  for (int64_t element = 0; element * type.elementSize() < std::ssize(actual); element++)
    for (const auto& [offset, scalar] : components) {
      const int64_t start = element * type.elementSize() + offset;
      uint64_t got = 0, wanted = 0;
      for (int byte = sizeOf(scalar) - 1; byte >= 0; byte--) {
        got = got << 8 | actual[start + byte];
        wanted = wanted << 8 | image.after[start + byte].value_or(actual[start + byte]);
      }
      if (got == wanted || count++ >= 4) continue;
      report << "\n  " << nameOf(program, buffer) << '[' << element - image.elementsBelowZero << ']'
             << (components.size() > 1 ? " at byte " + std::to_string(offset) : "") << " is "
             << literalText(scalar, fromBits(scalar, got)) << ", not " << literalText(scalar, fromBits(scalar, wanted));
    }
  if (count > 4) report << "\n  and " << count - 4 << " more";
  return report.str();
}

std::string launchAndCompare(const test::Session& session, const Case& tested, const test::Kernel& kernel) {
  const Program& program = tested.program;
  const auto edge = program.guardsBufferStart ? test::GuardedMemory::Edge::Start : test::GuardedMemory::Edge::End;
  Buffers buffers;
  for (const auto& [index, image] : tested.buffers) {
    const GuardedBuffer& buffer = buffers.try_emplace(index, session, image.before.size(), edge).first->second;
    check(clEnqueueWriteBuffer(session.queue, buffer.handle, CL_TRUE, 0, image.before.size(), image.before.data(), 0,
                               nullptr, nullptr));
  }
  setArguments(kernel, program, buffers);
  std::optional<GuardedBuffer> huge;
  if (program.hasHugeBuffer) {
    huge.emplace(session, size_t{1} << 30, edge);
    test::setArgument(kernel, parametersOf(program, 0).size(), huge->handle);
  }
  check(clWaitForEvents(1, session.enqueue(kernel, rangeOf(program.launch)).address()));

  std::string report;
  for (const auto& [index, image] : tested.buffers) {
    const GuardedBuffer& buffer = buffers.at(index);
    std::vector<uint8_t> actual(image.after.size());
    check(clEnqueueReadBuffer(session.queue, buffer.handle, CL_TRUE, 0, actual.size(), actual.data(), 0, nullptr,
                              nullptr));
    report += differences(program, index, image, actual);
    if (!buffer.memory.isSlackUntouched()) report += "\n  memory next to " + nameOf(program, index) + " has changed";
  }
  return report;
}

std::string listed(const std::vector<size_t>& sizes) {
  std::string text;
  for (const size_t size : sizes) text += (text.empty() ? "" : " x ") + std::to_string(size);
  return text.empty() ? "any" : text;
}

}  // namespace

std::optional<Case> caseOf(Program program) {
  auto outcome = interpret(program);
  auto* buffers = std::get_if<Expectation>(&outcome);
  if (!buffers) return {};
  std::map<int, int64_t> elementsBelowZero;
  for (const int index : parametersOf(program, 0))
    if (const Variable& variable = program.variables[index]; variable.isBuffer())
      elementsBelowZero[index] = buffers->at(variable.aliasOf.value_or(index)).elementsBelowZero;
  std::string source = sourceOf(program, elementsBelowZero);
  return Case{std::move(program), std::move(*buffers), std::move(source)};
}

std::string describe(const Case& tested) {
  const Program& program = tested.program;
  const test::Range range = rangeOf(program.launch);
  std::ostringstream text;
  text << "// Global size " << listed(range.global) << ", local size " << listed(range.local) << ", offset "
       << listed(range.offset) << ", options " << buildOptionsOf(program) << "\n// Arguments:";
  for (const int index : parametersOf(program, 0)) {
    const Variable& variable = program.variables[index];
    text << ' ' << nameOf(program, index);
    if (variable.value) text << '=' << literalText(variable.type, *variable.value);
    if (variable.aliasOf) text << '=' << nameOf(program, *variable.aliasOf);
    if (tested.buffers.contains(index))
      text << '[' << std::ssize(tested.buffers.at(index).before) / variable.type.elementSize() << ']';
    if (variable.count) text << '[' << variable.count << ']';
  }
  return text.str() + "\n" + tested.source;
}

std::string runOnDevice(const test::Session& session, const Case& tested) {
  try {
    const test::Kernel kernel = session.buildKernel(tested.source, buildOptionsOf(tested.program));
    // The driver learns from a launch, and may give the next one other code or other tiles.
    for (const char* verdict : {"wrong result:", "wrong second result:"})
      if (const std::string report = launchAndCompare(session, tested, kernel); !report.empty())
        return verdict + report;
    return {};
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace weft::fuzz
