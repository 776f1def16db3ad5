// Runs workloads and describes the outcome in JSON.
#pragma once

#include "benchmarks/harness/json.h"
#include "benchmarks/harness/registry.h"

namespace bench {

struct Outcome {
  bool failed;  // A wrong answer or an error. An unsupported workload has not failed.
  JsonObject report;
};

JsonObject describe(const Workload& workload);

/// The report holds measurements only if the workload's checks passed.
Outcome run(const Workload& workload, double samplingSeconds);

}  // namespace bench
