#include "compiler/services/services.h"

#include "compiler/services/lowerings.h"

namespace weft::compiler {

bool isProgramService(llvm::StringRef name) { return name == "printf"; }

void lowerProgramServices(llvm::Module& module) {
  services::lowerPrintf(module);
  services::lowerVariables(module);
  services::lowerBlocks(module);
}

}  // namespace weft::compiler
