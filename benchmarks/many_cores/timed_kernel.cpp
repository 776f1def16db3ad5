#include "benchmarks/many_cores/timed_kernel.h"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

#include "benchmarks/harness/clock.h"
#include "benchmarks/harness/errors.h"

namespace bench {
namespace {

constexpr int groupSize = 16;
constexpr int fractionBits = 16;

long sleepsOf(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return usage.ru_nvcsw;
}

/// Returns how often this thread slept meanwhile.
long pauseUntilOthersSleep() {
  const long before = sleepsOf(RUSAGE_THREAD);
  do std::this_thread::sleep_for(std::chrono::milliseconds(3));
  while (countThreads("R") > 1);
  std::this_thread::sleep_for(std::chrono::milliseconds(3));
  return sleepsOf(RUSAGE_THREAD) - before;
}

}  // namespace

unsigned countThreads(std::string_view states) {
  unsigned count = 0;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string stat;
    if (std::getline(std::ifstream(thread.path() / "stat"), stat))
      count += states.empty() || states.find(stat.at(stat.rfind(')') + 2)) != std::string_view::npos;
  }
  return count;
}

TimedKernel::TimedKernel(Device& device, const Case& what, double steps)
    : device_(device),
      kernel_(device.build("scaling.cl"), "churn"),
      sums_(device.createBuffer<cl_uint>(CL_MEM_READ_WRITE, what.groups * groupSize)),
      first_(steps * (1 << fractionBits) / (what.isUneven ? what.groups : 1)),
      slope_(what.isUneven ? 2 * first_ : 0) {
  device.fill(sums_, 0);
  const cl_ulong line[] = {first_, slope_};
  kernel_.setArguments(sums_, device.createBuffer(CL_MEM_READ_ONLY, 2, line));
  // The first launch compiles the kernel, and the second has its cost to go by.
  launch();
  launch();
}

double TimedKernel::launch() {
  ++launches_;
  const double start = now();
  device_.enqueue(kernel_, Grid({static_cast<int>(sums_.count)}, {groupSize}));
  device_.finish();
  return 1e6 * (now() - start);
}

TimedKernel::Timing TimedKernel::time(bool afterPause, double seconds) {
  std::vector<double> samples;
  if (afterPause) pauseUntilOthersSleep();
  long switches = -sleepsOf(RUSAGE_SELF);
  for (const double end = now() + seconds; samples.size() < 3 || now() < end;) {
    samples.push_back(launch());
    if (afterPause) switches -= pauseUntilOthersSleep();
  }
  switches += sleepsOf(RUSAGE_SELF);
  std::ranges::sort(samples);
  return {samples[samples.size() / 2], static_cast<double>(switches) / samples.size()};
}

void TimedKernel::verify() const {
  const std::vector<cl_uint> sums = device_.read(sums_);
  for (cl_uint item = 0; item < groupSize; ++item) {
    // No group has fewer steps than the one before it, so the reference goes on from there.
    cl_uint x = item;
    for (cl_ulong group = 0, steps = 0; group < sums.size() / groupSize; ++group) {
      for (; steps < (first_ + slope_ * group) >> fractionBits; ++steps) x = (x ^ (x >> 15)) * 2654435761U + 1;
      if (sums[group * groupSize + item] != x * launches_)
        throw WrongAnswer("wrong sum in group " + std::to_string(group));
    }
  }
}

}  // namespace bench
