// cl_khr_semaphore, and cl_khr_external_semaphore with opaque file descriptors and sync files.
#include "runtime/commands/semaphore.h"

#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/entry/reply.h"
#include "src/features/sharing.h"
#include "weft/cl_extensions.h"

using namespace weft;

namespace {

using Property = cl_semaphore_properties_khr;
using HandleType = cl_external_semaphore_handle_type_khr;
using SyncFiles = Semaphore::SyncFiles;

constexpr HandleType opaque = CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR;
constexpr HandleType syncFile = CL_SEMAPHORE_HANDLE_SYNC_FD_KHR;
constexpr HandleType handleTypes[] = {opaque, syncFile};
constexpr HandleType none = 0;

/// Reads a list of handle types, and returns the one that it names, or `none`.
HandleType readExportType(Property first, const Property*& next) {
  if (first == CL_SEMAPHORE_EXPORT_HANDLE_TYPES_LIST_END_KHR) return none;
  const Property second = *next++;
  require(second == CL_SEMAPHORE_EXPORT_HANDLE_TYPES_LIST_END_KHR, CL_INVALID_VALUE,
          "a semaphore is exported as one type of handle");
  require(first == opaque || first == syncFile, CL_INVALID_PROPERTY, "only file descriptors are exported");
  return first;
}

/// Not every value in this list is one word, so it is read by hand.
Ref<Semaphore> create(Context& context, const Property* list) {
  require(list != nullptr, CL_INVALID_VALUE, "sema_props is null");
  bool hasType = false;
  Device* device = nullptr;
  std::optional<HandleType> exports;
  HandleType imports = none;
  int descriptor = -1;
  const Property* next = list;
  while (const Property name = *next++) {
    const Property value = *next++;
    if (name == CL_SEMAPHORE_TYPE_KHR && !hasType) {
      require(value == CL_SEMAPHORE_TYPE_BINARY_KHR, CL_INVALID_PROPERTY, "only binary semaphores exist");
      hasType = true;
    } else if (name == CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR && !device) {
      device = &checkedDevice(context, reinterpret_cast<cl_device_id>(value));
      const Property second = *next++;
      require(second == CL_SEMAPHORE_DEVICE_HANDLE_LIST_END_KHR, CL_INVALID_DEVICE, "a semaphore has one device");
    } else if (name == CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR && !exports) {
      exports = readExportType(value, next);
    } else if ((name == opaque || name == syncFile) && imports == none) {
      imports = name;
      descriptor = static_cast<int>(value);
    } else {
      fail(CL_INVALID_PROPERTY, "a property is unknown or given twice");
    }
  }
  require(hasType, CL_INVALID_VALUE, "the type of semaphore is not given");
  require(device || context.devices().size() == 1, CL_INVALID_PROPERTY,
          "the context has several devices, and none is named");
  require(imports == none || !exports, CL_INVALID_OPERATION, "an imported semaphore cannot be exported");

  const DeferredCancellation deferred;
  auto shared = imports == opaque   ? SharedPayload::import(descriptor)
                : exports == opaque ? SharedPayload::create()
                                    : nullptr;
  const SyncFiles syncFiles = imports == syncFile   ? SyncFiles::Imported
                              : exports == syncFile ? SyncFiles::Exported
                                                    : SyncFiles::None;
  auto semaphore = make<Semaphore>(context, device ? *device : *context.devices().front(), std::vector(list, next),
                                   std::move(shared), syncFiles);
  // The descriptor is the driver's once the call has succeeded.
  if (imports == opaque) close(descriptor);
  if (imports == syncFile) semaphore->importSyncFile(descriptor, CL_INVALID_PROPERTY);
  return semaphore;
}

std::vector<Ref<Semaphore>> checkedSemaphores(const Queue& queue, cl_uint count, const cl_semaphore_khr* handles) {
  require(count != 0, CL_INVALID_VALUE, "the list of semaphores is empty");
  require(handles != nullptr, CL_INVALID_SEMAPHORE_KHR, "sema_objects is null");
  std::vector<Ref<Semaphore>> semaphores;
  for (const cl_semaphore_khr handle : std::span(handles, count)) {
    const Semaphore& semaphore = *semaphores.emplace_back(checked<Semaphore>(handle));
    require(&semaphore.device() == &queue.device(), CL_INVALID_COMMAND_QUEUE,
            "the semaphore belongs to another device");
    require(&semaphore.context() == &queue.context(), CL_INVALID_CONTEXT, "the semaphore belongs to another context");
  }
  return semaphores;
}

HandleType exportTypeOf(const Semaphore& semaphore) {
  if (semaphore.syncFiles() == SyncFiles::Exported) return syncFile;
  return semaphore.shared() && semaphore.shared()->isExportable() ? opaque : none;
}

void describe(const Semaphore& semaphore, cl_semaphore_info_khr name, Reply reply) {
  const HandleType exports = exportTypeOf(semaphore);
  // clang-format off
  switch (name) {
    case CL_SEMAPHORE_CONTEXT_KHR:            return reply.put<cl_context>(&semaphore.context());
    case CL_SEMAPHORE_REFERENCE_COUNT_KHR:    return reply.put<cl_uint>(semaphore.count());
    case CL_SEMAPHORE_PROPERTIES_KHR:         return reply.putAll<Property>(semaphore.properties());
    case CL_SEMAPHORE_TYPE_KHR:               return reply.put<cl_semaphore_type_khr>(CL_SEMAPHORE_TYPE_BINARY_KHR);
    case CL_SEMAPHORE_PAYLOAD_KHR:            return reply.put<cl_semaphore_payload_khr>(semaphore.isSignalled());
    case CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR: return reply.put<cl_device_id>(&semaphore.device());
    case CL_SEMAPHORE_EXPORTABLE_KHR:         return reply.put<cl_bool>(exports != none);
    case CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: return reply.putAll<HandleType>({&exports, exports != none ? 1U : 0U});
    default:                                  failUnknownQuery(name);
  }
  // clang-format on
}

}  // namespace

void weft::addExternalSemaphores(Hooks& hooks) {
  for (const auto name : {CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR})
    hooks.platformQueries[name] = [](Reply reply) { reply.putAll<HandleType>(handleTypes); };
  for (const auto name : {CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR})
    hooks.deviceQueries[name] = [](const Device&, Reply reply) { reply.putAll<HandleType>(handleTypes); };
}

cl_semaphore_khr clCreateSemaphoreWithPropertiesKHR(cl_context context, const Property* properties, cl_int* errorCode) {
  return guarded(errorCode, [&] { return publish(create(checkedLiveContext(context), properties)); });
}

cl_int clRetainSemaphoreKHR(cl_semaphore_khr handle) {
  return guarded([&] { retainHandle<Semaphore>(handle); });
}

cl_int clReleaseSemaphoreKHR(cl_semaphore_khr handle) {
  return guarded([&] { releaseHandle<Semaphore>(handle); });
}

cl_int clGetSemaphoreInfoKHR(cl_semaphore_khr handle, cl_semaphore_info_khr name, size_t capacity, void* value,
                             size_t* size) {
  return guarded([&] { describe(checked<Semaphore>(handle), name, {capacity, value, size}); });
}

cl_int clGetSemaphoreHandleForTypeKHR(cl_semaphore_khr handle, cl_device_id device, HandleType type, size_t capacity,
                                      void* value, size_t* size) {
  return guarded([&] {
    auto& semaphore = checked<Semaphore>(handle);
    require(&checkedDevice(semaphore.context(), device) == &semaphore.device(), CL_INVALID_DEVICE,
            "the semaphore belongs to another device");
    require(type != none && type == exportTypeOf(semaphore), CL_INVALID_VALUE,
            "the semaphore was not created with this type of handle");
    // Only the kernel's drivers can make a sync file. So the call waits, and gives -1, which means "signalled".
    Descriptor exported = value && type == opaque ? semaphore.shared()->exportFile() : Descriptor();
    Reply{capacity, value, size}.put<int>(exported.get());
    exported.forget();
    if (value && type == syncFile) semaphore.takeSignal();
  });
}

cl_int clReImportSemaphoreSyncFdKHR(cl_semaphore_khr handle, cl_properties* properties, int descriptor) {
  return guarded([&] {
    auto& semaphore = checked<Semaphore>(handle);
    require(semaphore.syncFiles() == SyncFiles::Imported, CL_INVALID_SEMAPHORE_KHR,
            "the semaphore was not created from a sync file");
    require(!properties || *properties == 0, CL_INVALID_VALUE, "importing again takes no properties");
    semaphore.importSyncFile(descriptor, CL_INVALID_VALUE);
  });
}

cl_int clEnqueueSignalSemaphoresKHR(cl_command_queue handle, cl_uint count, const cl_semaphore_khr* handles,
                                    const cl_semaphore_payload_khr*, cl_uint waitCount, const cl_event* waits,
                                    cl_event* event) {
  return guarded([&] {
    Queue& queue = checkedHostQueue(handle);
    const auto semaphores = checkedSemaphores(queue, count, handles);
    Semaphore::submit(Semaphore::Side::Signal, queue, semaphores, checkedUnfailedWaitList(queue, waitCount, waits),
                      event);
  });
}

cl_int clEnqueueWaitSemaphoresKHR(cl_command_queue handle, cl_uint count, const cl_semaphore_khr* handles,
                                  const cl_semaphore_payload_khr*, cl_uint waitCount, const cl_event* waits,
                                  cl_event* event) {
  return guarded([&] {
    Queue& queue = checkedHostQueue(handle);
    const auto semaphores = checkedSemaphores(queue, count, handles);
    Semaphore::submit(Semaphore::Side::Wait, queue, semaphores, checkedUnfailedWaitList(queue, waitCount, waits),
                      event);
  });
}
