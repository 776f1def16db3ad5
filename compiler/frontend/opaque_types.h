#pragma once

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Makes every image, sampler, event, pipe, queue and reserve id a plain `ptr addrspace(1)`.
///
/// Clang gives them target types, which can be neither compared, selected across lanes nor dereferenced, and which
/// differ with the access qualifier. In Weft each is the address of a descriptor. Both forms take eight bytes.
void lowerOpaqueTypes(llvm::Module& module);

}  // namespace weft::compiler
