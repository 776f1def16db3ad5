// Builds linked lists in unified shared virtual memory, and lets a kernel follow the host's own pointers.
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>
#include <cstdio>

#include "weft/cl_extensions.h"

namespace {

constexpr size_t lists = 256;
constexpr int length = 100;

struct Node {
  const Node* next;
  cl_long value;
};

constexpr const char* source = R"(
typedef struct Node {
  global const struct Node* next;
  long value;
} Node;

kernel void add_up(global Node* heads) {
  global Node* head = &heads[get_global_id(0)];
  for (global const Node* node = head->next; node; node = node->next) head->value += node->value;
})";

void check(cl_int code) {
  if (code != CL_SUCCESS) throw cl::Error(code, "a unified SVM function");
}

template <class Function>
Function* lookUp(const char* name) {
  void* address = clGetExtensionFunctionAddressForPlatform(cl::Platform::getDefault()(), name);
  if (!address) throw cl::Error(CL_INVALID_OPERATION, name);
  return reinterpret_cast<Function*>(address);
}

#define LOOK_UP(name) lookUp<name##_t>(#name)

/// Asks for memory by what it must be able to do, and leaves the type to the driver.
Node* allocateNodes(cl_context context, size_t count) {
  constexpr cl_svm_capabilities_khr required =
      CL_SVM_CAPABILITY_SINGLE_ADDRESS_SPACE_KHR | CL_SVM_CAPABILITY_DEVICE_UNASSOCIATED_KHR |
      CL_SVM_CAPABILITY_HOST_READ_KHR | CL_SVM_CAPABILITY_HOST_WRITE_KHR | CL_SVM_CAPABILITY_DEVICE_READ_KHR |
      CL_SVM_CAPABILITY_DEVICE_WRITE_KHR | CL_SVM_CAPABILITY_INDIRECT_ACCESS_KHR;
  const size_t bytes = count * sizeof(Node);
  cl_uint type = 0;
  check(LOOK_UP(clGetSVMSuggestedTypeIndexKHR)(context, required, 0, nullptr, bytes, &type));
  cl_int code = CL_SUCCESS;
  void* memory = LOOK_UP(clSVMAllocWithPropertiesKHR)(context, nullptr, type, bytes, &code);
  check(code);
  return static_cast<Node*>(memory);
}

bool addUpLists() {
  cl_context context = cl::Context::getDefault()();
  Node* const heads = allocateNodes(context, lists);
  Node* const nodes = allocateNodes(context, lists * length);
  std::fill_n(heads, lists, Node{});
  for (size_t index = 0; index < lists * length; index++) {
    Node& head = heads[index % lists];
    nodes[index] = {head.next, static_cast<cl_long>(index / lists + 1)};
    head.next = &nodes[index];
  }

  // Only the heads are an argument. The kernel reaches the other allocation through them.
  const cl::Kernel kernel(cl::Program(source, /*build=*/true), "add_up");
  const cl_bool indirect = CL_TRUE;
  check(clSetKernelArgSVMPointer(kernel(), 0, heads));
  check(clSetKernelExecInfo(kernel(), CL_KERNEL_EXEC_INFO_SVM_INDIRECT_ACCESS_KHR, sizeof indirect, &indirect));
  cl::CommandQueue::getDefault().enqueueNDRangeKernel(kernel, cl::NullRange, lists);
  cl::finish();

  const bool right =
      std::all_of(heads, heads + lists, [](const Node& head) { return head.value == length * (length + 1) / 2; });
  std::printf("The sums of %zu lists are %s\n", lists, right ? "right" : "WRONG");
  for (Node* allocation : {heads, nodes}) check(LOOK_UP(clSVMFreeWithPropertiesKHR)(context, nullptr, 0, allocation));
  return right;
}

}  // namespace

int main() {
  try {
    return addUpLists() ? 0 : 1;
  } catch (const cl::Error& error) {
    std::fprintf(stderr, "%s gave error %d\n", error.what(), error.err());
    return 1;
  }
}
