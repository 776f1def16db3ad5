// The cost model's estimates by source line, for a report.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "compiler/ir/source_place.h"

namespace weft::compiler {

class LineCosts {
 public:
  /// Instructions come in their order. One without a line counts with the one before it.
  void add(const llvm::Instruction& instruction, double cost);
  /// Adds the lines of `part`, scaled so that they come to `total`.
  void add(const LineCosts& part, double total);

  /// Lists the costliest lines with their shares.
  void print(llvm::raw_ostream& report) const;

 private:
  struct Line {
    SourcePlace place;
    double cost = 0;
  };

  void add(const SourcePlace& place, double cost);
  double sum() const;

  llvm::MapVector<std::pair<const llvm::DIFile*, unsigned>, Line> lines_;
  std::optional<SourcePlace> latest_;
};

}  // namespace weft::compiler
