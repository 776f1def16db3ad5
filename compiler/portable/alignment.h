#pragma once

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Makes loads, stores and copies claim no more than the alignment of one element.
///
/// OpenCL promises that a float4 is aligned to 16 bytes, but applications pass host pointers that are not, and cast a
/// pointer to any float into a pointer to float4. An aligned vector instruction would fault there, and the unaligned
/// one is as fast. LLVM infers the alignment of variables again by itself.
void assumeElementAlignment(llvm::Module& module);

}  // namespace weft::compiler
