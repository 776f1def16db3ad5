#include "tests/accuracy/sweep/sweep.h"

#include <sstream>

namespace weft::accuracy {
namespace {

constexpr std::string_view argumentNames = "xyz";

std::string kernelSource(const Function& function, const Format& real, size_t width) {
  const std::string lanes = width == 1 ? "" : std::to_string(width);
  std::ostringstream parameters, loads, call;
  for (size_t i = 0; i < function.arity(); ++i) {
    const std::string_view type = function.typeAt(i, real).name;
    parameters << "global const " << type << "* in" << i << ", ";
    loads << type << lanes << ' ' << argumentNames[i] << " = LOAD(in" << i << ");\n";
    call << (i ? "," : std::string(function.name) + "(") << argumentNames[i];
  }

  std::ostringstream source;
  source << "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
  if (width == 1) {
    source << "#define LOAD(p) p[i]\n#define STORE(value) out[i] = value\n";
  } else {
    source << "#define LOAD(p) vload" << lanes << "(i, p)\n#define STORE(value) vstore" << lanes << "(value, i, out)\n";
  }
  source << "typedef " << real.name << "3 real3;\n"
         << "kernel void apply(" << parameters.str() << "global " << function.typeAt(function.arity(), real).name
         << "* out) {\nsize_t i = get_global_id(0);\n"
         << real.name << lanes << " second;\nint" << lanes << " count;\n"
         << loads.str() << "STORE(("
         << (function.expression.empty() ? call.str() + ")" : std::string(function.expression)) << "));\n}\n";
  return source.str();
}

}  // namespace

test::Kernel buildKernel(const test::Session& session, const Function& function, const Format& real, size_t width) {
  return session.buildKernel(kernelSource(function, real, width), std::string(function.buildOptions));
}

std::vector<double> evaluate(const test::Session& session, const Function& function, const Format& real,
                             std::span<const Arguments> inputs, size_t width) {
  constexpr size_t groupSize = 64;
  const size_t items = (inputs.size() / (groupSize * width) + 1) * groupSize;
  const test::Kernel kernel = buildKernel(session, function, real, width);

  // The buffer after the arguments is for the results.
  std::vector<test::Buffer<std::byte>> buffers;
  for (size_t position = 0; position <= function.arity(); ++position) {
    std::vector<double> column(items * width);
    for (size_t i = 0; position < function.arity() && i < inputs.size(); ++i) column[i] = inputs[i][position];
    buffers.push_back(session.makeBuffer(function.typeAt(position, real).encode(column)));
    test::setArgument(kernel, position, buffers.back());
  }
  session.enqueue(kernel, {{items}, {groupSize}});

  std::vector<double> results = function.typeAt(function.arity(), real).decode(session.read(buffers.back()));
  results.resize(inputs.size());
  return results;
}

WorstCase measure(const test::Session& session, const Function& function, const Format& real,
                  std::span<const Arguments> inputs) {
  const std::vector<double> results = evaluate(session, function, real, inputs);
  WorstCase worst(function, real);
  for (size_t i = 0; i < inputs.size(); ++i) worst.add(inputs[i], results[i], function.reference(inputs[i]));
  return worst;
}

}  // namespace weft::accuracy
