#include "runtime/kernel_checks/launch_objects.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Alignment.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/MathExtras.h>

#include "runtime/commands/queue.h"
#include "runtime/memory/memory.h"
#include "weft/cl_extensions.h"
#include "weft/hardware.h"

namespace weft {
namespace {

using Kind = CheckObject::Kind;

uint32_t forbiddenBy(cl_mem_flags flags) {
  return (flags & (CL_MEM_READ_ONLY | CL_MEM_IMMUTABLE_EXT) ? ForbidsWrites : 0) |
         (flags & CL_MEM_WRITE_ONLY ? ForbidsReads : 0);
}

/// With one queue that runs in order, no two commands can conflict.
bool mayRunUnordered(const Context& context) {
  std::vector<Ref<Queue>> queues = context.queues();
  std::erase_if(queues, [](const Ref<Queue>& queue) { return queue->isOnDevice(); });
  return queues.size() > 1 || std::ranges::any_of(queues, [](const Ref<Queue>& queue) { return !queue->isInOrder(); });
}

void makeUnbounded(ObjectRecord& record) {
  record.start = unboundedSize / 2;
  record.address = -record.start;
  record.size = unboundedSize;
}

}  // namespace

LaunchObjects::LaunchObjects(const Execution& execution, const KernelManifest& kernel,
                             const ArgumentSnapshot& arguments, const CheckTable& table)
    : execution_(execution),
      kernel_(kernel),
      table_(table),
      mayBeUnordered_(execution.record && mayRunUnordered(execution.queue.context())) {
  objects_.reserve(table.objects.size());
  for (const CheckObject& description : table.objects) {
    BoundObject& object = objects_.emplace_back(&description, description.name);
    ObjectRecord& record = object.record;
    record.size = description.bytes;
    record.tag = (objects_.size() - 1) << objectIndexShift;
    if (description.kind == Kind::Unchecked || description.kind == Kind::Found) makeUnbounded(record);
    // What the driver cannot find by its address may be private or local memory.
    if (description.kind == Kind::Buffer) record.tag |= HoldsResults;
    if (description.kind == Kind::Constant) record.tag |= ForbidsWrites;
    if (description.kind == Kind::LocalArgument) record.size = arguments.checked[description.argument].localBytes;
    if (description.kind == Kind::Buffer) bindArgument(object, arguments);
    if (description.kind == Kind::Global && description.planes != 0) {
      record.planeBytes = planeBytesFor(record.size, description);
      record.stamps = stampsFor(&description, record.planeBytes, description);
    }
  }
  for (auto [slot, argument] : llvm::zip_equal(kernel.arguments, arguments.checked)) {
    if (slot.kind != ArgumentKind::Image || !argument.memory) continue;
    WatchedMemory& memory = *argument.memory->watched();
    const uint64_t start = reinterpret_cast<uintptr_t>(argument.memory->data()) - memory.address();
    addUse(memory, slot.name, slot.accessQualifier != CL_KERNEL_ARG_ACCESS_READ_ONLY,
           {start, start + argument.memory->size()});
  }
}

/// An odd number of cache lines keeps the planes in different sets of the cache.
uint64_t LaunchObjects::planeBytesFor(uint64_t size, const CheckObject& object) {
  return llvm::alignTo(((size >> object.cellShift) + 1) * sizeof(uint64_t), cacheLineBytes) | cacheLineBytes;
}

uint64_t* LaunchObjects::stampsFor(const void* owner, uint64_t planeBytes, const CheckObject& object) {
  const std::lock_guard lock(mutex_);
  ZeroedBytes& stamps = stamps_[owner];
  if (!stamps) stamps = allocateZeroed(planeBytes * object.planes + cacheLineBytes);
  return reinterpret_cast<uint64_t*>(llvm::alignAddr(stamps.get(), llvm::Align(cacheLineBytes)));
}

void LaunchObjects::bindArgument(BoundObject& object, const ArgumentSnapshot& arguments) {
  const uint32_t index = object.description->argument;
  const uint64_t pointer = llvm::support::endian::read64le(arguments.block.data() + kernel_.arguments[index].offset);
  if (pointer == 0) return;
  if (const Memory* memory = arguments.checked[index].memory) {
    object.record.tag |= forbiddenBy(memory->flags());
    bindMemory(object, memory->watched()->shared_from_this(), reinterpret_cast<uintptr_t>(memory->data()),
               memory->size());
  } else if (const std::shared_ptr<WatchedMemory> found = WatchedMemory::find(pointer)) {
    bindMemory(object, found, found->address(), found->size());
  } else {
    makeUnbounded(object.record);
    object.record.start += pointer % WEFT_ARENA_ALIGNMENT;
    return;
  }
  object.record.start = pointer - object.record.address;
}

void LaunchObjects::bindMemory(BoundObject& object, std::shared_ptr<WatchedMemory> memory, uint64_t address,
                               uint64_t size) {
  const CheckObject& description = *object.description;
  ObjectRecord& record = object.record;
  const uint64_t offset = address - memory->address();
  record.address = address;
  record.size = size;
  record.tag |= memory->isFreed() ? ForbidsReads | ForbidsWrites : memory->forbidden.load();
  // Through atomics, kernels that run at once may share fine-grained memory.
  const bool maySynchronize = memory->isFineGrained && std::ranges::any_of(table_.sites, &CheckSite::isAtomic);
  if (execution_.record && ((mayBeUnordered_ && !maySynchronize) || memory->isMapped())) record.tag |= HasExtents;

  if (!description.tracksDefinedness) {
    memory->definedness().write({offset, offset + size});
  } else if (uint8_t* shadow = memory->definedness().shadowFor({offset, offset + size})) {
    record.definedness = shadow + offset;
    record.tag |= HasDefinedness;
  }
  if (description.planes != 0) {
    const bool shares = table_.sharesStamps;
    record.planeBytes = planeBytesFor(shares ? memory->size() : size, description);
    record.stamps =
        stampsFor(shares ? static_cast<const void*>(memory.get()) : &description, record.planeBytes, description) +
        (shares ? offset >> description.cellShift : 0);
    record.tag |= HasStamps;
  }
  object.memory = std::move(memory);
}

std::optional<BoundObject> LaunchObjects::find(uint64_t address, uint32_t index) {
  const auto holds = [&](const BoundObject& each) {
    return each.memory && address - each.memory->address() < each.memory->size();
  };
  const auto argument = std::ranges::find_if(objects_, holds);
  const bool isArgument = argument != objects_.end();
  const std::shared_ptr<WatchedMemory> memory = isArgument ? argument->memory : WatchedMemory::find(address);
  if (!memory) return std::nullopt;
  BoundObject object{&table_.objects[FoundObject],
                     isArgument && argument->record.size == memory->size() ? argument->name : ""};
  object.record.tag = index << objectIndexShift | HoldsResults;
  if (!object.name.empty()) object.record.tag |= argument->record.tag & (ForbidsReads | ForbidsWrites);
  bindMemory(object, memory, memory->address(), memory->size());
  return object;
}

void LaunchObjects::addUse(WatchedMemory& memory, const std::string& name, bool writes, ByteRange range) {
  ByteRange& all = uses_[{memory.shared_from_this(), name, writes}];
  all = {std::min(all.begin, range.begin), std::max(all.end, range.end)};
}

void LaunchObjects::addExtents(const BoundObject& object, const ObjectRecord& record) {
  for (const bool writes : {false, true})
    if (const ByteRange extent = record.extents[writes]; !extent.isEmpty()) {
      const uint64_t offset = record.address - object.memory->address();
      addUse(*object.memory, object.name, writes, {offset + extent.begin, offset + extent.end});
    }
}

void LaunchObjects::checkUses() {
  for (const auto& [key, range] : uses_) {
    const auto& [memory, name, writes] = key;
    memory->noteUse({execution_.record, "kernel " + kernel_.name, kernel_.name, name, writes, {range}});
  }
}

}  // namespace weft
