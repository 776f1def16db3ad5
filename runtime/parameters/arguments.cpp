#include "runtime/parameters/arguments.h"

#include <algorithm>
#include <cstring>

#include <llvm/Support/Endian.h>
#include <llvm/Support/MathExtras.h>

#include "runtime/base/limits.h"
#include "runtime/base/settings.h"
#include "runtime/commands/queue.h"
#include "runtime/image/sampler.h"
#include "runtime/memory/address_map.h"
#include "weft/launch_facts.h"

namespace weft {

using llvm::support::endian::read64le;
using llvm::support::endian::write64le;

void Arguments::set(uint32_t index, Binding binding, const void* bytes) {
  const ArgumentManifest& slot = kernel_->arguments[index];
  std::memcpy(block_.data() + slot.offset, bytes, slot.size);
  states_[index] = {binding, LiveEntry::newestSerial()};
}

bool Arguments::allSet() const { return std::ranges::find(states_, Binding::Unset, &State::binding) == states_.end(); }

uint64_t Arguments::localBytes() const {
  uint64_t bytes = 0;
  for (const ArgumentManifest& slot : kernel_->arguments)
    if (slot.kind == ArgumentKind::Local) bytes = llvm::SaturatingAdd(bytes, read64le(block_.data() + slot.offset));
  return bytes;
}

void Arguments::requireLocalMemoryFits(const KernelManifest& kernel) const {
  require(llvm::SaturatingAdd(kernel.localBytes, localBytes()) <= limits::localMemory(), CL_OUT_OF_RESOURCES,
          "the kernel needs more local memory than the device has");
}

/// Turns what the application gave into what the kernel takes, and learns the facts about it on the way.
class ArgumentSnapshot::Resolver {
 public:
  explicit Resolver(ArgumentSnapshot& snapshot) : snapshot_(snapshot) {}

  uint64_t resolve(ArgumentKind kind, Arguments::State state, uint64_t given) {
    if (kind == ArgumentKind::Local) return placeLocal(given);
    void* pointer = reinterpret_cast<void*>(given);
    if (state.binding == Arguments::Binding::Handle)
      return reinterpret_cast<uint64_t>(resolveHandle(kind, pointer, state.newestSerial));
    if (pointer) noteAddress(pointer);
    return given;
  }

  size_t index = 0;  ///< Of the argument that is being resolved.

 private:
  uint64_t placeLocal(uint64_t bytes) {
    const uint64_t offset = llvm::alignTo(snapshot_.localBytes, limits::memoryAlignment);
    snapshot_.localBytes = offset + bytes;
    if (!snapshot_.checked.empty()) snapshot_.checked[index].localBytes = bytes;
    return offset;
  }

  template <class T>
  T& keep(Ref<T> object) {
    if (!object)
      throw Error{CL_INVALID_KERNEL_ARGS, "an argument was released before the kernel was enqueued", /*isMisuse=*/true};
    T& kept = *object;
    snapshot_.objects.push_back(std::move(object));
    return kept;
  }

  const void* resolveHandle(ArgumentKind kind, void* handle, uint64_t serial) {
    if (kind == ArgumentKind::Sampler)
      return keep(findLive<Sampler>(static_cast<cl_sampler>(handle), serial)).kernelArgument();
    if (kind == ArgumentKind::Queue) return &keep(findLive<Queue>(static_cast<cl_command_queue>(handle), serial));
    const Memory& memory = keep(findLive<Memory>(static_cast<cl_mem>(handle), serial));
    noteMemory(memory);
    return memory.kernelArgument();
  }

  void noteAddress(const void* address) {
    snapshot_.hasAddresses = true;
    if (Ref<Memory> allocation = findAllocation(address)) return noteMemory(keep(std::move(allocation)));
    snapshot_.smallBuffers = snapshot_.disjointBuffers = false;
  }

  void noteMemory(const Memory& memory) {
    if (memory.size() >= smallObjectLimit) snapshot_.smallBuffers = false;
    if (memory.watched()) snapshot_.checked[index].memory = &memory;
    snapshot_.memoryBytes += memory.size();
    const auto begin = reinterpret_cast<uintptr_t>(memory.data());
    const uintptr_t end = begin + memory.size();
    for (const auto& [otherBegin, otherEnd] : ranges_)
      if (begin < otherEnd && otherBegin < end) snapshot_.disjointBuffers = false;
    ranges_.emplace_back(begin, end);
  }

  ArgumentSnapshot& snapshot_;
  llvm::SmallVector<std::pair<uintptr_t, uintptr_t>, 16> ranges_;
};

ArgumentSnapshot::ArgumentSnapshot(const KernelManifest& kernel, const Arguments& arguments)
    : block(arguments.block_), localBytes(kernel.localBytes) {
  require(arguments.allSet(), CL_INVALID_KERNEL_ARGS, "an argument of the kernel is not set");
  arguments.requireLocalMemoryFits(kernel);
  Resolver resolver(*this);
  const std::vector<ArgumentManifest>& slots = kernel.arguments;
  if (settings().checks.any()) checked.resize(slots.size());
  for (size_t& index = resolver.index; index < slots.size(); ++index) {
    if (slots[index].kind == ArgumentKind::Value) continue;
    std::byte* slot = block.data() + slots[index].offset;
    write64le(slot, resolver.resolve(slots[index].kind, arguments.states_[index], read64le(slot)));
  }
}

}  // namespace weft
