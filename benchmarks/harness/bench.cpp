#include "benchmarks/harness/bench.h"

#include <cstring>

#include "benchmarks/harness/clock.h"

namespace bench {
namespace {

constexpr size_t minimumSamples = 3;
constexpr double warmUpShare = 0.25;  // Of the sampling time.

}  // namespace

void Bench::time(const std::function<void()>& iteration) {
  timeOnce(iteration);  // A first launch may compile, which must not use up the warm-up.
  const double warmAt = now() + warmUpShare * samplingSeconds_;
  while (now() < warmAt) timeOnce(iteration);
  sample([&] { return timeOnce(iteration); });
}

void Bench::sample(const std::function<double()>& measure) {
  const double deadline = now() + samplingSeconds_;
  while (samples_.size() < minimumSamples || now() < deadline) samples_.push_back(measure());
}

double Bench::timeOnce(const std::function<void()>& iteration) const {
  for (const auto& prepare : preparations_) prepare();
  finish();
  const double start = now();
  iteration();
  finish();
  return now() - start;
}

// Writes through a mapping, so that the state in which an iteration finds the processor's caches
// does not depend on how the driver copies.
void Bench::overwrite(cl_mem buffer, size_t bytes, const void* contents) const {
  cl_int status;
  void* mapped = clEnqueueMapBuffer(queue(), buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes, 0, nullptr,
                                    nullptr, &status);
  check(status);
  if (contents != nullptr) {
    std::memcpy(mapped, contents, bytes);
  } else {
    std::memset(mapped, poisonByte, bytes);
  }
  check(clEnqueueUnmapMemObject(queue(), buffer, mapped, 0, nullptr, nullptr));
}

void Bench::poisonImage(cl_mem image, size_t width, size_t height, size_t bytes) const {
  const std::vector<unsigned char> poison(bytes, poisonByte);
  const size_t origin[] = {0, 0, 0};
  const size_t region[] = {width, height, 1};
  check(clEnqueueWriteImage(queue(), image, CL_TRUE, origin, region, 0, 0, poison.data(), 0, nullptr, nullptr));
}

}  // namespace bench
