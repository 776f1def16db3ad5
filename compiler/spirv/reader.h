// The state of one module's translation. Each instruction has a handler, which sees it through this class.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include <llvm/Analysis/TargetFolder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "compiler/spirv/instruction.h"
#include "weft/protocol.h"

namespace weft::compiler::spirv {

/// A type, with what LLVM's does not say.
struct Type {
  uint32_t kind = spv::OpNop;  ///< The opcode that declared it.
  llvm::Type* ir = nullptr;
  /// What a pointer points to, a composite's members or element, a function's result and parameters, or an image.
  std::vector<const Type*> parts;
  std::string name;          ///< In OpenCL C, of an image, sampler, queue or opaque struct.
  uint32_t access = 0;       ///< Of an image or pipe: an spv::AccessQualifier.
  unsigned coordinates = 0;  ///< Of an image, with the array index.

  const Type& pointee() const;
  const Type& member(uint64_t index) const;
};

/// Everything that is known of one id. Decorations and names come before the definition.
struct Definition {
  const Instruction* instruction = nullptr;
  Type type;
  llvm::WeakTrackingVH value;
  llvm::StringRef name;
  std::multimap<uint32_t, Operands> decorations;

  std::optional<Operands> decoration(spv::Decoration which) const;
  bool hasAttribute(spv::FunctionParameterAttribute attribute) const;
};

class Reader;
using Builder = llvm::IRBuilder<llvm::TargetFolder>;

/// Returns the instruction's value, or null if it has none that code may use.
using Handler = std::function<llvm::Value*(Reader&)>;
using Handlers = std::unordered_map<uint32_t, Handler>;

class Reader {
 public:
  Reader(llvm::Module& module, std::vector<Instruction> all, llvm::ArrayRef<SpecializationConstant> constants);

  /// Translates an instruction, and makes it the current one while it does.
  void read(const Instruction& next, const Handlers& handlers);

  Definition& operator[](Id id) { return definitions[id]; }
  /// The instruction that defines an id, which must have this opcode.
  const Instruction& declaration(Id id, spv::Op opcode);
  const Type& type(Id id);
  const Type& typeOf(Id value);
  /// Inside a function, a value that is not yet defined has a stand-in until it is.
  llvm::Value* value(Id id);
  uint64_t constantOf(Id id);
  llvm::BasicBlock* block(Id label);

  // Of the current instruction.
  uint32_t word(size_t index) const { return current.operands[index]; }
  llvm::Value* operand(size_t index) { return value(word(index)); }
  llvm::Value* operand(size_t index, llvm::Type* expected);
  llvm::Value* integer(size_t index);
  llvm::Value* scalarInteger(size_t index);
  llvm::Value* real(size_t index);
  llvm::Value* boolean(size_t index);
  llvm::Value* pointer(size_t index);
  uint64_t constant(size_t index) { return constantOf(word(index)); }
  const Type& operandType(size_t index) { return typeOf(word(index)); }
  llvm::Type* resultType() { return type(current.type).ir; }
  Definition& result() { return definitions[current.result]; }

  /// Makes the stand-in for a constant that only code can compute. `compute` runs in each function that uses it.
  llvm::Constant* computedInFunctions(llvm::Type* pointerType, std::function<llvm::Value*(Reader&)> compute);

  /// A private variable of the current function.
  llvm::AllocaInst* allocate(llvm::Type* allocated);

  void leaveBlock();
  /// Once every instruction has been read.
  void finish();

  llvm::Module& module;
  llvm::LLVMContext& context;
  const llvm::DataLayout& layout;
  const std::vector<Instruction> instructions;
  const llvm::ArrayRef<SpecializationConstant> constants;
  Builder builder;
  Instruction current;
  llvm::Function* function = nullptr;  ///< Whose body is being read.

 private:
  void define(llvm::Value* defined);
  void computeInFunctions(llvm::GlobalVariable& standIn, const Handler& compute);

  std::unordered_map<Id, Definition> definitions;
  /// Receives what is emitted outside any block. It stays empty in a valid module, where all of that folds.
  llvm::BasicBlock* outside;
  std::vector<std::pair<llvm::GlobalVariable*, Handler>> computed;
  size_t forwardReferences = 0;
};

inline unsigned lengthOf(llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

/// The scalars of a vector, or a scalar itself.
llvm::SmallVector<llvm::Value*> elementsOf(Builder& builder, llvm::Value* value);
/// The reverse.
llvm::Value* fromElements(Builder& builder, llvm::Type* type, llvm::ArrayRef<llvm::Value*> elements);

}  // namespace weft::compiler::spirv
