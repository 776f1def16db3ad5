#include "runtime/debugging/gdb_registration.h"

#include <llvm/Object/ELF.h>

#include "runtime/process/fork.h"
#include "weft/debug_info.h"

namespace weft {
namespace {

enum class Action : uint32_t { None, Register, Unregister };

struct List {
  uint32_t version = 1;
  Action action = Action::None;
  GdbRegistration::Entry* changed = nullptr;
  GdbRegistration::Entry* first = nullptr;
};

// gdb looks for these two names in each library. They are local symbols, so another JIT in the process has a list of
// its own. Exported, they would not do: gdb takes an executable's variable of the same name for a copy of the
// library's.
[[gnu::used]] List list asm("__jit_debug_descriptor");
[[gnu::used, gnu::noinline]] void tellDebugger() asm("__jit_debug_register_code");
void tellDebugger() { asm volatile("" ::: "memory"); }

ForkSafeMutex listMutex;

void announce(Action action, GdbRegistration::Entry& entry) {
  list.action = action;
  list.changed = &entry;
  tellDebugger();
}

/// gdb applies the relocations of DWARF and of the unwinding tables itself, once the sections have their addresses.
void setAddresses(std::string& object, const SectionAddresses& addresses) {
  using File = llvm::object::ELF64LEFile;
  const auto file = llvm::expectedToOptional(File::create(object));
  const auto sections = file ? llvm::expectedToOptional(file->sections()) : std::nullopt;
  for (const File::Elf_Shdr& section : sections.value_or(File::Elf_Shdr_Range()))
    if (const auto name = llvm::expectedToOptional(file->getSectionName(section));
        name && (section.sh_flags & llvm::ELF::SHF_ALLOC))
      const_cast<File::Elf_Shdr&>(section).sh_addr = addresses.lookup(*name);
}

void setSourceFolder(std::string& object, const std::string& folder) {
  const std::string placeholder = sourceFolderPlaceholder();
  const size_t start = object.rfind(placeholder);
  if (start != std::string::npos && folder.size() < placeholder.size())
    std::ranges::copy_n(folder.c_str(), std::ssize(folder) + 1, &object[start]);
}

}  // namespace

GdbRegistration::GdbRegistration(std::string_view object, const SectionAddresses& addresses,
                                 const std::string& sourceFolder)
    : object_(object) {
  setAddresses(object_, addresses);
  setSourceFolder(object_, sourceFolder);
  const std::lock_guard lock(listMutex);
  entry_ = {list.first, nullptr, object_.data(), object_.size()};
  if (list.first) list.first->previous = &entry_;
  list.first = &entry_;
  announce(Action::Register, entry_);
}

GdbRegistration::~GdbRegistration() {
  const std::lock_guard lock(listMutex);
  (entry_.previous ? entry_.previous->next : list.first) = entry_.next;
  if (entry_.next) entry_.next->previous = entry_.previous;
  announce(Action::Unregister, entry_);
}

}  // namespace weft
