// Many Jacobi sweeps over fields that just fit the cores' second-level caches together. A core finds its rows there
// only if it gets the same ones in every sweep.
#include <unistd.h>

#include <thread>

#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/stencil/jacobi2d.h"

namespace bench {
namespace {

constexpr int width = 500;
constexpr int sweeps = 400;

void cachedStencil(Bench& bench) {
  const size_t cacheBytes = std::max(sysconf(_SC_LEVEL2_CACHE_SIZE), 256L << 10) * std::thread::hardware_concurrency();
  const auto height = static_cast<int>(cacheBytes / 4 * 3 / (2 * sizeof(float) * width));
  timeJacobi(bench, width, height, sweeps);
}

const Registration cachedStencilWorkload("cached_stencil", Group::Launch, "threads", cachedStencil);

}  // namespace
}  // namespace bench
