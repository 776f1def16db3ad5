// Builds the table of sites, from which the runtime words its findings.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instruction.h>

#include "weft/check_table.h"
#include "weft/source_text.h"

namespace weft::compiler::checks {

class Sites {
 public:
  explicit Sites(CheckTable& table) : table_(table) { table.sites.emplace_back(); }

  /// Gives the site the lines of `place`, and returns its number.
  uint32_t add(const llvm::Instruction& place, CheckSite site);

 private:
  uint32_t frameOf(const llvm::DILocation& location);

  CheckTable& table_;
  llvm::DenseMap<std::tuple<const llvm::DIScope*, unsigned, unsigned>, uint32_t> frames_;
  llvm::DenseMap<const llvm::DIFile*, SourceText> sources_;
};

}  // namespace weft::compiler::checks
