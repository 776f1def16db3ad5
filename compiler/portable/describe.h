// Writes the manifest from the kernels' signatures, their metadata in Clang's form, and what they reach.
#pragma once

#include <vector>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include "weft/manifest.h"

namespace llvm {
class Function;
class Type;
}  // namespace llvm

namespace weft::compiler {

/// The function attributes of a kernel that was compiled with -cl-opt-disable, and with -cl-denorms-are-zero.
inline constexpr char unoptimizedAttribute[] = "weft-opt-disable";
inline constexpr char flushingAttribute[] = "weft-denorms-are-zero";

llvm::Expected<std::vector<KernelManifest>> describeKernels(llvm::ArrayRef<const llvm::Function*> kernels);

/// Of a scalar or vector type, such as "uchar4".
std::string openclTypeName(const llvm::Type& type, bool isSigned);

}  // namespace weft::compiler
