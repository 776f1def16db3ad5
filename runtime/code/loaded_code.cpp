// Objects refer to nothing but a fixed table, so ORC's linker, JITLink, is used without a session. That leaves no
// state that threads share, and no lock that a forked child could find held.
#include "runtime/code/loaded_code.h"

#include <llvm/ExecutionEngine/JITLink/ELF_aarch64.h>
#include <llvm/ExecutionEngine/JITLink/ELF_x86_64.h>
#include <llvm/ExecutionEngine/JITLink/JITLink.h>

#include "runtime/code/code_pages.h"
#include "runtime/debugging/gdb_registration.h"
#include "runtime/debugging/saved_sources.h"

namespace weft {

namespace jitlink = llvm::jitlink;

// JITLink's general functions would bring the linkers of all formats and processors into the driver.
#if defined(__x86_64__)
constexpr auto readObject = jitlink::createLinkGraphFromELFObject_x86_64;
constexpr auto linkObject = jitlink::link_ELF_x86_64;
#elif defined(__aarch64__)
constexpr auto readObject = jitlink::createLinkGraphFromELFObject_aarch64;
constexpr auto linkObject = jitlink::link_ELF_aarch64;
#endif

/// Every step answers at once, so linking is over when linkObject returns.
class LoadedCode::Linker final : public jitlink::JITLinkContext {
 public:
  Linker(LoadedCode& code, FindSymbol findSymbol, SectionAddresses& addresses, std::string& failure)
      : JITLinkContext(nullptr), code_(code), findSymbol_(findSymbol), addresses_(addresses), failure_(failure) {}

  jitlink::JITLinkMemoryManager& getMemoryManager() override { return *code_.pages_; }

  void lookup(const LookupMap& symbols, std::unique_ptr<jitlink::JITLinkAsyncLookupContinuation> next) override {
    jitlink::AsyncLookupResult addresses;
    for (const auto& [name, flags] : symbols) {
      const void* address = findSymbol_(*name);
      if (!address) return next->run(llvm::createStringError("the driver has no function named " + *name));
      addresses[name] = {llvm::orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
    }
    next->run(std::move(addresses));
  }

  llvm::Error notifyResolved(jitlink::LinkGraph& graph) override {
    const jitlink::Symbol* entry = graph.findDefinedSymbolByName(graph.intern(kernelEntrySymbol));
    if (!entry) return llvm::createStringError("the object has no entry point");
    code_.entry_ = entry->getAddress().toPtr<KernelEntry>();
    const jitlink::SectionRange text(entry->getSection());
    code_.text_ = {text.getStart().toPtr<const std::byte*>(), text.getSize()};
    if (code_.debug_.isForDebugger)
      for (const jitlink::Section& section : graph.sections())
        addresses_[section.getName()] = jitlink::SectionRange(section).getStart().getValue();
    return llvm::Error::success();
  }

  void notifyFinalized(jitlink::JITLinkMemoryManager::FinalizedAlloc) override {}

  void notifyFailed(llvm::Error error) override { failure_ = llvm::toString(std::move(error)); }

 private:
  LoadedCode& code_;
  FindSymbol findSymbol_;
  SectionAddresses& addresses_;
  std::string& failure_;
};

LoadedCode::LoadedCode(std::string_view object, FindSymbol findSymbol, DebugInfo debug)
    : pages_(std::make_unique<CodePages>()), debug_(std::move(debug)) {
  // The linker still holds names when it destroys the graph, so the graph must not be their pool's last owner.
  const auto names = std::make_shared<llvm::orc::SymbolStringPool>();
  auto graph = readObject(llvm::MemoryBufferRef(object, "kernel"), names);
  if (!graph) throw std::runtime_error(llvm::toString(graph.takeError()));
  SectionAddresses addresses;
  std::string failure;
  linkObject(std::move(*graph), std::make_unique<Linker>(*this, findSymbol, addresses, failure));
  if (!failure.empty()) throw std::runtime_error(failure);
  if (debug_.isForDebugger)
    registration_ = std::make_unique<GdbRegistration>(object, addresses, saveSources(debug_.files));
}

LoadedCode::~LoadedCode() = default;

}  // namespace weft
