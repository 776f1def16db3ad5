#include "compiler/checks/objects.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/checks/feeding_loads.h"
#include "compiler/checks/subroutine_signatures.h"
#include "compiler/ir/address_spaces.h"
#include "compiler/ir/calls.h"
#include "weft/check_abi.h"

namespace weft::compiler::checks {
using namespace llvm;
using Kind = CheckObject::Kind;
namespace {

constexpr unsigned onlyNull[] = {NullObject};
constexpr unsigned onlyUnchecked[] = {UncheckedObject};

uint64_t numberIn(const Instruction& marker, unsigned operand) {
  return cast<ConstantInt>(marker.getOperand(operand))->getZExtValue();
}

StringRef attributeOf(const Argument& argument, StringRef name) {
  return argument.getParent()->getAttributes().getParamAttr(argument.getArgNo(), name).getValueAsString();
}

/// Without its declared type, the program's first index into an argument tells the size of its elements.
uint32_t elementBytesBehind(const Argument& argument) {
  if (uint32_t declared = 0; to_integer(attributeOf(argument, elementBytesAttribute), declared) && declared != 0)
    return declared;
  for (const User* user : argument.users())
    if (const auto* address = dyn_cast<GetElementPtrInst>(user))
      return elementBytesOf(address->getSourceElementType(), address->getDataLayout());
  return 0;
}

}  // namespace

std::string argumentName(const Argument& argument) {
  const StringRef name = attributeOf(argument, nameAttribute);
  return name.empty() ? "argument " + std::to_string(argument.getArgNo()) : name.str();
}

void Objects::Use::merge(const Use& other) {
  *this = {reads || other.reads, writes || other.writes, atomics || other.atomics,
           std::min(cellShift, other.cellShift)};
}

Objects::Objects(const Compilation& compilation, ArrayRef<Function*> functions, CheckTable& table)
    : compilation_(compilation), table_(table) {
  const bool uninitialized = compilation.job.mode.checks.uninitialized;
  table.objects = {{Kind::Unchecked}, {Kind::Null}, {.kind = Kind::Found, .tracksDefinedness = uninitialized}};
  addArguments(compilation.kernel());
  SmallVector<Instruction*> all;
  for (Function* function : functions) {
    addVariables(*function);
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(function))
      append_range(all, make_pointer_range(*block));
  }
  // Only when the sets are complete is it known which pointers have none.
  for (const bool countsUnchecked : {false, true})
    for (bool changed = true; std::exchange(changed, false);)
      for (Instruction* each : all) changed |= propagate(*each, countsUnchecked);

  SmallVector<Access> accesses;
  for (Instruction* each : all)
    if (const std::optional<Access> access = Access::of(*each); access && !behind(access->pointer).empty())
      accesses.push_back(*access);
  findEscapes(all, accesses);
  findLoadsAsAtomics(all, accesses);
  if (compilation.job.mode.checks.races) chooseStamps(accesses);
}

ArrayRef<unsigned> Objects::behind(const Value* pointer) const {
  if (!pointer->getType()->isPointerTy()) return {};
  if (isa<Constant>(pointer))
    return isa<ConstantPointerNull>(getUnderlyingObject(pointer)) ? ArrayRef(onlyNull) : ArrayRef<unsigned>();
  const auto found = sets_.find(pointer);
  return found == sets_.end() ? ArrayRef<unsigned>() : found->second;
}

std::optional<unsigned> Objects::startingAt(const Value* root) const {
  const auto found = roots_.find(root);
  return found == roots_.end() ? std::nullopt : std::optional(found->second);
}

const CheckObject* Objects::stampedBehind(const Value* pointer) const {
  for (const unsigned index : behind(pointer))
    if ((*this)[index].planes != 0) return &(*this)[index];
  return nullptr;
}

void Objects::add(const Value& root, CheckObject object) {
  object.tracksDefinedness &= compilation_.job.mode.checks.uninitialized;
  sets_[&root] = {roots_[&root] = table_.objects.size()};
  table_.objects.push_back(std::move(object));
}

void Objects::addArguments(Function& kernel) {
  for (auto [manifest, argument] : zip_equal(compilation_.job.kernel.arguments, kernel.args())) {
    if (!argument.getType()->isPointerTy()) continue;
    CheckObject object{.name = argumentName(argument),
                       .argument = argument.getArgNo(),
                       .elementBytes = elementBytesBehind(argument),
                       .tracksDefinedness = manifest.kind != ArgumentKind::Value};
    if (manifest.kind == ArgumentKind::Global || manifest.kind == ArgumentKind::Constant) object.kind = Kind::Buffer;
    if (manifest.kind == ArgumentKind::Local) object.kind = Kind::LocalArgument;
    if (manifest.kind == ArgumentKind::Value) object.kind = Kind::Private, object.bytes = manifest.size;
    if (object.kind != Kind::Unchecked) add(argument, std::move(object));
  }
}

void Objects::addVariables(Function& function) {
  const DataLayout& layout = function.getDataLayout();
  const auto addPrivate = [&](const AllocaInst& variable, StringRef name, bool tracks) {
    if (const auto size = variable.getAllocationSize(layout); size && !roots_.contains(&variable))
      add(variable, {.kind = Kind::Private,
                     .name = name.str(),
                     .bytes = *size,
                     .elementBytes = static_cast<uint32_t>(elementBytesOf(variable.getAllocatedType(), layout)),
                     .tracksDefinedness = tracks});
  };
  for (Instruction& each : instructions(function)) {
    const Marker marker = markerOf(each);
    if (marker == Marker::Variable) addPrivate(cast<AllocaInst>(*each.getOperand(0)), nameOf(each), true);
    if (marker == Marker::Unwritten && each.getType()->isPointerTy()) sets_[&each] = {NullObject};
    if (marker != Marker::Object) continue;
    const auto [known, isNew] = variables_.try_emplace(numberIn(each, 1), table_.objects.size());
    if (!isNew) {
      sets_[&each] = {roots_[&each] = known->second};
      continue;
    }
    const unsigned space = each.getType()->getPointerAddressSpace();
    add(each, {.kind = space == LocalSpace    ? Kind::Local
                       : space == GlobalSpace ? Kind::Global
                                              : Kind::Constant,
               .name = nameOf(each).str(),
               .bytes = numberIn(each, 2),
               .elementBytes = static_cast<uint32_t>(numberIn(each, 3)),
               .tracksDefinedness = space == LocalSpace});
  }
  // What promoteRecords has left in memory, and the variables of the builtin library.
  for (Instruction& each : function.getEntryBlock())
    if (auto* variable = dyn_cast<AllocaInst>(&each)) addPrivate(*variable, "", false);
}

bool Objects::flow(const Value* from, const Value* to, bool countsUnchecked) {
  if (!from->getType()->isPointerTy() || isa<UndefValue>(from)) return false;
  Set added(behind(from));
  if (added.empty() && countsUnchecked && !behind(to).empty())
    added.assign(std::begin(onlyUnchecked), std::end(onlyUnchecked));
  erase_if(added, [&](unsigned index) { return is_contained(behind(to), index); });
  if (!added.empty()) sets_[to].append(added);
  return !added.empty();
}

bool Objects::propagate(Instruction& instruction, bool countsUnchecked) {
  bool changed = false;
  if (const Function* callee = subroutineCalledBy(instruction))
    for (const unsigned index : seq(Signature(*callee).ownCount()))
      changed |= flow(instruction.getOperand(index), callee->getArg(index), countsUnchecked);
  if (!instruction.getType()->isPointerTy()) return changed;
  if (derivesPointer(instruction)) {
    for (const Value* operand : instruction.operands()) changed |= flow(operand, &instruction, countsUnchecked);
    return changed;
  }
  const std::optional<Access> access = Access::of(instruction);
  const bool isFound =
      access ? !behind(access->pointer).empty() : isa<IntToPtrInst, ExtractValueInst, ExtractElementInst>(instruction);
  return isFound && sets_.try_emplace(&instruction, Set{FoundObject}).second;
}

// The driver finds buffers by their addresses, but not variables. So a write through a pointer that has been in memory
// or in an integer may reach a variable unseen.
void Objects::findEscapes(ArrayRef<Instruction*> all, ArrayRef<Access> accesses) {
  const bool hasWildWrite = any_of(accesses, [&](const Access& access) {
    return access.writes() && access.pointer->getType()->getPointerAddressSpace() != GlobalSpace &&
           is_contained(behind(access.pointer), FoundObject);
  });
  for (Instruction* each : all) {
    if (derivesPointer(*each) || subroutineCalledBy(*each) || markerOf(*each) != Marker::None || isa<CmpInst>(each))
      continue;
    const std::optional<Access> access = Access::of(*each);
    for (const Value* operand : each->operands()) {
      if (access && operand != access->stored) continue;
      for (const unsigned index : behind(operand))
        if (CheckObject& object = table_.objects[index]; isa<CallInst>(each) || (hasWildWrite && !object.isBuffer()))
          object.tracksDefinedness = false;
    }
  }
}

// A load polls if it is volatile or of the very address that is exchanged, and a branch may depend on it.
void Objects::findLoadsAsAtomics(ArrayRef<Instruction*> all, ArrayRef<Access> accesses) {
  DenseSet<unsigned> updated, exchanged;
  DenseSet<const Value*> exchangedAddresses;
  SmallVector<const Value*> expectedValues, conditions;
  for (const Access& access : accesses) {
    if (access.instruction->isAtomic() && access.writes()) updated.insert_range(behind(access.pointer));
    const auto* exchange = dyn_cast<AtomicCmpXchgInst>(access.instruction);
    if (!exchange) continue;
    exchanged.insert_range(behind(access.pointer));
    exchangedAddresses.insert(access.pointer->stripPointerCasts());
    expectedValues.push_back(exchange->getCompareOperand());
  }
  if (updated.empty()) return;
  for (const Instruction* each : all)
    if (each->isTerminator() || subroutineCalledBy(*each)) append_range(conditions, each->operand_values());

  const DenseSet<const Value*> expected = loadsFeeding(expectedValues, all), tested = loadsFeeding(conditions, all);
  for (const Access& access : accesses) {
    const auto reaches = [&](const DenseSet<unsigned>& objects) {
      return any_of(behind(access.pointer), [&](unsigned index) { return objects.contains(index); });
    };
    const bool mayPoll = (access.instruction->isVolatile() && reaches(updated)) ||
                         exchangedAddresses.contains(access.pointer->stripPointerCasts());
    if ((expected.contains(access.instruction) && reaches(exchanged)) ||
        (tested.contains(access.instruction) && mayPoll))
      loadsAsAtomics_.insert(access.instruction);
  }
}

void Objects::chooseStamps(ArrayRef<Access> accesses) {
  std::vector<Use> uses(table_.objects.size());
  SmallVector<Set> alike;
  for (const Access& access : accesses) {
    const bool atomic = countsAsAtomic(access);
    const Use use{!atomic && !access.writes(), !atomic && access.writes(), atomic,
                  static_cast<uint8_t>(countr_zero(access.bytes() | access.alignment()))};
    Set shared(behind(access.pointer));
    erase_if(shared, [&](unsigned index) { return !isGlobal((*this)[index]) && !(*this)[index].isLocal(); });
    for (const unsigned index : shared) uses[index].merge(use);
    if (shared.size() > 1) alike.push_back(std::move(shared));
  }
  table_.sharesStamps = !compilation_.facts().disjointBuffers || uses[FoundObject] != Use();
  if (table_.sharesStamps)
    alike.emplace_back(
        make_filter_range(seq<unsigned>(uses.size()), [&](unsigned each) { return (*this)[each].isBuffer(); }));

  for (bool changed = true; std::exchange(changed, false);)
    for (const Set& set : alike) {
      Use all;
      for (const unsigned index : set) all.merge(uses[index]);
      for (const unsigned index : set) changed |= std::exchange(uses[index], all) != all;
    }
  for (auto [object, use] : zip_equal(table_.objects, uses)) {
    object.cellShift = use.cellShift;
    if (use.writes) object.planes = use.reads ? AtomicPlane : ReadPlane;
    if (use.atomics && (use.reads || use.writes)) object.planes = PlaneCount;
  }
}

}  // namespace weft::compiler::checks
