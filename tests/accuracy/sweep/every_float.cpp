#include <bit>

#include "tests/accuracy/sweep/sweep.h"

namespace weft::accuracy {

WorstCase measureEveryFloat(const test::Session& session, const Function& function, uint32_t stride) {
  constexpr size_t batch = 1 << 16;
  const test::Kernel kernel = buildKernel(session, function, floatFormat);
  const auto output = session.makeBuffer<float>(batch);
  std::vector<float> inputs(batch);
  WorstCase worst(function, floatFormat);

  for (uint64_t bits = 0; bits <= UINT32_MAX;) {
    for (float& input : inputs) {
      input = std::bit_cast<float>(static_cast<uint32_t>(bits));
      bits += stride;
    }
    session.run(kernel, {{batch}}, session.makeBuffer(inputs), output);
    const std::vector<float> results = session.read(output);
    for (size_t i = 0; i < batch; ++i) {
      if (function.domain && !function.domain({inputs[i]}, floatFormat)) continue;
      worst.addFloat(inputs[i], results[i], function.quickReference(inputs[i]));
    }
  }
  return worst;
}

}  // namespace weft::accuracy
