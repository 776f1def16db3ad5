// weft-scaling [THREADS...]: measures how launches scale on this machine, by default on 1, 2, 4, ... threads.
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "benchmarks/harness/subprocess.h"
#include "benchmarks/many_cores/timed_kernel.h"

namespace bench {
namespace {

using Words = std::vector<std::string>;

/// Replies with the steps that make each case last as long as it should.
void calibrate() {
  Device device(findDriver());
  for (const Case& what : cases) {
    double steps = 100 * what.microseconds / what.groups;
    for (int round = 0; round < 4; ++round) {
      const double error = what.microseconds / TimedKernel(device, what, steps).time(false, 0.02).microseconds;
      steps *= error;
      if (std::abs(error - 1) < 0.01) break;
    }
    dprintf(replyDescriptor, "%f ", steps);
  }
}

double residentKibibytes() {
  double mapped = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * getpagesize() / 1024;
}

void measure(unsigned threads, std::istream&& stepsOfCases) {
  Device device(findDriver());
  for (const Case& what : cases) {
    double steps = 0;
    stepsOfCases >> steps;
    TimedKernel kernel(device, what, steps);
    for (const bool afterPause : {false, true}) {
      const auto [microseconds, switches] = kernel.time(afterPause, 0.15);
      kernel.verify();
      printRow(threads, what, afterPause, microseconds, {switches, countThreads() - 1.0, residentKibibytes()});
    }
  }
}

/// The driver reads its settings once, so each number of threads needs a process. The other settings keep it from
/// changing a kernel's code between launches.
std::string runOn(unsigned threads, Words arguments) {
  Words environment = {"WEFT_THREADS=" + std::to_string(threads), "WEFT_DRAFTS=0", "WEFT_PLAN=model",
                       "WEFT_SPECIALIZE=eager"};
  for (char** entry = environ; *entry; ++entry) environment.emplace_back(*entry);
  arguments.insert(arguments.begin(), "/proc/self/exe");
  std::fflush(stdout);
  const SubprocessResult result = runSubprocess(std::move(arguments), std::move(environment));
  if (result.status != 0) throw std::runtime_error("the run with WEFT_THREADS=" + std::to_string(threads) + " failed");
  return result.reply;
}

unsigned parseCount(const std::string& word) {
  unsigned count = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  if (*end != '\0' || count < 1 || count > 1024)
    throw std::invalid_argument("usage: weft-scaling [THREADS...], each from 1 to 1024");
  return count;
}

void compare(const Words& arguments) {
  std::vector<unsigned> counts;
  std::ranges::transform(arguments, std::back_inserter(counts), parseCount);
  const Driver driver = findDriver();
  if (counts.empty()) {
    cl_uint units = 0;
    check(clGetDeviceInfo(driver.device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(units), &units, nullptr));
    for (unsigned count = 1; count < units; count *= 2) counts.push_back(count);
    counts.push_back(units);
  }
  std::puts(driver.description.c_str());
  const std::string steps = runOn(1, {"--calibrate"});
  printHeading({"switches", "threads-started", "resident/KiB"});
  for (const unsigned count : counts) runOn(count, {"--measure", std::to_string(count), steps});
}

}  // namespace
}  // namespace bench

int main(int count, char** words) try {
  const bench::Words arguments(words + 1, words + count);
  if (count == 2 && arguments[0] == "--calibrate")
    bench::calibrate();
  else if (count == 4 && arguments[0] == "--measure")
    bench::measure(bench::parseCount(arguments[1]), std::istringstream(arguments[2]));
  else
    bench::compare(arguments);
} catch (const std::exception& error) {
  std::fprintf(stderr, "weft-scaling: %s\n", error.what());
  return 1;
}
