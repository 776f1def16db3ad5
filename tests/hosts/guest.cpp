// The library through which the tests in other languages use OpenCL.
#include "tests/support/session.h"

/// Whether kernels that fault end with an error, on this thread and on others, and the context then computes.
extern "C" [[gnu::visibility("default")]] bool containsFaults() {
  const weft::test::Session session;
  const auto kernel = session.buildKernel("kernel void k(global int* a) { a[get_global_id(0)] = 1; }");
  for (const size_t items : {1, 1, 1 << 20}) {
    weft::test::setArguments(kernel, cl_mem{});
    if (clWaitForEvents(1, session.enqueue(kernel, {{items}}).address()) == CL_SUCCESS) return false;
    const auto data = session.makeBuffer<int>(items);
    session.run(kernel, {{items}}, data);
    if (session.read(data) != std::vector(items, 1)) return false;
  }
  return true;
}

[[gnu::visibility("default")]] bool containsFaultsForJava() asm("Java_UnderJava_containsFaults");
bool containsFaultsForJava() { return containsFaults(); }
