// cl_khr_external_memory with opaque file descriptors. The memory is mapped, so acquiring and releasing copy nothing.
#include <fcntl.h>
#include <unistd.h>

#include <climits>

#include <llvm/Support/MathExtras.h>

#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/external_memory/opaque_file.h"
#include "src/features/sharing.h"
#include "src/image/checks.h"
#include "src/memory/checks.h"
#include "weft/cl_extensions.h"

namespace weft {
namespace {

constexpr cl_external_memory_handle_type_khr opaque = CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR;

/// What a call to create a buffer or an image asks to import.
struct Import {
  Import(const Context& context, const cl_mem_properties* list, cl_mem_flags givenFlags, const void* hostPointer,
         bool isBuffer);

  /// The descriptor is the driver's once the call has succeeded.
  cl_mem conclude(const Ref<Memory>& memory) const {
    const DeferredCancellation deferred;
    close(*descriptor);
    return publish(memory);
  }

  std::optional<int> descriptor;
  std::vector<cl_mem_properties> properties;
  cl_mem_flags flags;
  std::shared_ptr<OpaqueFile> file;
};

/// Not every value in this list is one word, so it is read by hand.
Import::Import(const Context& context, const cl_mem_properties* list, cl_mem_flags givenFlags, const void* hostPointer,
               bool isBuffer) {
  std::vector<const Device*> devices;
  bool mayAskForAddress = isBuffer;
  const cl_mem_properties* next = list;
  while (const cl_mem_properties name = *next++) {
    if (name == opaque && !descriptor) {
      const cl_mem_properties value = *next++;
      descriptor = value <= INT_MAX ? static_cast<int>(value) : -1;
    } else if (name == CL_MEM_DEVICE_HANDLE_LIST_KHR && devices.empty()) {
      while (const cl_mem_properties device = *next++)
        devices.push_back(&checkedDevice(context, reinterpret_cast<cl_device_id>(device)));
      require(!devices.empty(), CL_INVALID_PROPERTY, "the list of devices is empty");
    } else if (name == CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT && std::exchange(mayAskForAddress, false)) {
      const cl_mem_properties value = *next++;
      require(value == CL_TRUE || value == CL_FALSE, CL_INVALID_PROPERTY, "a property is neither true nor false");
    } else {
      fail(CL_INVALID_PROPERTY, "a property is given twice, or does not go with external memory");
    }
  }
  require(descriptor.has_value(), CL_INVALID_PROPERTY, "there is a list of devices but no handle");
  properties.assign(list, next);

  flags = checkedImportFlags(givenFlags);
  require(!hostPointer, CL_INVALID_HOST_PTR, "external memory takes no host pointer");
  require(fcntl(*descriptor, F_GETFD) >= 0, CL_INVALID_VALUE, "the descriptor is not open");
  file = std::make_shared<OpaqueFile>(*descriptor, std::move(devices));
}

cl_mem importBuffer(Context& context, const cl_mem_properties* list, cl_mem_flags flags, size_t size,
                    const void* hostPointer) {
  const Import import(context, list, flags, hostPointer, /*isBuffer=*/true);
  require(size <= import.file->size(), CL_INVALID_BUFFER_SIZE, "the buffer is larger than the external memory");
  const Memory::Description description{
      .flags = import.flags, .size = size, .properties = import.properties, .origin = import.file};
  return import.conclude(make<Memory>(context, description, nullptr));
}

/// Lavapipe lays out an image of either tiling in blocks of 4 by 4 texels, with rows of whole cache lines.
void assumeLavapipesPitches(cl_image_desc& description, const ImageLayout& given) {
  constexpr size_t block = 4, line = 64;
  if (description.image_row_pitch != 0) return;
  description.image_row_pitch = llvm::alignTo(given.format.bytesFor(llvm::alignTo(given.size[0], block)), line);
  if (given.type.axes() == 3 && description.image_slice_pitch == 0)
    description.image_slice_pitch = description.image_row_pitch * llvm::alignTo(given.size[1], block);
}

cl_mem importImage(Context& context, const cl_mem_properties* list, cl_mem_flags flags, const ImageFormat& format,
                   const cl_image_desc& given, const void* hostPointer) {
  constexpr LayoutErrors errors{CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR};
  const Import import(context, list, flags, hostPointer, /*isBuffer=*/false);
  require(!given.mem_object && given.image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER && given.num_mip_levels <= 1,
          CL_INVALID_IMAGE_DESCRIPTOR, "an external image has one level, and is made from no other object");
  cl_image_desc description = given;
  if (import.file->isLavapipes()) assumeLavapipesPitches(description, checkedLayout(format, given, errors));
  const ImageLayout layout = checkedLayout(format, description, errors);
  require(layout.bytes() <= import.file->size(), CL_INVALID_IMAGE_SIZE, "the image is larger than the external memory");
  return import.conclude(make<Image>(context, import.flags, import.properties, layout, nullptr, import.file));
}

void submitHandover(cl_command_type type, cl_command_queue handle, cl_uint count, const cl_mem* objects,
                    cl_uint waitCount, const cl_event* waits, cl_event* event) {
  Queue& queue = checkedHostQueue(handle);
  require((count == 0) == (objects == nullptr), CL_INVALID_VALUE, "the list of objects and its length disagree");
  for (const cl_mem object : std::span(objects, count)) {
    const auto& memory = checked<Memory>(object);
    const auto* file = dynamic_cast<const OpaqueFile*>(memory.origin());
    require(file, CL_INVALID_MEM_OBJECT, "the object was not created from external memory");
    require(memory.context().has(queue.device()) && file->isFor(queue.device()), CL_INVALID_COMMAND_QUEUE,
            "the object was not imported for the queue's device");
  }
  queue.submit(type, Marker{}, checkedUnfailedWaitList(queue, waitCount, waits, Fences::Taken), event);
}

void putHandleTypes(Reply reply) { reply.put<cl_external_memory_handle_type_khr>(opaque); }

}  // namespace

void addExternalMemory(Hooks& hooks) {
  hooks.importers[opaque] = hooks.importers[CL_MEM_DEVICE_HANDLE_LIST_KHR] = {importBuffer, importImage};
  hooks.platformQueries[CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR] = putHandleTypes;
  for (const auto name : {CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR,
                          CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR})
    hooks.deviceQueries[name] = [](const Device&, Reply reply) { putHandleTypes(reply); };
}

}  // namespace weft

using namespace weft;

cl_int clEnqueueAcquireExternalMemObjectsKHR(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                             cl_uint waitCount, const cl_event* waits, cl_event* event) {
  return guarded([&] {
    submitHandover(CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR, queue, count, objects, waitCount, waits, event);
  });
}

cl_int clEnqueueReleaseExternalMemObjectsKHR(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                             cl_uint waitCount, const cl_event* waits, cl_event* event) {
  return guarded([&] {
    submitHandover(CL_COMMAND_RELEASE_EXTERNAL_MEM_OBJECTS_KHR, queue, count, objects, waitCount, waits, event);
  });
}
