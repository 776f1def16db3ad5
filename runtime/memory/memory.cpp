#include "runtime/memory/memory.h"

#include <algorithm>

#include "runtime/checks/watched_memory.h"
#include "runtime/memory/checked_use.h"

namespace weft {
namespace {

/// Null if the object needs bytes of its own.
std::byte* givenBytes(const Memory::Description& description, void* hostPointer) {
  if (description.origin) return description.origin->data;
  return description.flags & CL_MEM_USE_HOST_PTR ? static_cast<std::byte*>(hostPointer) : nullptr;
}

}  // namespace

Memory::Memory(Context& context, Description description, void* hostPointer)
    : context_(context),
      description_(std::move(description)),
      storage_(givenBytes(description_, hostPointer) ? Storage() : Storage(size(), description_.alignment)),
      data_(storage_.data() ? storage_.data() : givenBytes(description_, hostPointer)) {
  const Checks checks = context.codeMode().checks;
  if (!checks.any()) return;
  // A buffer with properties may be written by others than Weft.
  const bool isUnwritten = checks.uninitialized && isBuffer() && properties().empty() && !hostPointer;
  watched_ = std::make_shared<WatchedMemory>(data_, size(), !isUnwritten);
  if (storage_.data()) watched_->list();
}

Memory::Memory(Memory& parent, Description description, size_t offset)
    : context_(parent.context_),
      parent_(parent),
      description_(std::move(description)),
      data_(parent.data_ + offset),
      watched_(parent.watched_) {
  if (isImage()) assumeWritten(*this);
}

Memory::~Memory() {
  destructorCallbacks_.call(this);
  if (!watched_ || !storage_.data()) return;
  try {
    watched_->retire(std::make_shared<Storage>(std::move(storage_)));
  } catch (...) {
    logError("a freed buffer is not watched", currentError());
  }
}

void Memory::addMapping(void* pointer) {
  const std::lock_guard lock(mappingsMutex_);
  mappings_.push_back(pointer);
}

bool Memory::removeMapping(void* pointer) {
  const std::lock_guard lock(mappingsMutex_);
  const auto mapping = std::find(mappings_.rbegin(), mappings_.rend(), pointer);
  if (mapping == mappings_.rend()) return false;
  *mapping = mappings_.back();
  mappings_.pop_back();
  return true;
}

size_t Memory::mappingCount() const {
  const std::lock_guard lock(mappingsMutex_);
  return mappings_.size();
}

}  // namespace weft
