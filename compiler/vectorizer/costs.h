// A small model of what a region costs as scalar and as vector code. The unit is a simple instruction.
#pragma once

#include "compiler/analysis/shapes.h"
#include "compiler/backend/machine.h"

namespace weft::compiler {

/// Per work-item.
double scalarCost(const BlockOrder& order, const Capabilities& machine);
/// Per work-item, with `width` lanes. With `rows`, whose shapes are given, what they share is paid for once, and
/// the traffic between the caches counts too.
double vectorCost(const BlockOrder& order, const ShapeAnalysis& lanes, unsigned width, const Capabilities& machine,
                  const Shapes* rowShapes = nullptr, unsigned rows = 1);

/// The size in bits of the elements that most of the work is done on.
unsigned dominantElementBits(const BlockOrder& order, const Shapes& shapes);

/// The bits that each lane keeps in registers at the worst point of the most frequently run code.
struct Pressure {
  unsigned perRow = 0;
  unsigned sharedByRows = 0;
  unsigned carriedPerRow = 0;  ///< What a loop hands from one iteration to the next.
  bool inLoop = false;
};
Pressure registerPressure(const BlockOrder& order, const Shapes& shapes, const Shapes* rowShapes = nullptr);

}  // namespace weft::compiler
