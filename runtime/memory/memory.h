#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/commands/context.h"
#include "runtime/memory/storage.h"
#include "runtime/objects/live_objects.h"

namespace weft {

class WatchedMemory;

/// What a memory object stands for in another API or process. It lives as long as the object.
struct Origin {
  explicit Origin(std::byte* data = nullptr) : data(data) {}
  Origin(const Origin&) = delete;
  virtual ~Origin() = default;

  /// The bytes, if the object is to use them in place.
  std::byte* data;
};

/// A buffer, or the base of an image or a pipe. Its bytes are host memory, so mapping copies nothing.
class Memory : public _cl_mem, public Counted {
 public:
  struct Description {
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    cl_mem_flags flags = 0;
    size_t size = 0;
    std::vector<cl_mem_properties> properties;
    size_t alignment = 1;
    std::shared_ptr<Origin> origin;
  };

  /// Uses the bytes at `hostPointer` under CL_MEM_USE_HOST_PTR, or the origin's, or else allocates. Copies nothing.
  Memory(Context& context, Description description, void* hostPointer);
  /// A view of the parent's bytes from `offset` on: a sub-buffer, or an image made from another object.
  Memory(Memory& parent, Description description, size_t offset);
  ~Memory() override;

  Context& context() const { return *context_; }
  cl_mem_object_type type() const { return description_.type; }
  bool isBuffer() const { return type() == CL_MEM_OBJECT_BUFFER; }
  bool isPipe() const { return type() == CL_MEM_OBJECT_PIPE; }
  bool isImage() const { return !isBuffer() && !isPipe(); }
  cl_mem_flags flags() const { return description_.flags; }
  size_t size() const { return description_.size; }
  std::span<const cl_mem_properties> properties() const { return description_.properties; }
  Origin* origin() const { return description_.origin.get(); }
  Memory* parent() const { return parent_.get(); }
  size_t offset() const { return parent_ ? data_ - parent_->data_ : 0; }
  std::byte* data() const { return data_; }
  bool contains(size_t offset, size_t bytes) const { return bytes <= size() && offset <= size() - bytes; }
  /// From an address within the object to its end.
  size_t bytesFrom(const void* address) const { return data_ + size() - static_cast<const std::byte*>(address); }

  /// What a kernel receives: a buffer's bytes, or the descriptor of an image or a pipe.
  virtual const void* kernelArgument() const { return data_; }

  /// What the checker knows of the whole allocation. Null if it is off.
  WatchedMemory* watched() const { return watched_.get(); }

  void addMapping(void* pointer);
  /// Fails if no mapping returned `pointer`.
  [[nodiscard]] bool removeMapping(void* pointer);
  size_t mappingCount() const;

  DestructorCallbacks<cl_mem>& destructorCallbacks() { return destructorCallbacks_; }

 private:
  Ref<Context> context_;
  Ref<Memory> parent_;
  Description description_;
  Storage storage_;
  std::byte* data_;
  std::shared_ptr<WatchedMemory> watched_;
  mutable std::mutex mappingsMutex_;
  std::vector<void*> mappings_;
  DestructorCallbacks<cl_mem> destructorCallbacks_;
  LiveEntry live_{cl_mem{this}, *this};
};

}  // namespace weft
