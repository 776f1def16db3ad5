#include "runtime/image/image.h"

namespace weft {

Image::Image(Context& context, cl_mem_flags flags, std::vector<cl_mem_properties> properties, const ImageLayout& layout,
             void* hostPointer, std::shared_ptr<Origin> origin)
    : Memory(context, {layout.type.name, flags, layout.bytes(), std::move(properties), 1, std::move(origin)},
             hostPointer),
      layout_(layout) {}

Image::Image(Memory& parent, cl_mem_flags flags, std::vector<cl_mem_properties> properties, const ImageLayout& layout,
             size_t offset)
    : Memory(parent, {layout.type.name, flags, layout.bytes(), std::move(properties)}, offset), layout_(layout) {}

Place Image::place(uint32_t levelIndex, const Size3& origin) {
  const ImageLevel& within = level(levelIndex);
  const size_t offset = format().bytesFor(origin[0]) + origin[1] * within.pitch[0] + origin[2] * within.pitch[1];
  return {*this, reinterpret_cast<std::byte*>(within.data) + offset, within.pitch[0], within.pitch[1]};
}

ImageDescriptor Image::describeToKernels() const {
  ImageDescriptor descriptor{format().key(), format().order(), format().type(), layout_.levelCount()};
  descriptor.key.isLarge = size() > INT32_MAX;
  std::byte* levelData = data();
  for (uint32_t index = 0; index < layout_.levelCount(); levelData += layout_.levelBytes(index++))
    descriptor.levels[index] = layout_.level(index, levelData);
  return descriptor;
}

}  // namespace weft
