#include "runtime/image/layout.h"

#include <algorithm>

#include "runtime/base/limits.h"

namespace weft {
namespace {

using limits::image2dSide, limits::image3dSide, limits::imageArrayLayers;

constexpr ImageType imageTypes[] = {
    {CL_MEM_OBJECT_IMAGE1D, 1, false, {image2dSide, 1, 1}},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false, {limits::imageBufferPixels, 1, 1}},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true, {image2dSide, imageArrayLayers, 1}},
    {CL_MEM_OBJECT_IMAGE2D, 2, false, {image2dSide, image2dSide, 1}},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true, {image2dSide, image2dSide, imageArrayLayers}},
    {CL_MEM_OBJECT_IMAGE3D, 3, false, {image3dSide, image3dSide, image3dSide}},
};

static_assert(image2dSide >> WEFT_MAX_IMAGE_LEVELS == 0);

}  // namespace

const ImageType* ImageType::find(cl_mem_object_type name) {
  const auto* found = std::ranges::find(imageTypes, name, &ImageType::name);
  return found == std::end(imageTypes) ? nullptr : found;
}

ImageLevel ImageLayout::level(uint32_t index, std::byte* data) const {
  ImageLevel level{.data = reinterpret_cast<char*>(data)};
  for (uint32_t axis = 0; axis < 3; ++axis)
    level.size[axis] = axis < type.dimensions ? std::max<size_t>(size[axis] >> index, 1) : size[axis];
  if (index != 0)
    level.pitch[0] = format.bytesFor(level.size[0]);
  else
    level.pitch[0] = type.name == CL_MEM_OBJECT_IMAGE1D_ARRAY ? slicePitch : rowPitch;
  level.pitch[1] = index == 0 && type.axes() == 3 ? slicePitch : level.pitch[0] * level.size[1];
  return level;
}

size_t ImageLayout::levelBytes(uint32_t index) const {
  const ImageLevel shape = level(index, nullptr);
  return shape.pitch[1] * shape.size[2];
}

size_t ImageLayout::bytes() const {
  size_t total = 0;
  for (uint32_t index = 0; index < levelCount(); ++index) total += levelBytes(index);
  return format.isPlanar() ? total + total / 2 : total;
}

}  // namespace weft
