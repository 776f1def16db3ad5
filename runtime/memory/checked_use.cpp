#include "runtime/memory/checked_use.h"

#include "runtime/checks/watched_memory.h"

namespace weft {
namespace {

/// The rows of a box, as offsets in an allocation.
std::vector<ByteRange> rowsOf(const WatchedMemory& memory, const Place& place, const Extent& extent) {
  std::vector<ByteRange> rows;
  const uint64_t start = reinterpret_cast<uintptr_t>(place.data) - memory.address();
  for (size_t slice = 0; slice < extent.slices && extent.rowBytes != 0; ++slice)
    for (size_t row = 0; row < extent.rows; ++row) {
      const uint64_t begin = start + slice * place.slicePitch + row * place.rowPitch;
      rows.push_back({begin, begin + extent.rowBytes});
    }
  return rows;
}

/// A pointer of the application's may be into a mapping, which is for just such a use, or into freed memory.
WatchedMemory* watchedAt(const Place& place, std::shared_ptr<WatchedMemory>& freed) {
  if (place.owner) return place.owner->watched();
  freed = WatchedMemory::find(reinterpret_cast<uintptr_t>(place.data));
  return freed && freed->isFreed() ? freed.get() : nullptr;
}

void noteUse(const Execution& execution, const char* what, const Place& place, const Extent& extent, bool writes) {
  std::shared_ptr<WatchedMemory> freed;
  if (WatchedMemory* memory = execution.record ? watchedAt(place, freed) : nullptr)
    memory->noteUse(
        {.command = execution.record, .what = what, .writes = writes, .ranges = rowsOf(*memory, place, extent)});
}

void noteWritten(const Place& place, const Extent& extent) {
  if (WatchedMemory* memory = place.owner ? place.owner->watched() : nullptr)
    for (const ByteRange& row : rowsOf(*memory, place, extent)) memory->definedness().write(row);
}

}  // namespace

void checkCopy(const Execution& execution, const Copy& copy) {
  const auto& [from, to, extent] = copy;
  // A transfer between a buffer and its own mapping is how programs say that they have used the mapping.
  if (from.data != to.data) {
    noteUse(execution, "a transfer", from, extent, /*writes=*/false);
    noteUse(execution, "a transfer", to, extent, /*writes=*/true);
  }
  if (!from.owner || !to.owner) return noteWritten(to, extent);
  WatchedMemory &source = *from.owner->watched(), &target = *to.owner->watched();
  const std::vector<ByteRange> read = rowsOf(source, from, extent), written = rowsOf(target, to, extent);
  for (size_t row = 0; row < read.size(); ++row)
    target.definedness().copy(source.definedness(), read[row], written[row].begin);
}

void checkFill(const Execution& execution, const Place& target, const Extent& extent) {
  noteUse(execution, "a fill", target, extent, /*writes=*/true);
  noteWritten(target, extent);
}

void checkMapping(const Execution& execution, const Place& place, const Extent& extent, bool writes) {
  WatchedMemory& memory = *place.owner->watched();
  memory.noteMapping(
      {.command = execution.record, .what = "a mapping", .writes = writes, .ranges = rowsOf(memory, place, extent)});
}

void checkUnmapping(const Execution& execution, const Place& place) {
  WatchedMemory& memory = *place.owner->watched();
  memory.noteUnmapping(execution.record, reinterpret_cast<uintptr_t>(place.data) - memory.address());
}

void assumeWritten(const Memory& memory) {
  if (WatchedMemory* watched = memory.watched()) {
    const uint64_t start = reinterpret_cast<uintptr_t>(memory.data()) - watched->address();
    watched->definedness().write({start, start + memory.size()});
  }
}

}  // namespace weft
