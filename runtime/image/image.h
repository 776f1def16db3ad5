#pragma once

#include "runtime/image/layout.h"
#include "runtime/memory/transfer.h"

namespace weft {

class Image final : public Memory {
 public:
  /// Uses the bytes at `hostPointer` under CL_MEM_USE_HOST_PTR, or the origin's, or else allocates. Copies nothing.
  Image(Context& context, cl_mem_flags flags, std::vector<cl_mem_properties> properties, const ImageLayout& layout,
        void* hostPointer, std::shared_ptr<Origin> origin = nullptr);
  /// A view of a buffer or of another image, from `offset` on.
  Image(Memory& parent, cl_mem_flags flags, std::vector<cl_mem_properties> properties, const ImageLayout& layout,
        size_t offset = 0);

  const ImageLayout& layout() const { return layout_; }
  const ImageFormat& format() const { return layout_.format; }
  const ImageLevel& level(uint32_t index) const { return descriptor_.levels[index]; }
  const void* kernelArgument() const override { return &descriptor_; }

  Place place(uint32_t levelIndex, const Size3& origin);
  Extent extent(const Size3& region) const { return {format().bytesFor(region[0]), region[1], region[2]}; }

 private:
  ImageDescriptor describeToKernels() const;

  ImageLayout layout_;
  ImageDescriptor descriptor_ = describeToKernels();
};

}  // namespace weft
