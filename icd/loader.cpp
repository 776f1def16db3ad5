// The functions that an ICD loader looks up by name.
#include "icd/dispatch.h"
#include "runtime/compilation/compiler.h"
#include "runtime/device/device.h"
#include "src/entry/guarded.h"
#include "src/entry/loader_functions.h"
#include "src/platform/platform.h"

using namespace weft;

[[gnu::visibility("default")]] cl_int clIcdGetPlatformIDsKHR(cl_uint capacity, cl_platform_id* platforms,
                                                             cl_uint* count) {
  guarded(identifyCompiler);  // Now, since Weft may be upgraded before the application builds anything.
  return clGetPlatformIDs(capacity, platforms, count);
}

[[gnu::visibility("default")]] void* clIcdGetFunctionAddressForPlatformKHR(cl_platform_id handle, const char* name) {
  if (!isValid(handle) || !name) return nullptr;
  void* function = findDispatchedFunction(name);
  return function ? function : clGetExtensionFunctionAddressForPlatform(handle, name);
}

[[gnu::visibility("default")]] cl_int clIcdSetPlatformDispatchDataKHR(cl_platform_id handle, void* data) {
  return guarded([&] { checked<_cl_platform_id>(handle).dispatchData = loaderData = data; });
}

[[gnu::visibility("default")]] cl_int clGetPlatformInfo(cl_platform_id handle, cl_platform_info name, size_t capacity,
                                                        void* value, size_t* size) {
  return guarded([&] { describePlatform(handle, name, {capacity, value, size}); });
}

[[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  return clGetExtensionFunctionAddressForPlatform(platform(), name);
}
