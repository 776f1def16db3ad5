#include "runtime/memory/transfer.h"

#include <algorithm>
#include <cstring>

#include "runtime/base/limits.h"
#include "runtime/device/parallel_for.h"
#include "runtime/memory/checked_use.h"
#include "runtime/process/processor.h"
#include "weft/hardware.h"

namespace weft {
namespace {

/// Less than this moves faster than another core can join in.
constexpr size_t pieceBytes = 128 * limits::kib;
constexpr size_t briefBytes = 512 * limits::kib;
/// More than this would only push everything else out of the caches, and then itself.
constexpr size_t uncachedBytes = 12 * limits::mib;
/// What starting a row costs, in bytes that could be moved meanwhile.
constexpr size_t rowOverheadBytes = 64;

bool isBriefToMove(const Extent& extent) {
  return (extent.rowBytes + rowOverheadBytes) * extent.rows * extent.slices <= briefBytes;
}

std::byte* rowAt(const Place& place, size_t row, size_t slice) {
  return place.data + row * place.rowPitch + slice * place.slicePitch;
}

bool isContiguous(const Place& place, const Extent& extent) {
  return (extent.rows == 1 || place.rowPitch == extent.rowBytes) &&
         (extent.slices == 1 || place.slicePitch == extent.rowBytes * extent.rows);
}

using Mover = void (*)(std::byte* to, const std::byte* from, size_t bytes);

/// Not memcpy: an application may read a buffer into the host memory behind it.
void moveThroughCaches(std::byte* to, const std::byte* from, size_t bytes) { std::memmove(to, from, bytes); }

/// Saves reading the lines that are about to be overwritten.
void movePastCaches(std::byte* to, const std::byte* from, size_t bytes) {
  using Vector [[gnu::vector_size(16), gnu::may_alias]] = long long;
  size_t done = std::min(bytes, -reinterpret_cast<uintptr_t>(to) % cacheLineBytes);
  std::memmove(to, from, done);
  for (; bytes - done >= cacheLineBytes; done += cacheLineBytes) {
    Vector line[cacheLineBytes / sizeof(Vector)];
    std::memcpy(line, from + done, cacheLineBytes);
    auto* target = reinterpret_cast<Vector*>(to + done);
    for (const Vector& part : line) __builtin_nontemporal_store(part, target++);
  }
  std::memmove(to + done, from + done, bytes - done);
}

Mover moverFor(const Extent& extent) {
  return extent.bytes() >= uncachedBytes && extent.rowBytes >= limits::kib ? movePastCaches : moveThroughCaches;
}

/// Calls `move(row, slice, offset, bytes)` for runs that cover the box, on all cores if it is large. Runs begin and end
/// at multiples of `unit` within a row.
void forEachRun(Device& device, const Extent& extent, size_t unit, auto move) {
  const size_t runBytes = std::min(extent.rowBytes, pieceBytes / unit * unit);
  const size_t runsPerRow = (extent.rowBytes + runBytes - 1) / runBytes;
  const auto moveRuns = [&](const Piece& piece) {
    const uint64_t begin = piece.begin;
    size_t offset = begin % runsPerRow * runBytes;
    size_t row = begin / runsPerRow % extent.rows;
    size_t slice = begin / runsPerRow / extent.rows;
    for (uint64_t run = begin; run < piece.end; ++run) {
      move(row, slice, offset, std::min(runBytes, extent.rowBytes - offset));
      offset += runBytes;
      if (offset < extent.rowBytes) continue;
      offset = 0;
      if (++row < extent.rows) continue;
      row = 0;
      ++slice;
    }
    orderStreamingStores();
  };
  LoopSize size(runsPerRow * extent.rows * extent.slices, pieceBytes / (runBytes + rowOverheadBytes));
  size.placesPages = extent.bytes() >= uncachedBytes;
  parallelFor(device, "transfer", size, moveRuns);
}

/// The size of the pattern divides that of `to`.
void repeat(std::span<std::byte> to, std::span<const std::byte> pattern) {
  std::ranges::copy(pattern, to.begin());
  for (size_t done = pattern.size(); done < to.size(); done *= 2)
    std::memcpy(&to[done], to.data(), std::min(done, to.size() - done));
}

}  // namespace

void Copy::run(Execution& execution) const {
  if (isChecked(execution, to)) checkCopy(execution, *this);
  runOn(execution.device);
}

void Copy::runOn(Device& device) const {
  if (extent.bytes() == 0 || (from.data == to.data && from.rowPitch == to.rowPitch && from.slicePitch == to.slicePitch))
    return;
  const bool isLinear = isContiguous(from, extent) && isContiguous(to, extent);
  if (isLinear && extent.bytes() <= pieceBytes) return moveThroughCaches(to.data, from.data, extent.bytes());
  const Extent box = isLinear ? Extent{extent.bytes()} : extent;
  const Mover mover = moverFor(box);
  forEachRun(device, box, 1, [&](size_t row, size_t slice, size_t offset, size_t bytes) {
    mover(rowAt(to, row, slice) + offset, rowAt(from, row, slice) + offset, bytes);
  });
}

bool Copy::isBrief() const { return isBriefToMove(extent); }

bool Copy::overlaps() const {
  if (extent.bytes() == 0) return false;
  const auto start = [&](const Place& place, size_t line) {
    return rowAt(place, line % extent.rows, line / extent.rows);
  };
  const size_t lines = extent.rows * extent.slices;
  if (start(from, lines - 1) + extent.rowBytes <= to.data || start(to, lines - 1) + extent.rowBytes <= from.data)
    return false;
  // The rows of each box lie in ascending order, so one pass over both finds any two that meet.
  for (size_t read = 0, written = 0; read < lines && written < lines;) {
    if (start(from, read) + extent.rowBytes <= start(to, written))
      ++read;
    else if (start(to, written) + extent.rowBytes <= start(from, read))
      ++written;
    else
      return true;
  }
  return false;
}

Fill::Fill(Place to, Extent extent, std::span<const std::byte> pattern)
    : to_(std::move(to)),
      extent_(isContiguous(to_, extent) ? Extent{extent.bytes()} : extent),
      patternBytes_(pattern.size()) {
  std::ranges::copy(pattern, pattern_.begin());
}

void Fill::run(Execution& execution) const {
  if (extent_.bytes() == 0) return;
  if (isChecked(execution, to_)) checkFill(execution, to_, extent_);
  const auto pattern = std::span(pattern_).first(patternBytes_);
  std::array<std::byte, 4 * limits::kib> room;
  const auto block = std::span(room).first(std::min(extent_.rowBytes, room.size() / patternBytes_ * patternBytes_));
  if (block.size() == extent_.bytes()) return repeat({to_.data, block.size()}, pattern);

  repeat(block, pattern);
  const Mover mover = moverFor(extent_);
  forEachRun(execution.device, extent_, patternBytes_, [&](size_t row, size_t slice, size_t offset, size_t bytes) {
    for (size_t done = 0; done < bytes; done += block.size())
      mover(rowAt(to_, row, slice) + offset + done, block.data(), std::min(block.size(), bytes - done));
  });
}

bool Fill::isBrief() const { return isBriefToMove(extent_); }

}  // namespace weft
