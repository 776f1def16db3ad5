// Creating images.
#include "runtime/base/limits.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/image/checks.h"
#include "src/memory/checks.h"

namespace weft {
namespace {

struct Request {
  cl_context context;
  const cl_mem_properties* properties;
  cl_mem_flags flags;
  const cl_image_format* format;
  const cl_image_desc* description;
  void* hostPointer;
  cl_int pitchError = CL_INVALID_IMAGE_DESCRIPTOR;
};

cl_mem_flags suitedFlags(const ImageFormat& format, cl_mem_flags flags) {
  require(!format.isPlanar() || flags & CL_MEM_HOST_NO_ACCESS, CL_INVALID_VALUE,
          "a planar image needs CL_MEM_HOST_NO_ACCESS");
  require(format.isWritable() || !(flags & (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY)), CL_IMAGE_FORMAT_NOT_SUPPORTED,
          "kernels cannot write a raw or YUV image");
  return flags;
}

Ref<Image> createOwner(Context& context, const Request& request, const ImageFormat& format) {
  const cl_image_desc& description = *request.description;
  const cl_mem_flags flags = suitedFlags(format, checkedMemoryFlags(request.flags, request.hostPointer));
  const ImageLayout layout = checkedLayout(format, description, {CL_INVALID_IMAGE_SIZE, request.pitchError});
  require(layout.type.name != CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_INVALID_IMAGE_DESCRIPTOR, "the image needs a buffer");
  if (request.hostPointer)
    require(layout.levelCount() == 1, CL_INVALID_HOST_PTR, "a mipmapped image takes no host pointer");
  else
    require(!description.image_row_pitch && (!description.image_slice_pitch || !layout.type.hasSlices()),
            request.pitchError, "a pitch is given without a host pointer");
  require(layout.bytes() <= limits::allocation(), CL_MEM_OBJECT_ALLOCATION_FAILURE,
          "the image is larger than CL_DEVICE_MAX_MEM_ALLOC_SIZE");

  auto image = make<Image>(context, flags, checkedImageProperties(request.properties), layout, request.hostPointer);
  if (flags & CL_MEM_COPY_HOST_PTR) {
    const Place place = image->place(0, {});
    Copy copy{Place::onHost(request.hostPointer, place.rowPitch, place.slicePitch), place, image->extent(layout.size)};
    if (format.isPlanar()) copy.extent.rows += copy.extent.rows / 2;
    copy.runOn(*context.devices().front());
  }
  return image;
}

ImageLayout layoutOverBuffer(const Memory& buffer, const ImageFormat& format, const cl_image_desc& description) {
  ImageLayout layout = checkedLayout(format, description, {CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR});
  require(layout.levelCount() == 1, CL_INVALID_IMAGE_DESCRIPTOR, "an image made from a buffer has one level");
  require(layout.bytes() <= buffer.size(), CL_INVALID_IMAGE_SIZE, "the buffer is too small for the image");
  return layout;
}

ImageLayout layoutOverImage(const Image& parent, const ImageFormat& format, const cl_image_desc& description) {
  const ImageLayout asked = checkedLayout(format, description, {CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR});
  ImageLayout layout = parent.layout();
  require(asked.type.name == CL_MEM_OBJECT_IMAGE2D && parent.type() == CL_MEM_OBJECT_IMAGE2D,
          CL_INVALID_IMAGE_DESCRIPTOR, "only a 2D image can be made from another");
  require(asked.size == layout.size && asked.levelCount() == layout.levelCount() &&
              (!description.image_row_pitch || asked.rowPitch == layout.rowPitch),
          CL_INVALID_IMAGE_DESCRIPTOR, "the description differs from that of the other image");
  require(format.canView(layout.format), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "the format is not compatible with that of the other image");
  layout.format = format;
  return layout;
}

/// The description's depth says which plane: 0 for Y, and 1 for U and V.
Ref<Image> createPlane(Image& parent, const Request& request, const ImageFormat& format, cl_mem_flags flags) {
  const size_t plane = request.description->image_depth;
  require(request.description->image_type == CL_MEM_OBJECT_IMAGE2D && plane < 2, CL_INVALID_IMAGE_DESCRIPTOR,
          "the description names no plane of the image");
  require(format.order() == (plane == 0 ? CL_R : CL_RG) &&
              (format.type() == CL_UNORM_INT8 || format.type() == CL_UNSIGNED_INT8),
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format is not that of the plane");
  const ImageLayout& whole = parent.layout();
  const ImageLayout layout{whole.type, format, {whole.size[0] >> plane, whole.size[1] >> plane, 1}, whole.rowPitch, 0};
  return make<Image>(parent, flags, checkedImageProperties(request.properties), layout, plane * whole.levelBytes(0));
}

Ref<Image> createView(const Context& context, const Request& request, const ImageFormat& format) {
  const cl_image_desc& description = *request.description;
  auto& parent = checked<Memory>(description.mem_object, CL_INVALID_IMAGE_DESCRIPTOR);
  require(&parent.context() == &context && !parent.isPipe(), CL_INVALID_IMAGE_DESCRIPTOR,
          "mem_object is not a buffer or an image of this context");
  const cl_mem_flags flags = suitedFlags(format, checkedViewFlags(parent, request.flags));
  require(!request.hostPointer, CL_INVALID_HOST_PTR, "an image made from another object takes no host pointer");
  if (parent.isImage() && static_cast<Image&>(parent).format().isPlanar())
    return createPlane(static_cast<Image&>(parent), request, format, flags);
  const ImageLayout layout = parent.isBuffer() ? layoutOverBuffer(parent, format, description)
                                               : layoutOverImage(static_cast<Image&>(parent), format, description);
  return make<Image>(parent, flags, checkedImageProperties(request.properties), layout);
}

cl_mem create(const Request& request) {
  auto& context = checkedLiveContext(request.context);
  require(request.format, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "image_format is null");
  const ImageFormat format(*request.format);
  require(request.description, CL_INVALID_IMAGE_DESCRIPTOR, "image_desc is null");
  if (const Hooks::Importer* importer = findImporter(request.properties))
    return importer->image(context, request.properties, suitedFlags(format, request.flags), format,
                           *request.description, request.hostPointer);
  return publish(request.description->mem_object ? createView(context, request, format)
                                                 : createOwner(context, request, format));
}

}  // namespace
}  // namespace weft

using namespace weft;

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                   const cl_image_format* format, const cl_image_desc* description, void* hostPointer,
                                   cl_int* errorCode) {
  return guarded(errorCode, [&] { return create({context, properties, flags, format, description, hostPointer}); });
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* description, void* hostPointer, cl_int* errorCode) {
  return guarded(errorCode, [&] { return create({context, nullptr, flags, format, description, hostPointer}); });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t rowPitch, void* hostPointer, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, rowPitch};
    return create({context, nullptr, flags, format, &description, hostPointer, CL_INVALID_IMAGE_SIZE});
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t depth, size_t rowPitch, size_t slicePitch, void* hostPointer,
                       cl_int* errorCode) {
  return guarded(errorCode, [&] {
    checked<Context>(context);
    require(depth > 1, CL_INVALID_IMAGE_SIZE, "the depth is not above 1");
    const cl_image_desc description{CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, rowPitch, slicePitch};
    return create({context, nullptr, flags, format, &description, hostPointer, CL_INVALID_IMAGE_SIZE});
  });
}
