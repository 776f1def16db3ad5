// Reading, writing, copying, filling and mapping images.
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/image/checks.h"
#include "src/memory/checks.h"

namespace weft {
namespace {

Place checkedHostPlace(const Image& image, const Extent& extent, const void* pointer, size_t rowPitch,
                       size_t slicePitch) {
  const ImageType& type = image.layout().type;
  require(pointer, CL_INVALID_VALUE, "ptr is null");
  require(type.hasSlices() || slicePitch == 0, CL_INVALID_VALUE, "a 1D or 2D image takes no slice pitch");
  if (rowPitch == 0) rowPitch = extent.rowBytes;
  require(rowPitch >= extent.rowBytes, CL_INVALID_VALUE, "the row pitch is shorter than a row");

  const size_t sliceBytes = checkedMulAdd(rowPitch, type.dimensions > 1 ? extent.rows : 1, 0);
  if (slicePitch == 0) slicePitch = sliceBytes;
  require(slicePitch >= sliceBytes, CL_INVALID_VALUE, "the slice pitch is shorter than a slice");
  if (type.name == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
    rowPitch = slicePitch;
    slicePitch = checkedMulAdd(rowPitch, extent.rows, 0);
  }
  checkedMulAdd(slicePitch, extent.slices, reinterpret_cast<uintptr_t>(pointer));
  return Place::onHost(pointer, rowPitch, slicePitch);
}

}  // namespace
}  // namespace weft

using namespace weft;

cl_int clEnqueueReadImage(cl_command_queue handle, cl_mem source, cl_bool blocking, const size_t* origin,
                          const size_t* region, size_t rowPitch, size_t slicePitch, void* pointer, cl_uint waitCount,
                          const cl_event* waits, cl_event* event) {
  return guarded([&] {
    auto& queue = checkedHostQueue(handle);
    Image& image = checkedImage(queue, source);
    requireHostReadable(image);
    auto [place, extent] = checkedBox(image, origin, region);
    Copy copy{std::move(place), checkedHostPlace(image, extent, pointer, rowPitch, slicePitch), extent};
    queue.submit(CL_COMMAND_READ_IMAGE, std::move(copy), checkedWaitList(queue, waitCount, waits), event, blocking);
  });
}

cl_int clEnqueueWriteImage(cl_command_queue handle, cl_mem target, cl_bool blocking, const size_t* origin,
                           const size_t* region, size_t rowPitch, size_t slicePitch, const void* pointer,
                           cl_uint waitCount, const cl_event* waits, cl_event* event) {
  return guarded([&] {
    auto& queue = checkedHostQueue(handle);
    Image& image = checkedImage(queue, target);
    requireHostWritable(image);
    auto [place, extent] = checkedBox(image, origin, region);
    Copy copy{checkedHostPlace(image, extent, pointer, rowPitch, slicePitch), std::move(place), extent};
    queue.submit(CL_COMMAND_WRITE_IMAGE, std::move(copy), checkedWaitList(queue, waitCount, waits), event, blocking);
  });
}

cl_int clEnqueueCopyImage(cl_command_queue handle, cl_mem source, cl_mem target, const size_t* sourceOrigin,
                          const size_t* targetOrigin, const size_t* region, cl_uint waitCount, const cl_event* waits,
                          cl_event* event) {
  return guarded([&] {
    auto& queue = checkedHostQueue(handle);
    Copy copy = checkedImageCopy(queue, source, target, sourceOrigin, targetOrigin, region);
    queue.submit(CL_COMMAND_COPY_IMAGE, std::move(copy), checkedWaitList(queue, waitCount, waits), event);
  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue handle, cl_mem image, cl_mem buffer, const size_t* origin,
                                  const size_t* region, size_t offset, cl_uint waitCount, const cl_event* waits,
                                  cl_event* event) {
  return guarded([&] {
    auto& queue = checkedHostQueue(handle);
    Copy copy = checkedImageToBufferCopy(queue, image, buffer, origin, region, offset);
    queue.submit(CL_COMMAND_COPY_IMAGE_TO_BUFFER, std::move(copy), checkedWaitList(queue, waitCount, waits), event);
  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue handle, cl_mem buffer, cl_mem image, size_t offset,
                                  const size_t* origin, const size_t* region, cl_uint waitCount, const cl_event* waits,
                                  cl_event* event) {
  return guarded([&] {
    auto& queue = checkedHostQueue(handle);
    Copy copy = checkedBufferToImageCopy(queue, buffer, image, offset, origin, region);
    queue.submit(CL_COMMAND_COPY_BUFFER_TO_IMAGE, std::move(copy), checkedWaitList(queue, waitCount, waits), event);
  });
}

cl_int clEnqueueFillImage(cl_command_queue handle, cl_mem image, const void* color, const size_t* origin,
                          const size_t* region, cl_uint waitCount, const cl_event* waits, cl_event* event) {
  return guarded([&] {
    auto& queue = checkedHostQueue(handle);
    Fill fill = checkedImageFill(queue, image, color, origin, region);
    queue.submit(CL_COMMAND_FILL_IMAGE, std::move(fill), checkedWaitList(queue, waitCount, waits), event);
  });
}

void* clEnqueueMapImage(cl_command_queue handle, cl_mem imageHandle, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* rowPitch, size_t* slicePitch,
                        cl_uint waitCount, const cl_event* waits, cl_event* event, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    auto& queue = checkedHostQueue(handle);
    Image& image = checkedImage(queue, imageHandle);
    const ImageLayout& layout = image.layout();
    requireMappable(image, flags);
    const auto [place, extent] = checkedBox(image, origin, region);
    require(rowPitch && (slicePitch || !layout.type.hasSlices()), CL_INVALID_VALUE, "a pitch has nowhere to go");
    void* pointer = submitMap(queue, CL_COMMAND_MAP_IMAGE, place, extent, flags,
                              checkedWaitList(queue, waitCount, waits), event, blocking);
    const bool layersAreRows = layout.type.name == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    *rowPitch = layersAreRows && layout.levelCount() == 1 ? layout.rowPitch : place.rowPitch;
    if (slicePitch) *slicePitch = layersAreRows ? place.rowPitch : layout.type.hasSlices() ? place.slicePitch : 0;
    return pointer;
  });
}
