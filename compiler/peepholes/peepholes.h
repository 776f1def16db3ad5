// The stages that improve widened code and fit code to the CPU. Each file says what its stage does.
#pragma once

#include "compiler/kernel/compilation.h"

namespace weft::compiler {

/// On a comparison that makes a mask of the signs of 32-bit lanes: each lane is all ones or all zeros.
inline constexpr char wholeMaskMetadata[] = "weft.whole";

void orderAccesses(Compilation& compilation);
void unlockLocalAtomics(Compilation& compilation);
void compareVectors(Compilation& compilation);
void cleanUp(Compilation& compilation);
void shortenChains(Compilation& compilation);
void testFlags(Compilation& compilation);
void lowerEstimates(Compilation& compilation);
void lowerByteDots(Compilation& compilation);
void lowerMinima(Compilation& compilation);
void padFlushes(Compilation& compilation);
void lowerConversions(Compilation& compilation);
void lowerSelects(Compilation& compilation);
void widenMasks(Compilation& compilation);
void useWholeMasks(Compilation& compilation);
void promoteHalves(Compilation& compilation);
void streamStores(Compilation& compilation);

}  // namespace weft::compiler
