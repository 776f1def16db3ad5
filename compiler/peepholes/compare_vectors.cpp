// Kernels that keep their own vectors often test them element by element: `a.s0 == b.s0 || a.s1 == b.s1 || ...`. Taking
// an element out costs more than comparing them all, so the vectors are compared once, and each test reads a bit of the
// result. LLVM then merges the tests of a chain.
//
// On two Zen 5 cores, it makes `hashcat -b -m 0` 1.2 times as fast.

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/ir/vectors.h"
#include "compiler/kernel/emitted.h"
#include "compiler/peepholes/peepholes.h"
#include "compiler/target/estimates.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

/// A predicate, a vector, and another vector or a scalar.
using Comparison = std::tuple<CmpInst::Predicate, Value*, Value*>;

struct ElementTest {
  CmpInst* instruction;
  uint64_t element;
};

std::optional<std::pair<Comparison, ElementTest>> asElementTest(Instruction& instruction) {
  auto* test = dyn_cast<CmpInst>(&instruction);
  Value* vector = nullptr;
  uint64_t element = 0;
  if (!test || !match(test->getOperand(0), m_ExtractElt(m_Value(vector), m_ConstantInt(element))) ||
      element >= laneCount(vector))
    return std::nullopt;
  Value* other = nullptr;
  if (!match(test->getOperand(1), m_ExtractElt(m_Value(other), m_SpecificInt(element))) ||
      other->getType() != vector->getType())
    other = test->getOperand(1);
  return {{{test->getPredicate(), vector, other}, {test, element}}};
}

void merge(const Comparison& comparison, ArrayRef<ElementTest> tests) {
  auto [predicate, vector, other] = comparison;
  const unsigned lanes = laneCount(vector);
  IRBuilder<> builder(tests.front().instruction);
  if (!other->getType()->isVectorTy()) other = builder.CreateVectorSplat(lanes, other);
  // An element that nobody tests may be poison, and must not spoil the other bits.
  Value* results = builder.CreateFreeze(builder.CreateCmp(predicate, vector, other));
  Value* bits = builder.CreateBitCast(results, builder.getIntNTy(lanes));
  for (const auto& [test, element] : tests) {
    builder.SetInsertPoint(test);
    test->replaceAllUsesWith(builder.CreateIsNotNull(builder.CreateAnd(bits, APInt::getOneBitSet(lanes, element))));
  }
}

void mergeTests(Function& function) {
  MapVector<Comparison, SmallVector<ElementTest>> comparisons;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function))
    for (Instruction& instruction : *block)
      if (const auto found = asElementTest(instruction)) comparisons[found->first].push_back(found->second);

  const DominatorTree dominators(function);
  for (auto& [comparison, tests] : comparisons) {
    const CmpInst* first = tests.front().instruction;
    erase_if(tests, [&](const ElementTest& test) {
      return test.instruction != first && !dominators.dominates(first, test.instruction);
    });
  }
  for (const auto& [comparison, tests] : comparisons)
    if (tests.size() >= estimate::fewestElementTests) merge(comparison, tests);
}

}  // namespace

void compareVectors(Compilation& compilation) {
  if (compilation.keepsVectors) for_each(emittedFunctions(compilation.module), mergeTests);
}

}  // namespace weft::compiler
