// The programs whose compilation is measured, and the host references of their kernels.
//
// Every kernel takes (in, out, n), runs in work-groups of sampleGroupSize, and adds the macro SALT
// to each result, so that a new salt changes the machine code of all of them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

inline constexpr int sampleGroupSize = 64;

struct SampleKernel {
  std::string name;
  std::function<double(const std::vector<float>& in, int i)> reference;  // Without the salt.
};

/// The kernels of tiny_program.cl, medium_program.cl or large_program.cl.
std::vector<SampleKernel> kernelsOf(std::string_view file);

}  // namespace bench
