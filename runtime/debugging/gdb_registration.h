// gdb's interface for generated code: a list of object files in memory, and a function that it has a breakpoint in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <llvm/ADT/StringMap.h>

namespace weft {

using SectionAddresses = llvm::StringMap<uint64_t>;

/// While one exists, a debugger knows the code, also one that attaches later or reads a core file.
class GdbRegistration {
 public:
  GdbRegistration(std::string_view object, const SectionAddresses& addresses, const std::string& sourceFolder);
  GdbRegistration(const GdbRegistration&) = delete;
  ~GdbRegistration();

  /// gdb prescribes the layout.
  struct Entry {
    Entry* next;
    Entry* previous;
    const char* object;
    uint64_t bytes;
  };

 private:
  std::string object_;
  Entry entry_{};
};

}  // namespace weft
