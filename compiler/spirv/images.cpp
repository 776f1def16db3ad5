#include "compiler/spirv/builtin_call.h"
#include "compiler/spirv/handlers.h"
#include "weft/opencl.h"

namespace weft::compiler::spirv {
namespace {

Argument imageArgument(Reader& reader) { return {reader.operand(0), mangledImage(reader.operandType(0))}; }

/// Pads or cuts a vector to `length` elements.
llvm::Value* withLength(Reader& reader, llvm::Value* value, unsigned length) {
  if (lengthOf(value->getType()) == length) return value;
  llvm::Type* element = value->getType()->getScalarType();
  require(element->isIntegerTy() || element->isFloatingPointTy(), "an operand must be a number or a vector");
  auto elements = elementsOf(reader.builder, value);
  elements.resize(length, llvm::Constant::getNullValue(element));
  return fromElements(reader.builder, length == 1 ? element : llvm::FixedVectorType::get(element, length), elements);
}

Argument coordinate(Reader& reader, const Type& image) {
  return asArgument(reader, withLength(reader, reader.operand(1), llvm::PowerOf2Ceil(image.coordinates)), true);
}

/// Appends the level of detail or the gradients that follow the operand mask. Level zero needs no mipmaps.
void addDetail(Reader& reader, size_t mask, llvm::SmallVectorImpl<Argument>& arguments) {
  const uint32_t present = reader.current.operands.valueOr(mask, 0);
  const uint32_t known = spv::ImageOperandsLodMask | spv::ImageOperandsGradMask | spv::ImageOperandsSignExtendMask |
                         spv::ImageOperandsZeroExtendMask | spv::ImageOperandsNontemporalMask;
  require((present & ~known) == 0, "an image operand is not supported");
  if (present & spv::ImageOperandsGradMask) {
    for (size_t index : {mask + 1, mask + 2}) arguments.push_back(operandArgument(reader, index, true));
  } else if (present & spv::ImageOperandsLodMask) {
    const auto* level = llvm::dyn_cast<llvm::Constant>(reader.operand(mask + 1));
    if (!level || !level->isNullValue()) arguments.push_back(operandArgument(reader, mask + 1, true));
  }
}

/// Without a stated extension, the image's format decides whether its integers are signed, in either builtin.
bool isSigned(Reader& reader, size_t mask) {
  return !(reader.current.operands.valueOr(mask, 0) & spv::ImageOperandsZeroExtendMask);
}

const char* suffixFor(llvm::Type* texel, bool isSigned) {
  if (texel->isIntOrIntVectorTy()) return isSigned ? "i" : "ui";
  return texel->getScalarType()->isHalfTy() ? "h" : "f";
}

unsigned channelsOf(const Type& image) { return image.name.ends_with("depth_t") ? 1 : 4; }

llvm::Value* read(Reader& reader, const Type& image, llvm::SmallVector<Argument> arguments) {
  arguments.push_back(coordinate(reader, image));
  addDetail(reader, 2, arguments);
  llvm::Type* type = reader.resultType();
  require(type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy(), "the result must be a number or a vector");
  llvm::Type* texel =
      channelsOf(image) == 1 ? type->getScalarType() : llvm::FixedVectorType::get(type->getScalarType(), 4);
  const std::string name = std::string("read_image") + suffixFor(type, isSigned(reader, 2));
  return withLength(reader, callBuiltin(reader, name, texel, arguments), lengthOf(type));
}

llvm::Value* sampledImagePart(Reader& reader, unsigned part) {
  require(reader.operandType(0).kind == spv::OpTypeSampledImage, "a sampled image is needed");
  return reader.builder.CreateExtractValue(reader.operand(0), part);
}

llvm::Value* sample(Reader& reader) {
  llvm::Value* handle = sampledImagePart(reader, 0);
  const Type& image = *reader.operandType(0).parts[0];
  return read(reader, image,
              {{handle, mangledImage(image)}, {sampledImagePart(reader, 1), MangledType::named("ocl_sampler")}});
}

llvm::Value* write(Reader& reader) {
  const Type& image = reader.operandType(0);
  llvm::SmallVector<Argument> arguments{imageArgument(reader), coordinate(reader, image)};
  addDetail(reader, 3, arguments);
  llvm::Value* texel = withLength(reader, reader.operand(2), channelsOf(image));
  arguments.push_back(asArgument(reader, texel, isSigned(reader, 3)));
  return callBuiltin(reader, std::string("write_image") + suffixFor(texel->getType(), isSigned(reader, 3)),
                     reader.builder.getVoidTy(), arguments);
}

llvm::Value* pairWithSampler(Reader& reader) {
  llvm::Value* image = imageArgument(reader).value;
  llvm::Value* pair = llvm::PoisonValue::get(llvm::StructType::get(image->getType(), image->getType()));
  return reader.builder.CreateInsertValue(reader.builder.CreateInsertValue(pair, image, 0),
                                          reader.operand(1, image->getType()), 1);
}

llvm::Value* query(Reader& reader, llvm::StringRef property) {
  llvm::Type* element = reader.resultType()->getScalarType();
  require(element->isIntegerTy(), "the result must be an integer");
  llvm::Type* answer = reader.builder.getIntNTy(property == "array_size" ? 64 : 32);
  return reader.builder.CreateZExtOrTrunc(callBuiltin(reader, "get_image_" + property, answer, {imageArgument(reader)}),
                                          element);
}

/// SPIR-V numbers from zero what OpenCL numbers from `first`.
Handler queryNumber(const char* property, uint32_t first) {
  return [=](Reader& reader) {
    llvm::Value* answer = query(reader, property);
    return reader.builder.CreateSub(answer,
                                    llvm::ConstantInt::get(answer->getType(), first, false, /*ImplicitTrunc=*/true));
  };
}

llvm::Value* querySize(Reader& reader) {
  constexpr const char* extents[] = {"width", "height", "depth"};
  Builder& builder = reader.builder;
  const Type& image = reader.operandType(0);
  const bool isArray = llvm::StringRef(image.name).contains("array");
  llvm::SmallVector<llvm::Value*> sizes;
  for (unsigned dimension = 0; dimension + isArray < image.coordinates; ++dimension) {
    llvm::Value* size = query(reader, extents[dimension]);
    if (reader.current.opcode == spv::OpImageQuerySizeLod) {
      llvm::Value* halved =
          builder.CreateLShr(size, builder.CreateZExtOrTrunc(reader.scalarInteger(1), size->getType()));
      size = builder.CreateBinaryIntrinsic(llvm::Intrinsic::umax, halved, llvm::ConstantInt::get(size->getType(), 1));
    }
    sizes.push_back(size);
  }
  if (isArray) sizes.push_back(query(reader, "array_size"));
  return fromElements(builder, reader.resultType(), sizes);
}

}  // namespace

void addImages(Handlers& handlers) {
  handlers[spv::OpSampledImage] = pairWithSampler;
  handlers[spv::OpImage] = [](Reader& reader) { return sampledImagePart(reader, 0); };
  handlers[spv::OpImageSampleExplicitLod] = sample;
  handlers[spv::OpImageRead] = handlers[spv::OpImageFetch] = [](Reader& reader) {
    return read(reader, reader.operandType(0), {imageArgument(reader)});
  };
  handlers[spv::OpImageWrite] = write;
  handlers[spv::OpImageQuerySize] = handlers[spv::OpImageQuerySizeLod] = querySize;
  handlers[spv::OpImageQueryFormat] = queryNumber("channel_data_type", CL_SNORM_INT8);
  handlers[spv::OpImageQueryOrder] = queryNumber("channel_order", CL_R);
  handlers[spv::OpImageQueryLevels] = queryNumber("num_mip_levels", 0);
}

}  // namespace weft::compiler::spirv
