#include "tests/random_kernels/runner/device.h"

#include <cstring>
#include <sstream>

#include "tests/random_kernels/host/diagnosis.h"
#include "tests/random_kernels/tree/expression_printer.h"
#include "tests/random_kernels/tree/image_printer.h"
#include "tests/random_kernels/tree/printer.h"
#include "tests/support/guarded_memory.h"

namespace weft::fuzz {
namespace {

using test::check;

using Edge = test::GuardedMemory::Edge;

/// A buffer or an image whose host memory touches a guard page.
class GuardedBuffer {
 public:
  GuardedBuffer(const test::Session& session, size_t size, Edge edge, std::span<const uint8_t> contents = {},
                const std::optional<Image>& image = {})
      : memory(size, edge), queue_(session.queue), size_(size) {
    std::ranges::copy(std::as_bytes(contents), memory.data());
    if (!image) {
      handle = test::Memory(test::create(clCreateBuffer, session.context, CL_MEM_USE_HOST_PTR, size, memory.data()));
      return;
    }
    constexpr std::array<cl_mem_object_type, 3> types{CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE2D,
                                                      CL_MEM_OBJECT_IMAGE3D};
    std::ranges::copy(image->size, region_.emplace().begin());
    const auto [width, height, depth] = *region_;
    const cl_image_format format{image->order.code, image->channels.code};
    const cl_image_desc description{types[image->dimensions - 1], width, height, depth};
    handle = test::Memory(
        test::create(clCreateImage, session.context, CL_MEM_USE_HOST_PTR, &format, &description, memory.data()));
  }

  std::vector<uint8_t> read() const {
    std::vector<uint8_t> bytes(size_);
    constexpr std::array<size_t, 3> origin{};
    check(region_ ? clEnqueueReadImage(queue_, handle, CL_TRUE, origin.data(), region_->data(), 0, 0, bytes.data(), 0,
                                       nullptr, nullptr)
                  : clEnqueueReadBuffer(queue_, handle, CL_TRUE, 0, size_, bytes.data(), 0, nullptr, nullptr));
    return bytes;
  }

  test::GuardedMemory memory;
  test::Memory handle;

 private:
  cl_command_queue queue_;
  size_t size_;
  std::optional<std::array<size_t, 3>> region_;
};

using Buffers = std::map<int, GuardedBuffer>;

test::Sampler makeSampler(const test::Session& session, const Sampler& sampler) {
  return test::Sampler(
      test::create(clCreateSampler, session.context, sampler.coordinates == Sampler::Coordinates::Normalized,
                   CL_ADDRESS_NONE + static_cast<int>(sampler.addressing),
                   sampler.coordinates == Sampler::Coordinates::Filtered ? CL_FILTER_LINEAR : CL_FILTER_NEAREST));
}

/// Returns the samplers, which a kernel does not retain.
std::vector<test::Sampler> setArguments(const test::Session& session, cl_kernel kernel, const Program& program,
                                        const Buffers& buffers) {
  std::vector<test::Sampler> samplers;
  cl_uint position = 0;
  for (const int index : parametersOf(program, 0)) {
    const Variable& variable = program.variables[index];
    if (variable.isBuffer()) {
      test::setArgument(kernel, position++, buffers.at(variable.aliasOf.value_or(index)).handle);
    } else if (variable.sampler) {
      test::setArgument(kernel, position++, samplers.emplace_back(makeSampler(session, *variable.sampler)));
    } else if (variable.space == Space::Local) {
      test::setArgument(kernel, position++,
                        test::Local{static_cast<size_t>(variable.count * variable.type.elementSize())});
    } else {
      const std::vector<uint8_t> bytes = initialElement(program, index, 0);
      check(clSetKernelArg(kernel, position++, bytes.size(), bytes.data()));
    }
  }
  return samplers;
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
  const Edge edge = program.guardsBufferStart ? Edge::Start : Edge::End;
  const BufferImages& expected = tested.expected.buffers;
  Buffers buffers;
  for (const auto& [index, image] : expected)
    buffers.try_emplace(index, session, image.before.size(), edge, image.before, program.variables[index].image);
  const auto samplers = setArguments(session, kernel, program, buffers);
  std::optional<GuardedBuffer> huge;
  if (program.hasHugeBuffer) {
    huge.emplace(session, size_t{1} << 30, edge);
    test::setArgument(kernel, parametersOf(program, 0).size(), huge->handle);
  }
  const cl_int status = clWaitForEvents(1, session.enqueue(kernel, rangeOf(program.launch)).address());
  // A launch may fail when its work-items wait at different barriers.
  if (tested.faults.empty()) check(status);

  std::string report;
  std::map<int, std::vector<uint8_t>> actual;
  for (const auto& [index, image] : expected) {
    const GuardedBuffer& buffer = buffers.at(index);
    if (tested.faults.empty()) report += differences(program, index, image, actual[index] = buffer.read());
    if (!buffer.memory.isSlackUntouched()) report += "\n  memory next to " + nameOf(program, index) + " has changed";
  }
  const std::string objection = tested.expected.tickets.objectionTo([&](Address address) {
    uint32_t ticket = 0;
    std::memcpy(&ticket, &actual[address.variable][expected.at(address.variable).offsetOf(address)], sizeof ticket);
    return ticket;
  });
  return objection.empty() ? report : report + "\n  " + objection;
}

std::string listed(const std::vector<size_t>& sizes) {
  std::string text;
  for (const size_t size : sizes) text += (text.empty() ? "" : " x ") + std::to_string(size);
  return text.empty() ? "any" : text;
}

Case printed(Program program, Expectation expected, std::set<Fault> faults = {}) {
  std::map<int, int64_t> elementsBelowZero;
  for (const int index : parametersOf(program, 0))
    if (const Variable& variable = program.variables[index]; variable.isBuffer())
      elementsBelowZero[index] = expected.buffers.at(variable.aliasOf.value_or(index)).elementsBelowZero;
  std::string source = sourceOf(program, elementsBelowZero);
  return {std::move(program), std::move(expected), std::move(source), std::move(faults)};
}

}  // namespace

std::optional<Case> caseOf(Program program) {
  auto outcome = interpret(program);
  auto* expected = std::get_if<Expectation>(&outcome);
  if (!expected) return {};
  return printed(std::move(program), std::move(*expected));
}

std::optional<Case> caseOfMutant(Program program, const BufferImages& buffers) {
  std::optional<std::set<Fault>> faults = diagnose(program, buffers);
  if (!faults) return {};
  return faults->empty() ? caseOf(std::move(program)) : printed(std::move(program), {buffers}, std::move(*faults));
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
    if (variable.sampler) {
      text << "=(" << flagsOf(*variable.sampler) << ')';
    } else if (const auto& image = variable.image) {
      text << '[' << listed({image->size.begin(), image->size.begin() + image->dimensions}) << ", " << image->order.name
           << ", " << image->channels.name << ']';
    } else if (const auto found = tested.expected.buffers.find(index); found != tested.expected.buffers.end()) {
      text << '[' << std::ssize(found->second.before) / variable.type.elementSize() << ']';
    } else if (variable.count) {
      text << '[' << variable.count << ']';
    }
  }
  return text.str() + "\n" + tested.source;
}

std::string runOnDevice(const test::Session& session, const Case& tested, const std::string& moreOptions) {
  try {
    const test::Kernel kernel = session.buildKernel(tested.source, buildOptionsOf(tested.program) + moreOptions);
    // The driver learns from a launch, and may give the next one other code or other tiles.
    for (const char* verdict : {"wrong result:", "wrong second result:"}) {
      if (const std::string report = launchAndCompare(session, tested, kernel); !report.empty())
        return verdict + report;
      if (!tested.faults.empty()) break;
    }
    return {};
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace weft::fuzz
