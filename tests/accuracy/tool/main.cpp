// weft-accuracy: prints the worst error of math functions on the first OpenCL device.
#include <getopt.h>

#include <algorithm>
#include <charconv>
#include <iostream>

#include "tests/accuracy/sweep/inputs.h"
#include "tests/accuracy/sweep/sweep.h"

namespace weft::accuracy {
namespace {

constexpr const char* usage = R"(usage: weft-accuracy [OPTION...] [FUNCTION...]
Measures the functions, by default all, against MPFR. Exits with 1 if one exceeds its bound.
  --type half|float|double  only this type
  --samples N               random inputs for each function and type, besides special values (100000)
  --seed N                  the seed of those inputs (1)
  --every-float[=N]         instead, run functions of one float on every float, or every Nth
)";

struct Request {
  std::vector<const Function*> functions;
  std::vector<const Format*> formats = {&halfFormat, &floatFormat, &doubleFormat};
  uint32_t samples = 100000;
  uint32_t seed = 1;
  uint32_t stride = 0;
};

uint32_t positiveNumber(std::string_view text) {
  uint32_t value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ptr != text.end() || value == 0) {
    throw std::invalid_argument("not a positive number: " + std::string(text));
  }
  return value;
}

const Function* functionNamed(std::string_view name) {
  const auto found = std::ranges::find(functions(), name, &Function::name);
  if (found == functions().end()) throw std::invalid_argument("unknown function: " + std::string(name));
  return &*found;
}

Request parse(int argc, char** argv) {
  const option options[] = {{"type", required_argument, nullptr, 't'},
                            {"samples", required_argument, nullptr, 'n'},
                            {"seed", required_argument, nullptr, 's'},
                            {"every-float", optional_argument, nullptr, 'e'},
                            {}};
  Request request;
  for (int letter = 0; (letter = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
    if (letter == 't') std::erase_if(request.formats, [](const Format* format) { return format->name != optarg; });
    if (letter == 'n') request.samples = positiveNumber(optarg);
    if (letter == 's') request.seed = positiveNumber(optarg);
    if (letter == 'e') request.stride = optarg ? positiveNumber(optarg) : 1;
    if (letter == '?' || request.formats.empty()) throw std::invalid_argument(usage);
  }
  std::transform(argv + optind, argv + argc, std::back_inserter(request.functions), functionNamed);
  if (request.functions.empty()) {
    for (const Function& function : functions()) request.functions.push_back(&function);
  }
  return request;
}

int run(const Request& request) {
  const test::Session session;
  size_t measured = 0, failed = 0;
  for (const Function* function : request.functions) {
    for (const Format* real : request.formats) {
      if (!function->takes(*real) || (request.stride && (real != &floatFormat || function->arity() != 1))) continue;
      const WorstCase worst = request.stride ? measureEveryFloat(session, *function, request.stride)
                                             : measure(session, *function, *real,
                                                       sampleInputs(*function, *real, request.samples, request.seed));
      std::cout << (worst.withinBound() ? "ok   " : "FAIL ") << worst.describe() << '\n' << std::flush;
      ++measured;
      failed += !worst.withinBound();
    }
  }
  if (measured == 0) throw std::invalid_argument("none of these functions can be measured with these options");
  return failed ? 1 : 0;
}

}  // namespace
}  // namespace weft::accuracy

int main(int argc, char** argv) {
  try {
    return weft::accuracy::run(weft::accuracy::parse(argc, argv));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
