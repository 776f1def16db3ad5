#include "compiler/target/special_instructions.h"

#include <llvm/IR/IntrinsicsAArch64.h>
#include <llvm/IR/IntrinsicsX86.h>

#include "compiler/ir/vectors.h"

namespace weft::compiler {
using namespace llvm;

Value* permuteWords(IRBuilderBase& builder, ArrayRef<Value*> registers, Value* indices) {
  if (laneCount(indices) == 8) return builder.CreateIntrinsic(Intrinsic::x86_avx2_permd, {registers[0], indices});
  if (registers.size() == 1)
    return builder.CreateIntrinsic(Intrinsic::x86_avx512_permvar_si_512, {registers[0], indices});
  return builder.CreateIntrinsic(Intrinsic::x86_avx512_vpermi2var_d_512, {registers[0], indices, registers[1]});
}

Value* expandWords(IRBuilderBase& builder, Value* words, Value* mask) {
  return builder.CreateIntrinsic(words->getType(), Intrinsic::x86_avx512_mask_expand, {words, words, mask});
}

// An index past the four registers of one instruction leaves the lane as it is.
Value* lookUpBytes(IRBuilderBase& builder, ArrayRef<Value*> registers, Value* indices) {
  using namespace Intrinsic;
  constexpr ID starting[] = {aarch64_neon_tbl1, aarch64_neon_tbl2, aarch64_neon_tbl3, aarch64_neon_tbl4};
  constexpr ID continuing[] = {aarch64_neon_tbx1, aarch64_neon_tbx2, aarch64_neon_tbx3, aarch64_neon_tbx4};
  Type* type = indices->getType();
  Value* found = nullptr;
  for (size_t first = 0; first < registers.size(); first += std::size(starting)) {
    const ArrayRef<Value*> part = registers.drop_front(first).take_front(std::size(starting));
    SmallVector<Value*> operands(found ? 1 : 0, found);
    append_range(operands, part);
    operands.push_back(found ? builder.CreateSub(indices, ConstantInt::get(type, first * laneCount(indices)))
                             : indices);
    found = builder.CreateIntrinsic(type, (found ? continuing : starting)[part.size() - 1], operands);
  }
  return found;
}

// The instructions on pairs are quicker than those across a whole register.
Value* foldWords(IRBuilderBase& builder, Value* words, bool towardsOnes) {
  Value* pairs = builder.CreateIntrinsic(
      words->getType(), towardsOnes ? Intrinsic::aarch64_neon_umaxp : Intrinsic::aarch64_neon_uminp, {words, words});
  return builder.CreateExtractElement(builder.CreateBitCast(pairs, FixedVectorType::get(builder.getInt64Ty(), 2)),
                                      uint64_t{0});
}

Value* addByteProducts(IRBuilderBase& builder, ByteSigns signs, Value* sums, Value* a, Value* b) {
  const Intrinsic::ID id = signs == ByteSigns::Signed     ? Intrinsic::aarch64_neon_sdot
                           : signs == ByteSigns::Unsigned ? Intrinsic::aarch64_neon_udot
                                                          : Intrinsic::aarch64_neon_usdot;
  Type* bytes = FixedVectorType::get(builder.getInt8Ty(), 4 * laneCount(sums));
  return builder.CreateIntrinsic(sums->getType(), id,
                                 {sums, builder.CreateBitCast(a, bytes), builder.CreateBitCast(b, bytes)});
}

Value* estimateRsqrt(IRBuilderBase& builder, Value* value) {
  if (!value->getType()->isVectorTy())
    return builder.CreateExtractElement(estimateRsqrt(builder, builder.CreateVectorSplat(4, value)), uint64_t{0});
  const unsigned lanes = laneCount(value) <= 4 ? 4 : laneCount(value) <= 8 ? 8 : 16;
  const Intrinsic::ID id = lanes == 4   ? Intrinsic::x86_avx512_rsqrt14_ps_128
                           : lanes == 8 ? Intrinsic::x86_avx512_rsqrt14_ps_256
                                        : Intrinsic::x86_avx512_rsqrt14_ps_512;
  return inPieces(builder, value, lanes, [&](Value* piece) {
    return builder.CreateIntrinsic(id,
                                   {piece, piece, Constant::getAllOnesValue(builder.getIntNTy(std::max(lanes, 8u)))});
  });
}

void orderStreamingStores(IRBuilderBase& builder) { builder.CreateIntrinsic(Intrinsic::x86_sse_sfence, {}); }

}  // namespace weft::compiler
