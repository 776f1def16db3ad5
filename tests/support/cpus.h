// Values of WEFT_CPU for the architecture that the tests are built for.
#pragma once

namespace weft::test {

#ifdef __x86_64__
inline constexpr const char *oldCpu = "x86-64", *newCpu = "x86-64-v4";
#else
inline constexpr const char *oldCpu = "cortex-a53", *newCpu = "cortex-x1";
#endif

}  // namespace weft::test
