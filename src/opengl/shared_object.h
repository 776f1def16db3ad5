// A shared object has bytes of its own. Acquiring it copies them from OpenGL, and releasing it copies them back.
#pragma once

#include "runtime/commands/queue.h"
#include "runtime/memory/memory.h"
#include "src/opengl/proxy.h"
#include "src/opengl/source.h"

namespace weft::gl {

class SharedObject : public Origin {
 public:
  SharedObject(std::shared_ptr<Proxy> proxy, const Source& source) : proxy_(std::move(proxy)), source_(source) {}

  /// Makes the memory object. Throws `refusal` if it is an image that OpenGL cannot read.
  static Ref<Memory> share(Context& context, cl_mem_flags flags, const std::shared_ptr<SharedObject>& object,
                           cl_int refusal);

  Proxy& proxy() const { return *proxy_; }
  const Source& source() const { return source_; }

  void acquire(const Memory& memory);
  void release(const Memory& memory);

 private:
  std::shared_ptr<Proxy> proxy_;
  Source source_;
  // Only the proxy's jobs touch these.
  bool isAcquired_ = false;
  std::optional<uint64_t> digest_;  ///< Of the bytes when they were last copied.
};

/// The command that acquires or releases objects.
struct Handover {
  void (SharedObject::*step)(const Memory&);
  std::vector<Ref<Memory>> objects;

  void run(Execution&) const {
    for (const Ref<Memory>& each : objects) (static_cast<SharedObject*>(each->origin())->*step)(*each);
  }
};

/// The objects of a handover. Throws `refusal` unless each has an origin of the type.
template <std::derived_from<SharedObject> Kind>
std::vector<Ref<Memory>> checkedObjects(const Queue& queue, cl_uint count, const cl_mem* handles, cl_int refusal) {
  require((count == 0) == (handles == nullptr), CL_INVALID_VALUE, "the list of objects and its length disagree");
  std::vector<Ref<Memory>> objects;
  for (const cl_mem handle : std::span(handles, count)) {
    const Memory& memory = *objects.emplace_back(checked<Memory>(handle));
    require(&memory.context() == &queue.context(), CL_INVALID_MEM_OBJECT, "the object belongs to another context");
    require(dynamic_cast<Kind*>(memory.origin()), refusal, "the object was not created from one of that API's");
  }
  return objects;
}

}  // namespace weft::gl
