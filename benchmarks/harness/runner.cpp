#include "benchmarks/harness/runner.h"

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "benchmarks/harness/bench.h"
#include "benchmarks/harness/errors.h"
#include "benchmarks/harness/peak_rss.h"

namespace bench {
namespace {

double median(std::vector<double> samples) {
  if (samples.empty()) throw std::logic_error("the workload measured nothing");
  std::ranges::sort(samples);
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

}  // namespace

JsonObject describe(const Workload& workload) {
  JsonObject description;
  description.add("name", workload.name);
  description.add("group", nameOf(workload.group));
  description.add("family", workload.family);
  description.add("unit", unitOf(workload.group));
  return description;
}

Outcome run(const Workload& workload, double samplingSeconds) {
  JsonObject report = describe(workload);
  const auto explain = [&](std::string_view status, const std::exception& error) {
    report.add("status", status);
    report.add("message", error.what());
    return report;
  };
  try {
    Bench bench(findDriver(), samplingSeconds);
    report.add("driver", bench.driver().description);
    workload.run(bench);
    report.add("median", median(bench.samples()));
    report.add("peak_rss_bytes", peakRssBytes());
    report.add("status", "ok");
    report.add("samples", bench.samples());
    return {.failed = false, .report = report};
  } catch (const Unsupported& error) {
    return {.failed = false, .report = explain("unsupported", error)};
  } catch (const WrongAnswer& error) {
    return {.failed = true, .report = explain("wrong", error)};
  } catch (const std::exception& error) {
    return {.failed = true, .report = explain("error", error)};
  }
}

}  // namespace bench
