// What an image is, and what images the device can make.
#include <optional>

#include "runtime/base/limits.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/entry/reply.h"
#include "src/image/checks.h"
#include "src/memory/checks.h"
#include "weft/cl_extensions.h"

namespace weft {
namespace {

void describe(const Image& image, cl_image_info name, Reply reply) {
  const ImageLayout& layout = image.layout();
  const ImageType& type = layout.type;
  switch (name) {
    case CL_IMAGE_FORMAT:
      return reply.put<cl_image_format>(layout.format.name());
    case CL_IMAGE_ELEMENT_SIZE:
      return reply.put<size_t>(layout.format.key().texelBytes);
    case CL_IMAGE_ROW_PITCH:
      return reply.put<size_t>(layout.rowPitch);
    case CL_IMAGE_SLICE_PITCH:
      return reply.put<size_t>(layout.slicePitch);
    case CL_IMAGE_WIDTH:
      return reply.put<size_t>(layout.size[0]);
    case CL_IMAGE_HEIGHT:
      return reply.put<size_t>(type.dimensions > 1 ? layout.size[1] : 0);
    case CL_IMAGE_DEPTH:
      return reply.put<size_t>(type.dimensions > 2 ? layout.size[2] : 0);
    case CL_IMAGE_ARRAY_SIZE:
      return reply.put<size_t>(type.isArray ? layout.size[type.dimensions] : 0);
    case CL_IMAGE_BUFFER:
      return reply.put<cl_mem>(image.parent() && image.parent()->isBuffer() ? image.parent() : nullptr);
    case CL_IMAGE_NUM_MIP_LEVELS:
      return reply.put<cl_uint>(layout.mipLevels);
    case CL_IMAGE_NUM_SAMPLES:
      return reply.put<cl_uint>(0);
    default:
      failUnknownQuery(name);
  }
}

/// The flags of a query stand for those of an image, and may also ask for reading and writing in one kernel.
void checkQueryFlags(cl_mem_flags flags) {
  constexpr cl_mem_flags needData = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  if (flags & CL_MEM_IMMUTABLE_EXT && !(flags & needData)) flags |= CL_MEM_COPY_HOST_PTR;
  checkedMemoryFlags(flags & ~CL_MEM_KERNEL_READ_AND_WRITE, flags & needData ? &flags : nullptr);
}

/// Kernels can read a planar image too, but programs that walk the list could not make one: it needs further flags.
bool isListedFor(const ImageFormat& format, cl_mem_flags flags) {
  return format.isWritable() || flags & CL_MEM_NO_ACCESS_INTEL || (flags & CL_MEM_READ_ONLY && !format.isPlanar());
}

/// The limit of one axis: for the type that the description names, or else for every type that has the axis.
cl_uint sizeLimit(const cl_image_desc* description, size_t limitOfAll, auto axisOf) {
  if (!description || description->image_type == 0) return limitOfAll;
  const ImageType& type = checkedImageType(description->image_type, CL_INVALID_IMAGE_DESCRIPTOR);
  const int axis = axisOf(type);
  require(axis >= 0, CL_INVALID_IMAGE_DESCRIPTOR, "the image type has no such size");
  return type.maxSize[axis];
}

void describeRequirement(const cl_image_format* formatName, const cl_image_desc* description,
                         cl_image_requirements_info_ext name, Reply reply) {
  std::optional<ImageFormat> format;
  if (formatName) format.emplace(*formatName);
  auto layout = [&] {
    return checkedLayout(format.value_or(ImageFormat({CL_R, CL_UNORM_INT8})), *description,
                         {CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR});
  };
  auto putAlignment = [&](size_t bytes) {
    if (description) layout();
    reply.put<size_t>(bytes);
  };
  auto putLimit = [&](int axis) {
    reply.put<cl_uint>(sizeLimit(description, limits::image3dSide, [axis](const ImageType& type) {
      return axis < static_cast<int>(type.dimensions) ? axis : -1;
    }));
  };
  switch (name) {
    case CL_IMAGE_REQUIREMENTS_BASE_ADDRESS_ALIGNMENT_EXT:
      return putAlignment(1);
    case CL_IMAGE_REQUIREMENTS_ROW_PITCH_ALIGNMENT_EXT:
    case CL_IMAGE_REQUIREMENTS_SLICE_PITCH_ALIGNMENT_EXT:
      return putAlignment(format ? format->bytesFor(1) : sizeof(cl_float4));
    case CL_IMAGE_REQUIREMENTS_SIZE_EXT:
      require(format && description, CL_INVALID_VALUE, "the size depends on the format and the description");
      return reply.put<size_t>(layout().bytes());
    case CL_IMAGE_REQUIREMENTS_MAX_WIDTH_EXT:
      return putLimit(0);
    case CL_IMAGE_REQUIREMENTS_MAX_HEIGHT_EXT:
      return putLimit(1);
    case CL_IMAGE_REQUIREMENTS_MAX_DEPTH_EXT:
      return putLimit(2);
    case CL_IMAGE_REQUIREMENTS_MAX_ARRAY_SIZE_EXT:
      return reply.put<cl_uint>(sizeLimit(description, limits::imageArrayLayers, [](const ImageType& type) {
        return type.isArray ? static_cast<int>(type.dimensions) : -1;
      }));
    default:
      failUnknownQuery(name);
  }
}

}  // namespace
}  // namespace weft

using namespace weft;

cl_int clGetImageInfo(cl_mem image, cl_image_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] { describe(checkedImage(image), name, {capacity, value, size}); });
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity,
                                  cl_image_format* formats, cl_uint* count) {
  return guarded([&] {
    std::vector<ImageFormat> listed = ImageFormat::listed();
    if (checked<Context>(context).graphics)
      for (const cl_channel_type depth : {CL_UNORM_INT24, CL_FLOAT})
        listed.emplace_back(cl_image_format{CL_DEPTH_STENCIL, depth});
    checkQueryFlags(flags);
    checkedImageType(type, CL_INVALID_VALUE);
    require(capacity != 0 || !formats, CL_INVALID_VALUE, "num_entries is zero");
    cl_uint found = 0;
    for (const ImageFormat& format : listed) {
      if (!format.suits(type) || !isListedFor(format, flags)) continue;
      if (formats && found < capacity) formats[found] = format.name();
      ++found;
    }
    if (count) *count = found;
  });
}

cl_int clGetImageRequirementsInfoEXT(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                     const cl_image_format* format, const cl_image_desc* description,
                                     cl_image_requirements_info_ext name, size_t capacity, void* value, size_t* size) {
  return guarded([&] {
    checked<Context>(context);
    if (!findImporter(properties)) checkedImageProperties(properties);
    checkQueryFlags(flags);
    describeRequirement(format, description, name, {capacity, value, size});
  });
}
