// The host's side of small_kernels.cl.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "benchmarks/harness/grid.h"
#include "benchmarks/harness/kernel.h"
#include "benchmarks/harness/opencl.h"

namespace bench {

constexpr uint32_t advanced(uint32_t state, uint32_t addend) { return state * 1664525 + addend; }

/// The result of launching `advance` with each step from 0 to `steps` - 1.
inline std::vector<uint32_t> afterSteps(std::vector<uint32_t> states, uint32_t steps) {
  for (uint32_t step = 0; step < steps; ++step) {
    for (uint32_t& state : states) state = advanced(state, step);
  }
  return states;
}

inline OwnedEvent enqueueAfter(std::span<const OwnedEvent> awaited, cl_command_queue queue, const Kernel& kernel,
                               const Grid& grid) {
  std::vector<cl_event> waitList;
  for (const OwnedEvent& event : awaited) {
    if (event != nullptr) waitList.push_back(event.get());
  }
  cl_event done;
  check(clEnqueueNDRangeKernel(queue, kernel.get(), grid.dimensions(), nullptr, grid.globalSize(), grid.localSize(),
                               waitList.size(), waitList.empty() ? nullptr : waitList.data(), &done));
  return OwnedEvent(done);
}

}  // namespace bench
