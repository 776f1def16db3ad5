// All that a typical workload needs from the harness and the standard library. Precompiled.
#pragma once

/// IWYU pragma: begin_exports
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "benchmarks/harness/bench.h"
#include "benchmarks/harness/errors.h"
#include "benchmarks/harness/random.h"
#include "benchmarks/harness/registry.h"
#include "benchmarks/harness/verify.h"
/// IWYU pragma: end_exports
