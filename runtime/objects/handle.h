// What the loader and the application see of an object, and the way back from that to the object.
#pragma once

#include <array>
#include <atomic>

#include "runtime/base/error.h"
#include "runtime/objects/held_objects.h"
#include "runtime/objects/ref.h"

namespace weft {

/// The slots of cl_icd_dispatch through OpenCL 3.1.
using DispatchTable = std::array<void*, 150>;
extern const DispatchTable dispatchTable;

/// What a loader of cl_khr_icd 2.0 has asked to find in every object, in place of using the table.
inline std::atomic<void*> loaderData = nullptr;

/// The error code for a bad handle doubles as the type's tag.
template <cl_int Invalid>
struct Handle {
  static constexpr cl_int invalid = Invalid;
  const DispatchTable* const dispatch = &dispatchTable;
  void* dispatchData = loaderData.load(std::memory_order_relaxed);
  volatile cl_int tag = Invalid;
  ~Handle() { tag = 0; }
};

template <class H>
bool isValid(const H* handle) {
  return handle && handle->dispatch == &dispatchTable && handle->tag == H::invalid;
}

/// Fails with `code`, for a handle of the type that `invalid` stands for.
[[noreturn, gnu::cold]] void failOnReleased(cl_int code, cl_int invalid);

template <class T, class H>
T& checked(H* handle, cl_int code = H::invalid) {
  if (handle && handle->dispatch == &dispatchTable && handle->tag == 0) failOnReleased(code, H::invalid);
  require(isValid(handle), code, "not a valid handle");
  return static_cast<T&>(*handle);  // Never reinterpret_cast: a vtable pointer precedes the handle.
}

/// Gives the application one more retain.
template <class T>
void retainForApplication(T& object) {
  object.retain();
  if (heldObjects::areRecorded.load(std::memory_order_relaxed))
    heldObjects::noteRetain(static_cast<Handle<T::invalid>*>(&object), T::invalid, object.count());
}

/// Hands an object to the application, which then holds one retain.
template <class T>
T* publish(const Ref<T>& object) {
  retainForApplication(*object);
  return object.get();
}

/// The body of clRetain*.
template <class T, class H>
void retainHandle(H* handle) {
  retainForApplication(checked<T>(handle));
}

/// The body of clRelease*.
template <class T, class H>
void releaseHandle(H* handle) {
  T& object = checked<T>(handle);
  if (heldObjects::areRecorded.load(std::memory_order_relaxed)) heldObjects::noteRelease(handle);
  if (!object.release()) failOnReleased(H::invalid, H::invalid);
}

}  // namespace weft

struct _cl_platform_id : weft::Handle<CL_INVALID_PLATFORM> {};
struct _cl_device_id : weft::Handle<CL_INVALID_DEVICE> {};
struct _cl_context : weft::Handle<CL_INVALID_CONTEXT> {};
struct _cl_command_queue : weft::Handle<CL_INVALID_COMMAND_QUEUE> {};
struct _cl_mem : weft::Handle<CL_INVALID_MEM_OBJECT> {};
struct _cl_program : weft::Handle<CL_INVALID_PROGRAM> {};
struct _cl_kernel : weft::Handle<CL_INVALID_KERNEL> {};
struct _cl_event : weft::Handle<CL_INVALID_EVENT> {};
struct _cl_sampler : weft::Handle<CL_INVALID_SAMPLER> {};
