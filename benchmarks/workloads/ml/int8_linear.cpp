// A quantized fully connected layer: int8 dot products, then rounding and saturation to int8.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int batch = 256;
constexpr int inputs = 768;
constexpr int outputs = 600;
constexpr int shift = 11;

void int8Linear(Bench& bench) {
  Random random;
  const auto activations = random.randomBits<int8_t>(batch * inputs);
  const auto weights = random.randomBits<int8_t>(outputs * inputs);
  const auto bias = random.integers(outputs, -20'000, 20'000);
  const auto target = bench.output<int8_t>(batch * outputs);
  const Kernel kernel(bench.build("int8_linear.cl"), "linear");
  kernel.setArguments(bench.input(activations), bench.input(weights), bench.input(bias), target, batch, outputs,
                      inputs / 4, shift);

  bench.time([&] { bench.enqueue(kernel, Grid({outputs, batch}, {16, 8})); });

  expectAll("out", bench.read(target), [&](int i) {
    const int8_t* input = &activations[i / outputs * inputs];
    const int sum = std::inner_product(input, input + inputs, &weights[i % outputs * inputs], bias[i % outputs]);
    return exactly(std::clamp(std::floor(std::ldexp(sum, -shift) + 0.5), -128.0, 127.0));
  });
}

const Registration int8LinearWorkload("int8_linear", Group::Kernel, "ml", int8Linear);

}  // namespace
}  // namespace bench
