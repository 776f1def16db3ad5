#pragma once

#include "tests/runtime/runtime_test.h"

namespace weft::test {

class ContextTest : public RuntimeTest {
 protected:
  /// Replaces the fixture's context and queue.
  void useContextWith(cl_context_properties name, cl_context_properties value,
                      void (*notify)(const char*, const void*, size_t, void*) = nullptr, void* data = nullptr) {
    const cl_context_properties properties[] = {name, value, 0};
    context = Context(create(clCreateContext, properties, 1, &device, notify, data));
    queue = makeQueue();
  }
};

}  // namespace weft::test
