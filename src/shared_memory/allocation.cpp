#include "src/shared_memory/allocation.h"

#include <bit>

#include "runtime/base/limits.h"
#include "runtime/checks/watched_memory.h"
#include "runtime/memory/address_map.h"
#include "src/memory/checks.h"

namespace weft {

Place checkedSharedRange(const void* address, size_t size) {
  if (size == 0) return Place::onHost(address);
  Place place = checkedHostPlace(address);
  place.owner = findAllocation(address);
  const size_t room = place.owner ? place.owner->bytesFrom(address) : -reinterpret_cast<uintptr_t>(address);
  require(size <= room, CL_INVALID_VALUE, "the range leaves its allocation");
  return place;
}

void* Allocation::create(Context& context, size_t size, size_t alignment, Traits traits,
                         std::vector<cl_svm_alloc_properties_khr> properties) {
  context.requireNotTerminated();
  require(size != 0 && size <= limits::allocation(), CL_INVALID_BUFFER_SIZE, "the size is zero or above the limit");
  Description description{
      .flags = CL_MEM_READ_WRITE, .size = size, .properties = std::move(properties), .alignment = alignment};
  const auto allocation = make<Allocation>(context, std::move(description), std::move(traits));
  if (WatchedMemory* watched = allocation->watched()) {
    watched->isFineGrained =
        allocation->traits.type != SvmType::CoarseGrain && allocation->traits.type != SvmType::Device;
    const auto access = allocation->traits.access;
    watched->forbidden = (access & CL_SVM_ALLOC_ACCESS_DEVICE_NOREAD_KHR ? ForbidsReads : 0) |
                         (access & CL_SVM_ALLOC_ACCESS_DEVICE_NOWRITE_KHR ? ForbidsWrites : 0);
  }
  registerAllocation(*allocation);
  return allocation->data();
}

Ref<Allocation> Allocation::find(const Context& context, const void* address) {
  const Ref<Memory> found = findAllocation(address);
  return Ref(found && &found->context() == &context ? static_cast<Allocation*>(found.get()) : nullptr);
}

void Allocation::free(const Context& context, const void* address) {
  if (address && !unregisterAllocation(context, address))
    throw Error{CL_INVALID_VALUE, "the pointer begins no allocation of the context", /*isMisuse=*/true};
}

// The specifications stop at 128, but applications ask for pages too.
bool isAlignment(size_t alignment) {
  return alignment == 0 || (std::has_single_bit(alignment) && alignment <= 64 * limits::kib);
}

Copy checkedSvmCopy(const Queue&, void* target, const void* source, size_t size) {
  Copy copy{checkedSharedRange(source, size), checkedSharedRange(target, size), {size}};
  require(!copy.overlaps(), CL_MEM_COPY_OVERLAP, "source and destination overlap");
  return copy;
}

Fill checkedSvmFill(const Queue&, void* target, const void* pattern, size_t patternSize, size_t size) {
  return {checkedSharedRange(target, size),
          {size},
          checkedPattern(pattern, patternSize, reinterpret_cast<uintptr_t>(target), size)};
}

}  // namespace weft
