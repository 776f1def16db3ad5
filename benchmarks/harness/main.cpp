// The command line of weft-bench.
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/harness/probe.h"
#include "benchmarks/harness/registry.h"
#include "benchmarks/harness/runner.h"

namespace bench {
namespace {

constexpr double defaultSamplingSeconds = 0.2;
constexpr int usageStatus = 2;
constexpr char usage[] = R"(usage: weft-bench --list
       weft-bench [--seconds SAMPLING_TIME] WORKLOAD...
Runs workloads on the driver that OCL_ICD_VENDORS selects, and prints a line of JSON for each.
)";

int usageError(const std::string& problem) {
  std::cerr << "weft-bench: " << problem << '\n' << usage;
  return usageStatus;
}

int listWorkloads() {
  for (const auto& [name, workload] : workloadsByName()) {
    std::cout << describe(workload).toString() << '\n';
  }
  return EXIT_SUCCESS;
}

int runWorkloads(std::span<const std::string> names, double samplingSeconds) {
  if (names.empty()) return usageError("no workload given");
  for (const std::string& name : names) {
    if (!workloadsByName().contains(name)) return usageError("no workload is named " + name);
  }
  int status = EXIT_SUCCESS;
  for (const std::string& name : names) {
    const Outcome outcome = run(workloadsByName().at(name), samplingSeconds);
    std::cout << outcome.report.toString() << '\n' << std::flush;
    if (outcome.failed) status = EXIT_FAILURE;
  }
  return status;
}

int runCommandLine(std::span<const std::string> arguments) {
  if (arguments.size() == 1 && arguments[0] == "--list") return listWorkloads();
  if (arguments.size() >= 2 && arguments[0] == "--probe") {
    return Probe::main(arguments[1], {arguments.begin() + 2, arguments.end()});
  }
  if (arguments.size() >= 2 && arguments[0] == "--seconds") {
    char* rest;
    const double seconds = std::strtod(arguments[1].c_str(), &rest);
    if (*rest != '\0' || !std::isfinite(seconds) || seconds < 0) {
      return usageError("not a duration: " + arguments[1]);
    }
    return runWorkloads(arguments.subspan(2), seconds);
  }
  return runWorkloads(arguments, defaultSamplingSeconds);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::runCommandLine(std::vector<std::string>(argv + 1, argv + argc)); }
