#include "runtime/memory/transfer.h"

#include <algorithm>
#include <cstring>

#include "runtime/limits.h"
#include "runtime/scheduler/parallel_for.h"

namespace weft {
namespace {

/// Less than this moves faster than another core can join in.
constexpr size_t pieceBytes = 128 * limits::kib;
constexpr size_t briefBytes = 512 * limits::kib;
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

/// Calls `move(row, slice, offset, bytes)` for runs that cover the box, on all cores if it is large. Runs begin and end
/// at multiples of `unit` within a row.
void forEachRun(Device& device, const Extent& extent, size_t unit, auto move) {
  const size_t runBytes = pieceBytes / unit * unit;
  if (extent.rowBytes > runBytes) {
    const size_t runsPerRow = (extent.rowBytes + runBytes - 1) / runBytes;
    return parallelFor(device, runsPerRow * extent.rows * extent.slices, 1, [&](uint64_t run, uint64_t end) {
      while (run < end) {
        const size_t line = run / runsPerRow;
        const size_t offset = run % runsPerRow * runBytes;
        const size_t runs = std::min(end, (line + 1) * runsPerRow) - run;
        move(line % extent.rows, line / extent.rows, offset, std::min(runs * runBytes, extent.rowBytes - offset));
        run += runs;
      }
    });
  }
  const auto moveLines = [&](uint64_t line, uint64_t end) {
    for (size_t row = line % extent.rows, slice = line / extent.rows; line < end; ++line) {
      move(row, slice, 0, extent.rowBytes);
      if (++row == extent.rows) row = 0, ++slice;
    }
  };
  parallelFor(device, extent.rows * extent.slices, pieceBytes / (extent.rowBytes + rowOverheadBytes), moveLines);
}

/// The size of the pattern divides `bytes`.
void repeat(std::byte* to, size_t bytes, std::span<const std::byte> pattern) {
  constexpr size_t cachedBytes = 8 * limits::kib;
  std::memcpy(to, pattern.data(), pattern.size());
  size_t block = pattern.size();
  for (size_t done = block; done < bytes;) {
    const size_t step = std::min(block, bytes - done);
    std::memcpy(to + done, to, step);
    done += step;
    if (done <= cachedBytes) block = done;
  }
}

}  // namespace

void Copy::runOn(Device& device) const {
  if (extent.bytes() == 0 || (from.data == to.data && from.rowPitch == to.rowPitch && from.slicePitch == to.slicePitch))
    return;
  const bool isLinear = isContiguous(from, extent) && isContiguous(to, extent);
  // Not memcpy: an application may read a buffer into the host memory behind it.
  if (isLinear && extent.bytes() <= pieceBytes) return void(std::memmove(to.data, from.data, extent.bytes()));
  forEachRun(device, isLinear ? Extent{extent.bytes()} : extent, 1,
             [&](size_t row, size_t slice, size_t offset, size_t bytes) {
               std::memmove(rowAt(to, row, slice) + offset, rowAt(from, row, slice) + offset, bytes);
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
  forEachRun(execution.device, extent_, patternBytes_, [&](size_t row, size_t slice, size_t offset, size_t bytes) {
    repeat(rowAt(to_, row, slice) + offset, bytes, std::span(pattern_).first(patternBytes_));
  });
}

bool Fill::isBrief() const { return isBriefToMove(extent_); }

}  // namespace weft
