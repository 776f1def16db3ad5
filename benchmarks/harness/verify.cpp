#include "benchmarks/harness/verify.h"

#include <algorithm>
#include <sstream>
#include <string>

#include "benchmarks/harness/bench.h"
#include "benchmarks/harness/errors.h"
#include "benchmarks/harness/random.h"

namespace bench {

void throwMismatch(std::string_view what, size_t index, double actual, Expected expected) {
  std::ostringstream message;
  message.precision(std::numeric_limits<double>::digits10);
  message << what << '[' << index << "] is " << actual << ", expected " << expected.value;
  message.precision(2);
  if (expected.tolerance > 0) message << " within " << expected.tolerance;
  throw WrongAnswer(message.str());
}

std::vector<size_t> sampleIndices(size_t count, size_t samples) {
  constexpr uint64_t seedUnlikeTheInputs = 2;
  std::vector<size_t> indices = Random(seedUnlikeTheInputs).integers<size_t>(samples, 0, count - 1);
  indices.front() = 0;
  indices.back() = count - 1;
  return indices;
}

void expectOverwritten(std::string_view what, const void* data, size_t bytes, size_t recordBytes) {
  const auto isPoison = [](unsigned char byte) { return byte == poisonByte; };
  for (size_t offset = 0; offset < bytes; offset += recordBytes) {
    const auto* record = static_cast<const unsigned char*>(data) + offset;
    if (std::all_of(record, record + recordBytes, isPoison)) {
      throw WrongAnswer(std::string(what) + " holds poison at byte " + std::to_string(offset));
    }
  }
}

}  // namespace bench
