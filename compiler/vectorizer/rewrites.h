// Rewrites of scalar code that make its loops and memory accesses cheaper once widened. Each file says what its pass
// does.
#pragma once

#include "compiler/analysis/addresses.h"
#include "compiler/backend/machine.h"
#include "compiler/ir/optimizer.h"

namespace weft::compiler {

/// On a load or store of a short vector, and on the instructions that take it apart or put it together: each element
/// is a value of its own, and becomes a vector across lanes.
inline constexpr char groupMetadata[] = "weft.group";
/// The most bytes that a group spans: what every target can load at once and transpose cheaply.
inline constexpr unsigned groupBytes = 16;

/// The number of elements that selectPrivateElements would try for this access, or 0 if it would leave it alone.
unsigned elementsToTry(const llvm::Instruction& access, const PrivateElement& element, const Capabilities& machine);

// These leave the function in canonical form.
void selectPrivateElements(llvm::Function& function, Axis axis, const Capabilities& machine);
void vectorizeStreamingLoops(llvm::Function& function, Optimizer& optimizer);
void splitAccumulators(llvm::Function& function, Axis axis, const Capabilities& machine, Optimizer& optimizer);
void unrollRowWalks(llvm::Function& function, Axis axis, Optimizer& optimizer);

void groupAccesses(llvm::Function& function, const Shapes& shapes, Optimizer& optimizer);
void narrowOffsets(llvm::Function& function, const Shapes& shapes);

}  // namespace weft::compiler
