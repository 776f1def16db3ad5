// Tables made from SPIR-V's grammar when Weft is built. A number that the grammar lacks has an empty name.
#pragma once

#include <cstdint>

namespace weft::compiler::spirv {

struct Form {
  const char* name = "";
  bool hasType = false;
  bool hasResult = false;
};

Form formOf(uint32_t number);
const char* openclStdName(uint32_t number);
const char* capabilityName(uint32_t number);

}  // namespace weft::compiler::spirv
