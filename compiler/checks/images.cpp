#include "compiler/checks/images.h"

#include "compiler/checks/objects.h"
#include "compiler/checks/shadow_types.h"
#include "compiler/ir/calls.h"
#include "compiler/portable/mangled_name.h"
#include "weft/image_abi.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

// Where SamplerDescriptor has these.
constexpr uint64_t normalizedBit = 1, addressingBits = 7 << 1;

}  // namespace

std::optional<ImageAccess> ImageAccess::of(const CallInst& call) {
  const Function* callee = subroutineCalledBy(call) ? nullptr : definedCalleeOf(call);
  const auto [name, parameters] = MangledName::split(callee ? callee->getName() : "");
  const bool writes = name.starts_with("write_image");
  if (!writes && !name.starts_with("read_image")) return std::nullopt;
  const bool hasSampler = parameters.contains("ocl_sampler"), hasLayer = parameters.contains("_array");
  const unsigned dimensions = parameters.contains("image3d") ? 3 : parameters.contains("image2d") ? 2 : 1;
  return ImageAccess{.image = call.getArgOperand(0),
                     .sampler = hasSampler ? call.getArgOperand(1) : nullptr,
                     .position = call.getArgOperand(hasSampler ? 2 : 1),
                     .level = writes && call.arg_size() == 4 ? call.getArgOperand(2) : nullptr,
                     .axes = dimensions + hasLayer,
                     .hasLayer = hasLayer,
                     .writes = writes};
}

void ImageAccess::check(Emitter& e) const {
  Value* key = sampler ? e.field(sampler, 0) : e.getInt64(0);
  Value* levels = e.CreatePtrAdd(image, e.getInt64(offsetof(ImageDescriptor, levels)));
  // The last finding that applies is the one that is reported.
  Value* outside = e.getFalse();
  std::array<Value*, 3> details{e.getInt32(0), e.getInt32(0), e.getInt32(0)};
  const auto add = [&](Value* condition, Value* coordinate, Value* size, unsigned axis) {
    outside = either(e, outside, condition);
    for (auto [detail, value] : zip_equal(details, std::array<Value*, 3>{coordinate, size, e.getInt32(axis)}))
      detail = e.CreateSelect(condition, value, detail);
  };
  Value* levelCount = e.field(image, offsetof(ImageDescriptor, levelCount), e.getInt32Ty());
  Value* lacksLevel = level ? e.CreateICmpUGE(level, levelCount) : e.getFalse();
  if (level)
    levels = e.CreatePtrAdd(
        levels, e.CreateMul(e.CreateSelect(lacksLevel, e.getInt32(0), level), e.getInt32(sizeof(ImageLevel))));

  // A read takes the nearest layer.
  for (const unsigned axis : reverse(seq(axes - (hasLayer && !writes)))) {
    Value* size = e.loadShadow(
        e.getInt32Ty(), e.CreatePtrAdd(levels, e.getInt64(offsetof(ImageLevel, size) + axis * sizeof(uint32_t))), 4);
    Value* coordinate = position->getType()->isVectorTy() ? e.CreateExtractElement(position, axis) : position;
    if (coordinate->getType()->isIntegerTy()) {
      add(e.CreateICmpUGE(coordinate, size), coordinate, size, axis);
      continue;
    }
    Value* extent = e.CreateUIToFP(size, coordinate->getType());
    coordinate =
        e.CreateSelect(e.CreateIsNull(e.CreateAnd(key, normalizedBit)), coordinate, e.CreateFMul(coordinate, extent));
    add(e.CreateOr(e.CreateFCmpOLT(coordinate, ConstantFP::getZero(extent->getType())),
                   e.CreateFCmpOGT(coordinate, extent)),
        e.CreateIntrinsic(e.getInt32Ty(), Intrinsic::fptosi_sat, e.CreateUnaryIntrinsic(Intrinsic::floor, coordinate)),
        size, axis);
  }
  if (level) add(lacksLevel, level, levelCount, 3);

  const auto* argument = dyn_cast<Argument>(image);
  e.reportIf(both(e, outside, e.CreateIsNull(e.CreateAnd(key, addressingBits))),
             {.kind = writes ? CheckSite::Kind::ImageWrite : CheckSite::Kind::ImageRead,
              .subject = argument ? argumentName(*argument) : ""},
             [&] { return details; });
}

}  // namespace weft::compiler::checks
