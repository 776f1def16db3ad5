// cl_arm_import_memory, for memory of the process.
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/base/limits.h"
#include "runtime/memory/checked_use.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/memory/checks.h"

using namespace weft;

namespace {

bool isMapped(const void* memory, size_t size) {
  const auto address = reinterpret_cast<uintptr_t>(memory);
  const size_t intoPage = address % getpagesize();
  const DeferredCancellation deferred;
  // It does nothing but look for holes.
  return msync(reinterpret_cast<void*>(address - intoPage), intoPage + size, MS_ASYNC) == 0;
}

void checkProperty(cl_import_properties_arm name, cl_import_properties_arm value) {
  require(name == CL_IMPORT_TYPE_ARM && value == CL_IMPORT_TYPE_HOST_ARM, CL_INVALID_PROPERTY,
          "only memory of the process can be imported");
}

}  // namespace

cl_mem clImportMemoryARM(cl_context handle, cl_mem_flags flags, const cl_import_properties_arm* properties,
                         void* memory, size_t size, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    auto& context = checkedLiveContext(handle);
    flags = checkedImportFlags(flags & ~CL_MEM_USE_HOST_PTR);
    checkedProperties(properties, CL_INVALID_PROPERTY, checkProperty);
    require(size != 0 && size <= limits::allocation(), CL_INVALID_BUFFER_SIZE, "the size is zero or above the limit");
    require(memory != nullptr, CL_INVALID_VALUE, "memory is null");
    require(isMapped(memory, size), CL_INVALID_OPERATION, "some of the pages are not mapped");
    const auto origin = std::make_shared<Origin>(static_cast<std::byte*>(memory));
    const auto buffer =
        make<Memory>(context, Memory::Description{.flags = flags, .size = size, .origin = origin}, nullptr);
    assumeWritten(*buffer);
    return publish(buffer);
  });
}
