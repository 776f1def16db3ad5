// The layout of the embedded builtin library: one pack for each of its source files, end to end.
//
// A pack is a header, its symbols sorted by name, and then the names and bitcode modules that they point to. A module
// holds the overloads of one builtin, so linking reads little besides what a kernel calls.
#pragma once

#include <cstdint>

namespace weft::compiler {

struct PackHeader {
  uint32_t size;  ///< Of the whole pack, a multiple of four.
  uint32_t symbolCount;
};

struct PackRange {
  uint32_t offset;  ///< From the start of the pack.
  uint32_t size;
};

struct PackSymbol {
  PackRange name;
  PackRange bitcode;
};

}  // namespace weft::compiler
