// Bitwise operations, shifts and moves are followed bit by bit, since programs assemble values from parts with them.
// In other arithmetic, the operands' shadows are just merged.

#include "compiler/checks/shadows.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/checks/images.h"
#include "compiler/checks/shadow_types.h"
#include "compiler/ir/calls.h"
#include "compiler/portable/mangled_name.h"
#include "compiler/target/budgets.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

StringRef builtinCalledBy(const Instruction& instruction) {
  const Function* callee = subroutineCalledBy(instruction) ? nullptr : definedCalleeOf(instruction);
  return callee ? MangledName::split(callee->getName()).name : "";
}

/// How many of a builtin's first arguments it only picks from, or passes between work-items.
unsigned movedArgumentsOf(StringRef builtin) {
  if (builtin.contains("group_") &&
      (builtin.contains("broadcast") || builtin.contains("shuffle") || builtin.contains("rotate")))
    return builtin == "intel_sub_group_shuffle_down" || builtin == "intel_sub_group_shuffle_up" ? 2 : 1;
  return StringSwitch<unsigned>(builtin)
      .Cases({"select", "bitselect", "shuffle2"}, 2)
      .Cases({"shuffle", "img_swap_x", "img_swap_y"}, 1)
      .Default(0);
}

/// Whether a builtin lets other work-items' results depend on its arguments.
bool combinesItems(StringRef builtin) { return builtin.contains("group_") && movedArgumentsOf(builtin) == 0; }

unsigned lengthOf(const Type* type) { return type->isVectorTy() ? cast<FixedVectorType>(type)->getNumElements() : 0; }

}  // namespace

Shadows::Shadows(Emitter& emitter, const Objects& objects, ArrayRef<Instruction*> code, const CodeMode& mode)
    : emitter_(emitter) {
  if (!mode.checks.uninitialized) return;
  SmallVector<const Value*> open;
  for (const unsigned index : seq(emitter.signature() ? emitter.signature()->ownCount() : 0)) {
    open.push_back(emitter.function().getArg(index));
    set(*open.back(), emitter.function().getArg(emitter.signature()->shadowOf(index)));
  }
  for (Instruction* each : code) {
    const std::optional<Access> access = Access::of(*each);
    if (access ? objects.any(access->pointer, std::mem_fn(&CheckObject::tracksDefinedness))
               : subroutineCalledBy(*each) || (markerOf(*each) == Marker::Unwritten && !mode.zeroesPrivateMemory))
      open.push_back(each);
  }
  while (!open.empty())
    if (const Value* value = open.pop_back_val(); !value->getType()->isVoidTy() && suspects_.insert(value).second)
      copy_if(value->users(), std::back_inserter(open), [](const User* user) { return !isa<LoadInst>(user); });
}

Value* Shadows::of(Value* value) {
  Value* shadow = shadows_.lookup(value);
  return shadow ? shadow : Constant::getNullValue(shadowTypeOf(value->getType()));
}

// Variables in registers are named from the code. For memory, the work-item remembers its last uninitialized read.
void Shadows::reportIf(Value* condition, Value* value, CheckSite::Kind kind, StringRef builtin) {
  if (isZero(condition)) return;
  SmallSetVector<Value*, 16> sources;
  sources.insert(value);
  SmallSetVector<StringRef, 4> names;
  bool mayBeShared = false;
  for (size_t index = 0; index < std::min<size_t>(sources.size(), budget::originSearch); ++index) {
    auto* source = dyn_cast<Instruction>(sources[index]);
    if (markerOf(*sources[index]) == Marker::Unwritten) {
      names.insert(nameOf(*source));
    } else if (source && !Access::of(*source)) {
      sources.insert_range(
          make_filter_range(source->operands(), [&](Value* each) { return suspects_.contains(each); }));
    } else {
      mayBeShared = true;
    }
  }
  names.remove("");
  const std::string subject = (builtin + ":" + join(names.getArrayRef().take_front(4), ", ")).str();
  emitter_.reportIf(condition, {.kind = kind, .subject = subject}, [&] {
    Value* zero = emitter_.getInt64(0);
    return std::array{mayBeShared ? emitter_.read(Ambient::Origin) : zero, zero, zero};
  });
}

/// Which channels of a color count depends on the image's format, and the fourth coordinate never does.
void Shadows::checkImageUses(CallInst& call, StringRef name) {
  const std::optional<ImageAccess> image = ImageAccess::of(call);
  if (!image) return;
  const auto anyOfFirst = [&](Value* value, unsigned count) {
    if (!value->getType()->isVectorTy()) return anyBit(emitter_, of(value));
    Value* any = emitter_.getFalse();
    for (const unsigned lane : seq(count))
      any = either(emitter_, any, anyBit(emitter_, emitter_.CreateExtractElement(of(value), lane)));
    return any;
  };
  reportIf(anyOfFirst(image->position, image->axes), image->position, CheckSite::Kind::Address);
  Value* color = call.getArgOperand(call.arg_size() - 1);
  if (image->writes) reportIf(anyOfFirst(color, 1), color, CheckSite::Kind::Operand, name);
}

void Shadows::checkUses(Instruction& instruction) {
  if (suspects_.empty()) return;
  if (isa<BranchInst, SwitchInst>(instruction) && instruction.hasMetadata(programMetadata) &&
      instruction.getNumOperands() > 1) {
    Value* condition = instruction.getOperand(0);
    reportIf(anyBit(emitter_, of(condition)), condition, CheckSite::Kind::Branch);
  }
  if (auto* exit = dyn_cast<ReturnInst>(&instruction); exit && exit->getReturnValue())
    exit->setOperand(0, emitter_.CreateInsertValue(exit->getReturnValue(),
                                                   emitter_.CreateExtractValue(of(exit->getReturnValue()), 0), 1));
  const StringRef builtin = markerOf(instruction) == Marker::Copy || markerOf(instruction) == Marker::Wait
                                ? nameOf(instruction)
                                : builtinCalledBy(instruction);
  if (builtin.empty()) return;
  auto& call = cast<CallInst>(instruction);
  checkImageUses(call, builtin);
  if (combinesItems(builtin))
    for (Value* argument : call.args())
      reportIf(anyBit(emitter_, of(argument)), argument, CheckSite::Kind::Operand, builtin);
}

Value* Shadows::ofOperands(Type* result, iterator_range<Use*> operands) {
  Type* type = shadowTypeOf(result);
  Value* shadow = Constant::getNullValue(type);
  for (Value* operand : operands) {
    if (!suspects_.contains(operand)) continue;
    Value* own = of(operand);
    if (own->getType() != type)
      own = spread(emitter_,
                   lengthOf(type) != 0 && lengthOf(own->getType()) == lengthOf(type) ? emitter_.CreateIsNotNull(own)
                                                                                     : anyBit(emitter_, own),
                   type);
    shadow = either(emitter_, shadow, own);
  }
  return shadow;
}

Value* Shadows::ofBinary(BinaryOperator& operation) {
  Value *left = operation.getOperand(0), *right = operation.getOperand(1);
  Value *first = of(left), *second = of(right);
  if (operation.isShift())
    return either(emitter_, emitter_.CreateFreeze(emitter_.CreateBinOp(operation.getOpcode(), first, right)),
                  spread(emitter_, emitter_.CreateIsNotNull(second), second->getType()));
  if (operation.getOpcode() != Instruction::And && operation.getOpcode() != Instruction::Or)
    return either(emitter_, first, second);
  // A known 0 decides a bit of `and`, and a known 1 one of `or`.
  const auto leavesOpen = [&](Value* value, Value* shadow) {
    value = emitter_.CreateFreeze(value);
    return either(emitter_, operation.getOpcode() == Instruction::And ? value : emitter_.CreateNot(value), shadow);
  };
  return either(emitter_, both(emitter_, first, leavesOpen(right, second)),
                both(emitter_, second, leavesOpen(left, first)));
}

Value* Shadows::ofShuffle(ShuffleVectorInst& shuffle) {
  Value* shadow =
      emitter_.CreateShuffleVector(of(shuffle.getOperand(0)), of(shuffle.getOperand(1)), shuffle.getShuffleMask());
  for (auto [lane, source] : enumerate(shuffle.getShuffleMask()))
    if (source < 0)
      shadow = emitter_.CreateInsertElement(shadow, Constant::getNullValue(shadow->getType()->getScalarType()), lane);
  return shadow;
}

/// The builtin moves the shadows as it moves the values.
Value* Shadows::ofMove(CallInst& call, unsigned moved) {
  auto* again = cast<CallInst>(emitter_.Insert(call.clone()));
  for (Use& argument : make_range(again->arg_begin(), again->arg_begin() + moved))
    argument = IRBuilder<>(again).CreateBitCast(of(argument), argument->getType());
  return either(emitter_, bitsOf(emitter_, again), ofOperands(call.getType(), drop_begin(call.args(), moved)));
}

Value* Shadows::ofCall(CallInst& call) {
  Type* type = shadowTypeOf(call.getType());
  Constant* clean = Constant::getNullValue(type);
  if (markerOf(call) != Marker::None) return markerOf(call) == Marker::Unwritten ? inverted(emitter_, clean) : clean;
  if (subroutineCalledBy(call)) return emitter_.CreateInsertValue(clean, emitter_.CreateExtractValue(&call, 1), 0);
  const StringRef builtin = builtinCalledBy(call);
  if (const unsigned moved = movedArgumentsOf(builtin)) return ofMove(call, moved);
  return combinesItems(builtin) || ImageAccess::of(call) ? clean : ofOperands(call.getType(), call.args());
}

Value* Shadows::compute(Instruction& instruction) {
  const auto shadow = [&](unsigned index) { return of(instruction.getOperand(index)); };
  Type* type = shadowTypeOf(instruction.getType());
  switch (instruction.getOpcode()) {
    case Instruction::PHI:
      phis_.push_back(cast<PHINode>(&instruction));
      return emitter_.CreatePHI(type, instruction.getNumOperands());
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::BitCast:
      return emitter_.CreateCast(cast<CastInst>(instruction).getOpcode(), shadow(0), type);
    case Instruction::Select: {
      Value* chosen = emitter_.CreateSelect(instruction.getOperand(0), shadow(1), shadow(2));
      return either(emitter_, chosen, spread(emitter_, shadow(0), type));
    }
    case Instruction::ExtractElement:
      return either(emitter_,
                    emitter_.CreateFreeze(emitter_.CreateExtractElement(shadow(0), instruction.getOperand(1))),
                    spread(emitter_, anyBit(emitter_, shadow(1)), type));
    case Instruction::InsertElement:
      return emitter_.CreateInsertElement(shadow(0), shadow(1), instruction.getOperand(2));
    case Instruction::ShuffleVector:
      return ofShuffle(cast<ShuffleVectorInst>(instruction));
    case Instruction::ExtractValue:
      return emitter_.CreateExtractValue(shadow(0), cast<ExtractValueInst>(instruction).getIndices());
    case Instruction::InsertValue:
      return emitter_.CreateInsertValue(shadow(0), shadow(1), cast<InsertValueInst>(instruction).getIndices());
    case Instruction::Call:
      return ofCall(cast<CallInst>(instruction));
    default:
      return instruction.isBinaryOp() ? ofBinary(cast<BinaryOperator>(instruction))
                                      : ofOperands(instruction.getType(), instruction.operands());
  }
}

void Shadows::define(Instruction& instruction) {
  if (suspects_.contains(&instruction)) set(instruction, compute(instruction));
}

void Shadows::completePhis() {
  for (PHINode* phi : phis_)
    for (auto [value, block] : zip_equal(phi->incoming_values(), phi->blocks()))
      cast<PHINode>(of(phi))->addIncoming(of(value), block);
}

}  // namespace weft::compiler::checks
