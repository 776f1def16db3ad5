#pragma once

#include "runtime/memory/memory.h"
#include "runtime/process/shared_mapping.h"

namespace weft {

/// The memory behind an opaque file descriptor: an export of Mesa's lavapipe, or else the whole of a file in memory.
class OpaqueFile final : public Origin {
 public:
  /// Throws CL_INVALID_PROPERTY for any other descriptor. Leaves it open.
  OpaqueFile(int descriptor, std::vector<const Device*> devices);

  size_t size() const { return mapping_->data() + mapping_->size() - data; }
  bool isLavapipes() const { return data != mapping_->data(); }
  bool isFor(const Device& device) const;

 private:
  std::shared_ptr<const SharedMapping> mapping_;
  std::vector<const Device*> devices_;  ///< Empty for all of the context's.
};

}  // namespace weft
