#include "runtime/launch/tallies.h"

#include <algorithm>
#include <atomic>
#include <limits>

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/MathExtras.h>

#include "runtime/device/device.h"
#include "runtime/device/parallel_for.h"
#include "runtime/memory/memory.h"
#include "runtime/objects/properties.h"
#include "weft/cl_extensions.h"
#include "weft/hardware.h"

namespace weft {
namespace {

constexpr uint64_t fewestUpdates = 16384;
/// Each element of each copy is cleared and merged, which together cost about a quarter of a contended update.
constexpr uint64_t updatesPerElement = 2;
constexpr size_t largestCopy = size_t{16} << 20;
constexpr size_t mostBytesOfCopies = size_t{512} << 20;
/// The cache lines of copies that are merged in the time that another thread takes to join in.
constexpr uint64_t linesWorthSharing = 512;

template <class T>
T identityOf(uint32_t operation) {
  if (operation == LaneSignedMin || operation == LaneUnsignedMin) return std::numeric_limits<T>::max();
  if (operation == LaneSignedMax) return std::numeric_limits<T>::min();
  return operation == LaneAnd ? ~T{} : 0;
}

template <class T>
T combined(uint32_t operation, T first, T second) {
  switch (operation) {
    case LaneAdd:
      return first + second;
    case LaneAnd:
      return first & second;
    case LaneOr:
      return first | second;
    case LaneXor:
      return first ^ second;
    case LaneSignedMin:
    case LaneUnsignedMin:
      return std::min(first, second);
    default:
      return std::max(first, second);
  }
}

/// Folds some elements of the other copies into the first, and that into the buffer. The last step is atomic, since a
/// kernel of another queue may be counting too.
template <class T>
void fold(uint32_t operation, T identity, std::span<T* const> copies, T* buffer, uint64_t begin, uint64_t end) {
  T* const sums = copies.front();
  for (const T* counted : copies.subspan(1))
    for (uint64_t index = begin; index < end; ++index)
      if (counted[index] != identity) sums[index] = combined(operation, sums[index], counted[index]);
  for (uint64_t index = begin; index < end; ++index) {
    if (sums[index] == identity) continue;
    const std::atomic_ref<T> element(buffer[index]);
    T seen = element.load(std::memory_order_relaxed);
    while (!element.compare_exchange_weak(seen, combined(operation, seen, sums[index]), std::memory_order_relaxed)) {
    }
  }
}

/// Calls `body` with the operation's identity, which has the type of the tally's elements.
void withIdentity(const Tally& tally, auto body) {
  const bool isSigned = tally.operation == LaneSignedMin || tally.operation == LaneSignedMax;
  if (tally.elementBytes == 4)
    isSigned ? body(identityOf<int32_t>(tally.operation)) : body(identityOf<uint32_t>(tally.operation));
  else
    isSigned ? body(identityOf<int64_t>(tally.operation)) : body(identityOf<uint64_t>(tally.operation));
}

/// The buffer at this address, if neither the host nor a stored pointer can reach it while the kernel runs.
const Memory* plainBufferAt(const ArgumentSnapshot& arguments, uint64_t address) {
  for (const Ref<Counted>& object : arguments.objects) {
    const auto* memory = dynamic_cast<const Memory*>(object.get());
    if (!memory || reinterpret_cast<uint64_t>(memory->data()) != address) continue;
    const Memory& whole = memory->parent() ? *memory->parent() : *memory;
    const bool hasAddress = propertyValue(whole.properties(), CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT) == CL_TRUE;
    return hasAddress || arguments.hasAddresses || whole.flags() & CL_MEM_USE_HOST_PTR ? nullptr : memory;
  }
  return nullptr;
}

}  // namespace

Tallies::Tallies(const KernelManifest& kernel, const ArgumentSnapshot& arguments, std::span<const Tally> candidates,
                 uint64_t updates, unsigned threads, Device& device)
    : arguments_(arguments), device_(device) {
  if (updates < fewestUpdates || !arguments.disjointBuffers) return;
  size_t room = mostBytesOfCopies / device.computeUnits();
  for (auto [index, tally] : llvm::enumerate(candidates)) {
    const uint32_t slot = kernel.arguments[tally.argument].offset;
    const Memory* memory = plainBufferAt(arguments, llvm::support::endian::read64le(&arguments.block[slot]));
    if (!memory || memory->size() > std::min(largestCopy, room) ||
        memory->size() / tally.elementBytes * threads * updatesPerElement > updates)
      continue;
    room -= memory->size();
    buffers_.push_back({tally, slot, {memory->data(), memory->size()}});
    copied_ |= uint64_t{1} << index;
  }
  if (copied_) copies_.resize(device.computeUnits());
}

const Tallies::Copy& Tallies::copyFor(unsigned seat) {
  Copy& copy = copies_[seat];
  if (!copy.arguments.empty()) return copy;
  std::vector<std::byte> arguments(arguments_.block.begin(), arguments_.block.end());
  std::vector<Storage> storage;
  for (const Buffer& buffer : buffers_) {
    std::byte* bytes = storage.emplace_back(buffer.bytes.size()).data();
    withIdentity(buffer.tally, [&]<class T>(T identity) {
      std::fill_n(reinterpret_cast<T*>(bytes), buffer.bytes.size() / sizeof(T), identity);
    });
    llvm::support::endian::write64le(&arguments[buffer.slot], reinterpret_cast<uint64_t>(bytes));
  }
  copy.arguments = std::move(arguments);
  copy.buffers = std::move(storage);
  return copy;
}

void Tallies::merge() {
  for (auto [index, buffer] : llvm::enumerate(buffers_))
    withIdentity(buffer.tally, [&]<class T>(T identity) {
      llvm::SmallVector<T*> counted;
      for (const Copy& copy : copies_)
        if (!copy.buffers.empty()) counted.push_back(reinterpret_cast<T*>(copy.buffers[index].data()));
      if (counted.empty()) return;
      const uint64_t elements = buffer.bytes.size() / sizeof(T);
      constexpr uint64_t line = cacheLineBytes / sizeof(T);
      parallelFor(device_, "tallies", {llvm::divideCeil(elements, line), linesWorthSharing / counted.size()},
                  [&](const Piece& lines) {
                    fold<T>(buffer.tally.operation, identity, counted, reinterpret_cast<T*>(buffer.bytes.data()),
                            lines.begin * line, std::min(lines.end * line, elements));
                  });
    });
}

}  // namespace weft
