// The input is a format, a zero byte, and then bytes that choose the arguments' types and values.
#include <fuzzer/FuzzedDataProvider.h>

#include "runtime/services/printf_format.h"
#include "tests/fuzz/target.h"

namespace weft::test {
namespace {

using Kind = PrintfArgument::Kind;

/// Any type that the compiler can describe.
PrintfArgument chooseType(FuzzedDataProvider& data) {
  const Kind kind = data.PickValueInArray({Kind::Integer, Kind::Float, Kind::Pointer, Kind::Other});
  if (kind == Kind::Other) return {kind};
  const uint8_t elements = data.PickValueInArray<uint8_t>({1, 2, 3, 4, 8, 16});
  const uint8_t bytes = data.PickValueInArray<uint8_t>({8, 4, 2, 1});
  if (kind == Kind::Pointer) return {kind, sizeof(void*), elements};
  return {kind, kind == Kind::Float && bytes == 1 ? uint8_t{2} : bytes, elements};
}

}  // namespace

void fuzz(std::string_view input) {
  const std::string format(input.substr(0, input.find('\0')));
  FuzzedDataProvider data(reinterpret_cast<const uint8_t*>(input.data()) + format.size(), input.size() - format.size());

  std::vector<PrintfArgument> types;
  std::vector<std::byte> values;
  while (data.remaining_bytes() != 0 && types.size() < 8) {
    const PrintfArgument type = types.emplace_back(chooseType(data));
    for (unsigned element = 0; element < type.elements; ++element) {
      uint64_t bits = data.ConsumeIntegral<uint64_t>();
      if (type.kind == Kind::Pointer) bits = bits % 4 == 0 ? 0 : reinterpret_cast<uintptr_t>(format.c_str());
      std::ranges::copy_n(reinterpret_cast<const std::byte*>(&bits), type.elementBytes, std::back_inserter(values));
    }
  }
  types.emplace_back();
  types.shrink_to_fit();  // So that AddressSanitizer sees a read past the end.
  values.shrink_to_fit();

  llvm::SmallVector<char> text;
  const bool printed = formatPrintf(text, format.c_str(), types.data(), values.data());
  if (format.find('%') == std::string::npos)
    expect(printed && std::ranges::equal(text, format), "plain text is printed as it is");
}

}  // namespace weft::test
