#include "src/opengl/shared_object.h"

#include <llvm/Support/xxhash.h>

#include "runtime/base/limits.h"
#include "runtime/image/image.h"
#include "runtime/memory/checked_use.h"
#include "src/opengl/copy.h"

namespace weft::gl {
namespace {

/// An object that has not changed is not copied back. That saves the time, and the contents that another memory object
/// has meanwhile given the same object of OpenGL's. The flags cannot tell, since the host may write a read-only object.
uint64_t digestOf(const Memory& memory) {
  return llvm::xxh3_64bits(llvm::ArrayRef(reinterpret_cast<const uint8_t*>(memory.data()), memory.size()));
}

}  // namespace

Ref<Memory> SharedObject::share(Context& context, cl_mem_flags flags, const std::shared_ptr<SharedObject>& object,
                                cl_int refusal) {
  const Source& source = object->source_;
  require((source.layout ? source.layout->bytes() : source.size) <= limits::allocation(), CL_OUT_OF_RESOURCES,
          "the object is larger than CL_DEVICE_MAX_MEM_ALLOC_SIZE");
  if (!source.layout)
    return make<Memory>(context, Memory::Description{.flags = flags, .size = source.size, .origin = object}, nullptr);

  const auto image = make<Image>(context, flags, std::vector<cl_mem_properties>(), *source.layout, nullptr, object);
  // Which formats OpenGL ES can read depends on its extensions.
  if (source.buffer == 0)
    object->proxy_->run([&](const Api& gl) {
      require(download(gl, source, image->data()), refusal, "OpenGL cannot read an image of this format");
      object->digest_ = digestOf(*image);
    });
  return image;
}

void SharedObject::acquire(const Memory& memory) {
  proxy_->run([&](const Api& gl) {
    // A second acquire must not undo the commands since the first.
    if (isAcquired_ && digest_ != digestOf(memory)) return;
    require(download(gl, source_, memory.data()), CL_OUT_OF_RESOURCES, "OpenGL refuses to read a shared object");
    digest_ = digestOf(memory);
    isAcquired_ = true;
  });
  assumeWritten(memory);
}

void SharedObject::release(const Memory& memory) {
  proxy_->run([&](const Api& gl) {
    isAcquired_ = false;
    const uint64_t digest = digestOf(memory);
    if (digest == digest_) return;
    require(upload(gl, source_, memory.data()), CL_OUT_OF_RESOURCES, "OpenGL refuses to write a shared object");
    digest_ = digest;
  });
}

}  // namespace weft::gl
