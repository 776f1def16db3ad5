// The time and the memory that a new process needs to get from a device to its first results.
//
// A cold process has empty cache folders and a program that no driver has seen. A warm one follows
// a process that ran the same program with the same folders.
#include <random>

#include "benchmarks/harness/clock.h"
#include "benchmarks/harness/peak_rss.h"
#include "benchmarks/harness/probe.h"
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/compile/sample_programs.h"

namespace bench {
namespace {

constexpr int count = 256;
// Results are below 4 and pass through at most a few hundred roundings.
constexpr double tolerance = 256 * floatUlp;

// Creates a context, builds a sample program and runs each of its kernels once. The context counts,
// so that a driver gains nothing by moving work there. The arguments are the file and the salt.
double secondsToFirstResults(const Probe::Arguments& arguments) {
  const std::string& file = arguments.at(0);
  const std::string& salt = arguments.at(1);
  const auto kernels = kernelsOf(file);
  const auto input = Random().reals(count, -1, 1);
  const std::vector<float> poison(count, NAN);
  const Driver driver = findDriver();

  const double start = now();
  Device device(driver);
  const auto program = device.build(file, "-DSALT=" + salt + "f");
  const auto source = device.createBuffer(CL_MEM_READ_ONLY, count, input.data());
  std::vector<Buffer<float>> targets;
  for (const SampleKernel& kernel : kernels) {
    targets.push_back(device.createBuffer(CL_MEM_WRITE_ONLY, count, poison.data()));
    device.launch(Kernel(program, kernel.name), Grid({count}, {sampleGroupSize}), source, targets.back(), count);
  }
  device.finish();
  const double seconds = now() - start;

  for (size_t k = 0; k < kernels.size(); ++k) {
    expectAll(kernels[k].name, device.read(targets[k]),
              [&](int i) { return Expected{kernels[k].reference(input, i) + std::stod(salt), tolerance}; });
  }
  return seconds;
}

double peakRssToFirstResults(const Probe::Arguments& arguments) {
  adoptOrphans();
  secondsToFirstResults(arguments);
  return peakRssBytes();
}

const Probe secondsProbe("seconds_to_first_results", secondsToFirstResults);
const Probe peakRssProbe("peak_rss_to_first_results", peakRssToFirstResults);

// Not seeded: this also defeats a cache that ScratchHome does not redirect.
std::string newSalt() { return std::to_string(Random(std::random_device()()).real(0, 1)); }

template <const Probe& probe, const char* fileName>
void cold(Bench& bench) {
  bench.sample([] { return probe.run(ScratchHome(), {fileName, newSalt()}); });
}

template <const Probe& probe, const char* fileName>
void warm(Bench& bench) {
  const ScratchHome home;
  const Probe::Arguments arguments = {fileName, newSalt()};
  probe.run(home, arguments);
  bench.sample([&] { return probe.run(home, arguments); });
}

constexpr char tiny[] = "tiny_program.cl";
constexpr char medium[] = "medium_program.cl";
constexpr char large[] = "large_program.cl";

const Registration registrationsWorkload[] = {
    {"cold_tiny", Group::Compile, "cold", cold<secondsProbe, tiny>},
    {"cold_medium", Group::Compile, "cold", cold<secondsProbe, medium>},
    {"cold_large", Group::Compile, "cold", cold<secondsProbe, large>},
    {"warm_tiny", Group::Compile, "warm", warm<secondsProbe, tiny>},
    {"warm_medium", Group::Compile, "warm", warm<secondsProbe, medium>},
    {"warm_large", Group::Compile, "warm", warm<secondsProbe, large>},
    {"peak_rss_cold", Group::Memory, "memory", cold<peakRssProbe, medium>},
    {"peak_rss_warm", Group::Memory, "memory", warm<peakRssProbe, medium>},
};

}  // namespace
}  // namespace bench
