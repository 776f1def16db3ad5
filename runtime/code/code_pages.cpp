#include "runtime/code/code_pages.h"

#include <unistd.h>

#include <llvm/ExecutionEngine/JITLink/JITLink.h>

namespace weft {

using llvm::sys::Memory;

/// The segments while the linker fills them, with the rights that each is to get.
class CodePages::Writable final : public InFlightAlloc {
 public:
  void abandon(OnAbandonedFunction next) override { next(llvm::Error::success()); }

  void finalize(OnFinalizedFunction next) override {
    for (const auto& [pages, rights] : segments)
      if (const std::error_code error = Memory::protectMappedMemory(pages, rights))
        return next(llvm::errorCodeToError(error));
    next(FinalizedAlloc());
  }

  std::vector<std::pair<llvm::sys::MemoryBlock, Memory::ProtectionFlags>> segments;
};

void CodePages::allocate(const llvm::jitlink::JITLinkDylib*, llvm::jitlink::LinkGraph& graph,
                         OnAllocatedFunction next) {
  const uint64_t pageBytes = getpagesize();
  llvm::jitlink::BasicLayout layout(graph);
  auto sizes = layout.getContiguousPageBasedLayoutSizes(pageBytes);
  if (!sizes) return next(sizes.takeError());
  std::error_code error;
  pages_ = llvm::sys::OwningMemoryBlock(
      Memory::allocateMappedMemory(sizes->total(), nullptr, Memory::MF_READ | Memory::MF_WRITE, error));
  if (error) return next(llvm::errorCodeToError(error));

  auto writable = std::make_unique<Writable>();
  auto* start = static_cast<char*>(pages_.base());
  for (auto& [group, segment] : layout.segments()) {
    const size_t bytes = llvm::alignTo(segment.ContentSize + segment.ZeroFillSize, pageBytes);
    segment.WorkingMem = start;
    segment.Addr = llvm::orc::ExecutorAddr::fromPtr(start);
    writable->segments.emplace_back(llvm::sys::MemoryBlock(start, bytes),
                                    toSysMemoryProtectionFlags(group.getMemProt()));
    start += bytes;
  }
  if (llvm::Error failure = layout.apply()) return next(std::move(failure));
  next(std::move(writable));
}

}  // namespace weft
