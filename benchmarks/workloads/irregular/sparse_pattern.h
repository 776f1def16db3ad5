// The structure of a sparse matrix or of a graph, in compressed sparse row form.
#pragma once

#include <algorithm>
#include <vector>

#include "benchmarks/harness/random.h"

namespace bench {

struct SparsePattern {
  std::vector<int> rowStarts;  // One for each row, and the total at the end.
  std::vector<int> columns;
};

/// Rows hold 2 to 64 entries, 10 on average. Seven entries in eight lie near the diagonal.
inline SparsePattern makeSparsePattern(Random& random, int order) {
  constexpr int bandwidth = 500;
  SparsePattern pattern{.rowStarts = {0}, .columns = {}};
  for (int row = 0; row < order; ++row) {
    const bool isLong = random.integer(0, 15) == 0;
    for (int left = isLong ? random.integer(16, 64) : random.integer(2, 14); left > 0; --left) {
      const int reach = random.integer(0, 7) == 0 ? order : bandwidth;
      pattern.columns.push_back(random.integer(std::max(0, row - reach), std::min(order - 1, row + reach)));
    }
    pattern.rowStarts.push_back(pattern.columns.size());
  }
  return pattern;
}

}  // namespace bench
