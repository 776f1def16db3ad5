#include "runtime/code/watched_call.h"

#include <algorithm>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

#include "weft/source_text.h"

namespace weft {

std::string describeLine(const LoadedCode& code, const void* instruction) {
  const DebugInfo& debug = code.debugInfo();
  const uint64_t offset = reinterpret_cast<uintptr_t>(instruction) - reinterpret_cast<uintptr_t>(code.text().data());
  const auto next =
      std::ranges::upper_bound(debug.rows, offset, {}, [](const LineRow& row) { return uint64_t{row.offset}; });
  if (next == debug.rows.begin() || next == debug.rows.end() || next[-1].line == 0) return {};
  const SourceFile& file = debug.files.at(next[-1].file);
  const std::string quote = SourceText(file.text).quote(next[-1].line);
  std::string text = ", at " + file.name + ":" + std::to_string(next[-1].line) + (quote.empty() ? "" : ": ") + quote;
  std::ranges::replace_if(text, [](unsigned char each) { return each < ' '; }, ' ');
  return text;
}

WatchedCall::WatchedCall(const KernelCall& call, const Worker& worker) : call_(call), worker_(worker) {
  if (call.code.debugInfo().fiberBytes != 0) fibers_.emplace(call, worker);
}

Size3 WatchedCall::groupId() const {
  Size3 id;
  uint64_t rest = group_;
  for (unsigned d = 0; d < 3; ++d) {
    id[d] = call_.launch->boxOrigin[d] + rest % call_.launch->boxGroups[d];
    rest /= call_.launch->boxGroups[d];
  }
  return id;
}

KernelStatus WatchedCall::runGroup(uint64_t group) {
  group_ = group;
  if (fibers_) return fibers_->runGroup(groupId());
  note() = ItemNote::none;
  return call_.entry()(call_.arguments, call_.launch, &worker_, group, group + 1);
}

/// An access that was hoisted out of the loops over the work-items has lost its line, and the note is not for it.
WatchedCall::IdBox WatchedCall::suspects(bool hasLine) const {
  if (fibers_) {
    const auto [x, y, z] = fibers_->culprit().localId;
    return {{x, y, z}, {x, y, z}};
  }
  const auto [width, height, depth] = call_.launch->localSize;
  IdBox box{{}, {width - 1, height - 1, depth - 1}};
  const uint64_t noted = note();
  if (!hasLine || noted == ItemNote::none) return box;
  const auto rangeAlong = [&](unsigned d, uint64_t most) {
    const uint64_t first = noted >> ItemNote::idShift(d) & llvm::maxUIntN(ItemNote::idBits);
    const uint64_t count = uint64_t{1} << (noted >> ItemNote::spanShift(d) & llvm::maxUIntN(ItemNote::spanBits));
    return std::pair(first, std::min(first + count - 1, most));
  };
  if (!(noted & ItemNote::isFlattened)) {
    for (unsigned d = 0; d < 3; ++d) std::tie(box.first[d], box.last[d]) = rangeAlong(d, box.last[d]);
    return box;
  }
  const auto [first, last] = rangeAlong(0, width * height * depth - 1);
  const Size3 strides{1, width, width * height};
  for (const unsigned d : {2, 1, 0}) {
    box.first[d] = first / strides[d] % call_.launch->localSize[d];
    box.last[d] = last / strides[d] % call_.launch->localSize[d];
    if (box.first[d] != box.last[d]) break;
  }
  return box;
}

std::string WatchedCall::describePlace(const void* instruction) const {
  const Launch& launch = *call_.launch;
  const std::string line = describeLine(call_.code, instruction);
  const IdBox box = suspects(!line.empty());
  std::vector<std::string> ids;
  for (unsigned d = 0; d < std::max<uint64_t>(launch.workDim, 1); ++d) {
    const uint64_t origin = launch.globalOffset[d] + groupId()[d] * launch.enqueuedLocalSize[d];
    ids.push_back(std::to_string(origin + box.first[d]));
    if (box.last[d] != box.first[d]) ids.back() += ".." + std::to_string(origin + box.last[d]);
  }
  return (box.first == box.last ? ", in work-item (" : ", among the work-items (") + llvm::join(ids, ", ") + ")" + line;
}

}  // namespace weft
