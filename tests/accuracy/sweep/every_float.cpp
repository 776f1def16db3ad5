#include <bit>

#include "tests/accuracy/sweep/sweep.h"

namespace weft::accuracy {

WorstCase measureEveryFloat(const test::Session& session, const Function& function, uint32_t stride) {
  constexpr size_t batch = 1 << 16;
  const test::Kernel kernel = buildKernel(session, function, floatFormat);
  const auto output = session.makeBuffer<float>(batch);
  std::vector<float> inputs(batch);
  const bool givesInt = function.typeAt(1, floatFormat) == intFormat;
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
      const double result = givesInt ? std::bit_cast<int32_t>(results[i]) : double{results[i]};
      worst.addFloat(inputs[i], result,
                     function.quickReference ? function.quickReference(inputs[i])
                                             : static_cast<double>(function.reference({inputs[i]})));
    }
  }
  return worst;
}

}  // namespace weft::accuracy
