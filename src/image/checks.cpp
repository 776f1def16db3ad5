#include "src/image/checks.h"

#include <algorithm>
#include <bit>

#include "src/entry/checks.h"
#include "src/memory/checks.h"

namespace weft {
namespace {

Size3 checkedSize(const ImageType& type, const ImageFormat& format, const cl_image_desc& description, cl_int code) {
  Size3 size{description.image_width, type.dimensions > 1 ? description.image_height : 1,
             type.dimensions > 2 ? description.image_depth : 1};
  if (type.isArray) size[type.dimensions] = description.image_array_size;
  for (size_t axis = 0; axis < 3; ++axis)
    require(size[axis] != 0 && size[axis] <= type.maxSize[axis], code, "a size is zero or above the device's limit");
  const size_t multiple = format.isPlanar() ? 4 : format.isPackedYuv() ? 2 : 1;
  require(size[0] % multiple == 0 && (!format.isPlanar() || size[1] % multiple == 0), CL_INVALID_IMAGE_DESCRIPTOR,
          "a packed YUV image needs an even width, and a planar one sides that are multiples of 4");
  require(size[0] % format.runTexels() == 0, code, "a row of a raw image must fill whole bytes");
  return size;
}

void checkLevels(const ImageLayout& layout) {
  if (layout.levelCount() == 1) return;
  const size_t longest = *std::max_element(layout.size.begin(), layout.size.begin() + layout.type.dimensions);
  require(layout.levelCount() <= static_cast<uint32_t>(std::bit_width(longest)), CL_INVALID_IMAGE_DESCRIPTOR,
          "the image cannot be halved that often");
  require(layout.type.name != CL_MEM_OBJECT_IMAGE1D_BUFFER && layout.format.isWritable(), CL_INVALID_IMAGE_DESCRIPTOR,
          "this kind of image cannot have mipmap levels");
}

Place packedInBuffer(const Queue& queue, cl_mem buffer, size_t offset, const Extent& extent) {
  Place place = checkedRange(queue, buffer, offset, extent.bytes());
  place.rowPitch = extent.rowBytes;
  place.slicePitch = extent.rowBytes * extent.rows;
  return place;
}

}  // namespace

Image& checkedImage(cl_mem handle) {
  auto& memory = checked<Memory>(handle);
  require(memory.isImage(), CL_INVALID_MEM_OBJECT, "the memory object is not an image");
  return static_cast<Image&>(memory);
}

Image& checkedImage(const Queue& queue, cl_mem handle) { return checkedImage(&checkedMemory(queue, handle)); }

const ImageType& checkedImageType(cl_mem_object_type name, cl_int code) {
  const ImageType* type = ImageType::find(name);
  require(type, code, "unknown image type");
  return *type;
}

std::vector<cl_mem_properties> checkedImageProperties(const cl_mem_properties* properties) {
  return checkedProperties(properties, CL_INVALID_PROPERTY,
                           [](auto...) { fail(CL_INVALID_PROPERTY, "an image has no properties"); });
}

ImageLayout checkedLayout(const ImageFormat& format, const cl_image_desc& description, LayoutErrors errors) {
  const ImageType& type = checkedImageType(description.image_type, CL_INVALID_IMAGE_DESCRIPTOR);
  require(description.num_samples == 0, CL_INVALID_IMAGE_DESCRIPTOR, "num_samples is not zero");
  require(format.suits(type.name), CL_IMAGE_FORMAT_NOT_SUPPORTED, "an image of this type cannot have the format");
  require(!format.hasStencil(), CL_IMAGE_FORMAT_NOT_SUPPORTED, "an image with a stencil can only come from OpenGL");
  const Size3 size = checkedSize(type, format, description, errors.size);

  const size_t rowBytes = format.bytesFor(size[0]);
  const size_t rowPitch = description.image_row_pitch ? description.image_row_pitch : rowBytes;
  require(rowPitch >= rowBytes && (format.isRaw() || rowPitch % format.bytesFor(1) == 0), errors.pitch,
          "the row pitch is shorter than a row, or no multiple of the element size");
  const size_t sliceBytes = checkedMulAdd(rowPitch, type.dimensions > 1 ? size[1] : 1, 0, errors.size);
  size_t slicePitch = 0;
  if (type.hasSlices()) {
    slicePitch = description.image_slice_pitch ? description.image_slice_pitch : sliceBytes;
    require(slicePitch >= sliceBytes && slicePitch % rowPitch == 0, errors.pitch,
            "the slice pitch is shorter than a slice, or no multiple of the row pitch");
    checkedMulAdd(slicePitch, size[type.axes() - 1], 0, errors.size);
  }
  if (format.isPlanar()) checkedMulAdd(sliceBytes, 2, 0, errors.size);
  ImageLayout layout{type, format, size, rowPitch, slicePitch, description.num_mip_levels};
  checkLevels(layout);
  return layout;
}

ImageBox checkedBox(Image& image, const size_t* origin, const size_t* region) {
  require(origin && region, CL_INVALID_VALUE, "origin or region is null");
  const ImageLayout& layout = image.layout();
  require(!layout.format.isPlanar(), CL_INVALID_OPERATION, "commands take the planes of a planar image");
  require(!layout.format.hasStencil(), CL_INVALID_OPERATION, "only kernels can access an image with a stencil");
  Size3 corner{origin[0], origin[1], origin[2]};

  // The coordinate after the last axis names the level.
  size_t level = 0;
  if (const uint32_t axes = layout.type.axes(); layout.levelCount() > 1) {
    level = origin[axes];
    if (axes < 3) corner[axes] = 0;
    require(level < layout.levelCount(), CL_INVALID_MIP_LEVEL, "the image has no such level");
  }
  for (size_t axis = 0; axis < 3; ++axis) {
    const size_t size = image.level(level).size[axis];
    require(region[axis] != 0, CL_INVALID_VALUE, "the region is empty");
    require(region[axis] <= size && corner[axis] <= size - region[axis], CL_INVALID_VALUE,
            "the region leaves the image");
  }
  require(corner[0] % layout.format.runTexels() == 0 && region[0] % layout.format.runTexels() == 0, CL_INVALID_VALUE,
          "the region begins or ends among texels that share a byte");
  return {image.place(level, corner), image.extent({region[0], region[1], region[2]})};
}

Copy checkedImageCopy(const Queue& queue, cl_mem source, cl_mem target, const size_t* sourceOrigin,
                      const size_t* targetOrigin, const size_t* region) {
  Image& from = checkedImage(queue, source);
  Image& to = checkedImage(queue, target);
  require(from.format() == to.format(), CL_IMAGE_FORMAT_MISMATCH, "the images have different formats");
  requireMutable(to);
  ImageBox box = checkedBox(from, sourceOrigin, region);
  Copy copy{std::move(box.place), checkedBox(to, targetOrigin, region).place, box.extent};
  require(!copy.overlaps(), CL_MEM_COPY_OVERLAP, "source and destination overlap");
  return copy;
}

Copy checkedImageToBufferCopy(const Queue& queue, cl_mem image, cl_mem buffer, const size_t* origin,
                              const size_t* region, size_t offset) {
  Image& from = checkedImage(queue, image);
  const Memory& to = checkedBuffer(queue, buffer);
  require(from.type() != CL_MEM_OBJECT_IMAGE1D_BUFFER || from.parent() != &to, CL_INVALID_MEM_OBJECT,
          "the image was made from the buffer");
  requireMutable(to);
  ImageBox box = checkedBox(from, origin, region);
  return {std::move(box.place), packedInBuffer(queue, buffer, offset, box.extent), box.extent};
}

Copy checkedBufferToImageCopy(const Queue& queue, cl_mem buffer, cl_mem image, size_t offset, const size_t* origin,
                              const size_t* region) {
  const Memory& from = checkedBuffer(queue, buffer);
  Image& to = checkedImage(queue, image);
  require(to.type() != CL_MEM_OBJECT_IMAGE1D_BUFFER || to.parent() != &from, CL_INVALID_MEM_OBJECT,
          "the image was made from the buffer");
  requireMutable(to);
  ImageBox box = checkedBox(to, origin, region);
  return {packedInBuffer(queue, buffer, offset, box.extent), std::move(box.place), box.extent};
}

Fill checkedImageFill(const Queue& queue, cl_mem image, const void* color, const size_t* origin, const size_t* region) {
  Image& target = checkedImage(queue, image);
  require(color, CL_INVALID_VALUE, "fill_color is null");
  requireMutable(target);
  ImageBox box = checkedBox(target, origin, region);
  return {std::move(box.place), box.extent, target.format().encode(color)};
}

}  // namespace weft
