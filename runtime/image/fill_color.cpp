// Turning the color of a fill into the bytes of a texel.
#include <CL/cl_half.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "runtime/image/format.h"
#include "runtime/process/processor.h"

namespace weft {
namespace {

uint32_t normalized(float value, float lowest, uint32_t highest) {
  return std::isnan(value) ? 0 : std::lrint(std::clamp(value, lowest, 1.0f) * static_cast<float>(highest));
}

float srgbFromLinear(double value) {
  return value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

/// `highest` has a one for each bit of the field.
uint32_t encodeChannel(uint32_t bits, uint32_t highest, uint32_t encoding, bool isAlpha) {
  const auto value = std::bit_cast<float>(bits);
  const auto signedHighest = static_cast<int32_t>(highest >> 1);
  switch (encoding) {
    case TexelUnorm:
    case TexelPackedYuv:
      return normalized(value, 0, highest);
    case TexelOpaque:
      return isAlpha ? highest : normalized(value, 0, highest);
    case TexelSnorm:
      return normalized(value, -1, signedHighest) & highest;
    case TexelSrgb:
      return normalized(isAlpha ? value : srgbFromLinear(value), 0, highest);
    case TexelHalf:
      return cl_half_from_float(value, CL_HALF_RTE);
    case TexelSigned:
      return std::clamp(static_cast<int32_t>(bits), ~signedHighest, signedHighest) & highest;
    default:
      return std::min(bits, highest);
  }
}

std::vector<std::byte> rawRun(uint32_t value, size_t texels) {
  const size_t lowBits = 8 / texels;
  std::vector<std::byte> run(texels, static_cast<std::byte>(value >> lowBits));
  const uint32_t lowMask = (1u << lowBits) - 1;
  run.push_back(static_cast<std::byte>((value & lowMask) * (0xff / lowMask)));
  return run;
}

}  // namespace

std::vector<std::byte> ImageFormat::encode(const void* color) const {
  const KernelFloatControls asInKernels(/*flushesDenormals=*/false);
  std::array<uint32_t, 4> channels{}, words{};
  std::memcpy(channels.data(), color, order() == CL_DEPTH ? sizeof(float) : sizeof channels);

  // From alpha down to red, so that red wins a field that other channels repeat.
  for (int channel = 3; channel >= 0; --channel) {
    const uint32_t start = WEFT_CHANNEL_START(key_, channel), width = WEFT_CHANNEL_WIDTH(key_, channel);
    if (width == 0) continue;
    const uint32_t highest = UINT32_MAX >> (32 - width), shift = start % 32;
    uint32_t& word = words[start / 32];
    word = (word & ~(highest << shift)) | encodeChannel(channels[channel], highest, key_.encoding, channel == 3)
                                              << shift;
  }
  if (isRaw()) return rawRun(words[0], runTexels());
  if (isPackedYuv()) words[0] |= (words[0] & 0xffU << WEFT_CHANNEL_START(key_, 1)) << 16;
  const auto* bytes = reinterpret_cast<const std::byte*>(words.data());
  return {bytes, bytes + bytesFor(runTexels())};
}

}  // namespace weft
