// Finds writes to freed memory, also by LLVM's and TBB's libraries, which AddressSanitizer does not see into.
#pragma once

namespace weft::test {

/// Fills the block with a pattern and keeps it. Returns an older one to free instead, or null. Aborts if that one has
/// been written to.
void* exchangeInQuarantine(void* block);

/// Frees enough blocks to have all that are in quarantine checked.
void flushQuarantine();

}  // namespace weft::test
