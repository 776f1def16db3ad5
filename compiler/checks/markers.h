// What mark-source leaves in the IR for add-checks, which takes it all out again.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace weft::compiler::checks {

/// Each is a call, which may have a name. The operands follow.
enum class Marker : uint8_t {
  None,
  Unwritten,        ///< The value of a variable that lives in registers and has not been set.
  Variable,         ///< The alloca of a private variable whose life begins here. It also keeps that in memory.
  Object,           ///< Another variable, its number in the module, its size and that of an element. Gives the first.
  Member,           ///< A pointer, its index in an array that is a member of a struct, and that array's length.
  Arrive,           ///< Before a barrier or a work-group function.
  Leave,            ///< After it: the flags of the memory that it orders.
  SubGroupCall,     ///< Before a function that a whole sub-group must call.
  SubGroupBarrier,  ///< After it: its flags.
  Copy,             ///< Before an asynchronous copy: a hash of its arguments, and its event. Gives the event to use.
  Wait,             ///< An event that is waited for.
  CopyFence,
  Order,  ///< The OrderEffects of the atomics that follow.
  Fence,
};

/// What an atomic's memory order lets it do. The builtin library serves most orders as stronger ones.
enum OrderEffect : uint32_t {
  MayRelease = 1,
  MayAcquire = 2,
  OrdersBothMemories = 4,  ///< Local and global, and not just the atomic's own.
  EveryEffect = 7,
};

llvm::CallInst* createMarker(llvm::IRBuilderBase& builder, Marker marker, llvm::ArrayRef<llvm::Value*> operands = {},
                             llvm::StringRef name = "", llvm::Type* result = nullptr);
Marker markerOf(const llvm::Value& value);
llvm::StringRef nameOf(const llvm::Instruction& marker);
/// Erases the markers of a module, and the metadata below.
void eraseMarkers(llvm::Module& module);

/// On an argument of the kernel.
inline constexpr char nameAttribute[] = "weft-name";
inline constexpr char elementBytesAttribute[] = "weft-element-bytes";

/// On a function or branch that the program has, rather than the builtin library.
inline constexpr char programMetadata[] = "weft.program";
/// A number on an access: the alignment that its type demands.
inline constexpr char alignmentMetadata[] = "weft.alignment";
/// A number on a store that is part of a copy: a mask of the bits that are not padding.
inline constexpr char significantMetadata[] = "weft.significant";
/// On an access that an asynchronous copy makes.
inline constexpr char asynchronousMetadata[] = "weft.asynchronous";

void setNumber(llvm::Instruction& instruction, llvm::StringRef metadata, uint64_t number);
std::optional<uint64_t> numberOn(const llvm::Instruction& instruction, llvm::StringRef metadata);

/// The size of what an array of any rank is made of, or of any other type itself.
uint64_t elementBytesOf(llvm::Type* type, const llvm::DataLayout& layout);

}  // namespace weft::compiler::checks
