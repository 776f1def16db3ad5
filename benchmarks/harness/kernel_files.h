// The .cl files, which the build embeds in the program.
#pragma once

#include <span>
#include <string_view>

namespace bench {

struct KernelFile {
  std::string_view name;  // Without its folder, such as "saxpy.cl".
  std::string_view text;
};

std::span<const KernelFile> kernelFiles();

}  // namespace bench
