// Replays of a command buffer that holds a chain of 20 elementwise kernels.
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/launch/command_buffer.h"

namespace bench {
namespace {

constexpr int count = 16'384;
constexpr int layers = 5;  // Of four kernels each.
constexpr int replays = 100;
constexpr float factor = -2;

void commandBufferReplay(Bench& bench) {
  Random random;
  // Small whole numbers keep all of the arithmetic exact.
  const auto input = random.integers<float>(count, -100, 100);
  const auto bias = random.integers<float>(count, -100, 100);
  const auto inputBuffer = bench.input(input);
  const auto biasBuffer = bench.input(bias);
  const auto scaled = bench.output<float>(count);
  const auto biased = bench.output<float>(count);
  const auto activated = bench.output<float>(count);
  const auto total = bench.inOut(std::vector<float>(count));
  const auto program = bench.build("elementwise.cl");
  const Kernel scale(program, "scale");
  const Kernel add(program, "add");
  const Kernel rectify(program, "rectify");
  const Kernel accumulate(program, "accumulate");

  CommandBuffer commands(bench);
  const auto record = [&](const Kernel& kernel, const auto&... arguments) {
    kernel.setArguments(arguments...);
    commands.record(kernel, Grid({count}, {256}));
  };
  for (int layer = 0; layer < layers; ++layer) {
    record(scale, layer == 0 ? inputBuffer : activated, scaled, factor);
    record(add, scaled, biasBuffer, biased);
    record(rectify, biased, activated);
    record(accumulate, activated, total);
  }
  commands.finalize();

  bench.time([&] {
    for (int replay = 0; replay < replays; ++replay) {
      commands.enqueue();
      bench.finish();
    }
  });

  expectAll("total", bench.read(total), [&](int i) {
    double value = input[i];
    double sum = 0;
    for (int layer = 0; layer < layers; ++layer) {
      value = std::max(factor * value + bias[i], 0.0);
      sum += value;
    }
    return exactly(replays * sum);
  });
}

const Registration commandBufferReplayWorkload("command_buffer_replay", Group::Launch, "launch", commandBufferReplay);

}  // namespace
}  // namespace bench
