// What the compiler and the runtime agree on for code that has source lines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "weft/kernel_abi.h"

namespace weft {

struct SourceFile {
  std::string name;
  std::string text;  ///< Empty if the program does not hold it.
};

/// It holds until the next row. Line 0 marks code that belongs to no line.
struct LineRow {
  uint32_t offset = 0;  ///< In the text section.
  uint32_t file = 0;
  uint32_t line = 0;
};

/// All empty for code without source lines.
struct DebugInfo {
  std::vector<SourceFile> files;
  std::vector<LineRow> rows;  ///< By their offsets.
  /// The program was built with -g itself, and not for a tool. Such code either runs on fibers or leaves ItemNotes.
  bool isForDebugger = false;
  /// If not 0, the entry point runs one work-item, on a fiber with a stack of this size. The stacks are the last part
  /// of the scratch memory.
  uint64_t fiberBytes = 0;
  /// The work-items that meet at sub-group operations. If 0, no fiber ever waits, and one stack serves all.
  uint32_t lockStepSize = 0;
};

/// Cached code must serve every user, so its DWARF has this for the folder of the sources. The runtime overwrites it.
inline std::string sourceFolderPlaceholder() { return "/weft-sources" + std::string(500, '/'); }

/// The first word of the scratch memory: the work-items of the group that optimized code is running.
struct ItemNote {
  static constexpr unsigned idBits = 16, spanBits = 4;
  /// The ids of the first, along each dimension, and then the logarithm of their number along each.
  static constexpr unsigned idShift(unsigned dimension) { return dimension * idBits; }
  static constexpr unsigned spanShift(unsigned dimension) { return idShift(3) + dimension * spanBits; }
  /// Dimension 0 counts linear ids.
  static constexpr uint64_t isFlattened = uint64_t{1} << 62;
  static constexpr uint64_t none = ~uint64_t{0};
};

/// What code on a fiber knows of itself.
struct WorkItem {
  uint64_t globalId[3];
  uint64_t localId[3];
  uint64_t groupId[3];
  uint64_t linearId;
  const Launch* launch;
  const Worker* worker;
  /// The places where work-items wait are numbered as if all calls were inlined. This is the running function's first.
  uint64_t firstPlace;
  /// After a meeting, the value that each work-item of the sub-group has brought.
  const uint64_t* laneValues;
};

}  // namespace weft
