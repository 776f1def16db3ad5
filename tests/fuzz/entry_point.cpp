#include "tests/fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  weft::test::fuzz({bytes, size});
  return 0;
}
