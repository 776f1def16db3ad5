#include "src/kernel/launch.h"

#include <algorithm>

#include "runtime/launch/group_size.h"
#include "runtime/launch/kernel_launch.h"
#include "runtime/program/kernel.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"

namespace weft {
namespace {

void enqueue(cl_command_type type, cl_command_queue queueHandle, cl_kernel kernelHandle, cl_uint dimensions,
             const size_t* offset, const size_t* global, const size_t* local, cl_uint waitCount, const cl_event* waits,
             cl_event* event) {
  Queue& queue = checkedHostQueue(queueHandle);
  const auto& kernel = checked<Kernel>(kernelHandle);
  KernelCode& code = kernel.codeFor(queue);
  const Range range = checkedRange(code.manifest(), readRange(dimensions, offset, global, local));
  const WaitList waitList = checkedWaitList(queue, waitCount, waits);
  if (queue.context().wantsAdvice) callHooks(hooks().newLaunch, queue, code.manifest(), range);
  queue.submit(type, KernelLaunch(code, kernel.arguments(), range, queue.workers()), waitList, event);
}

}  // namespace
}  // namespace weft

using namespace weft;

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waitCount, const cl_event* waits,
                              cl_event* event) {
  return guarded([&] {
    enqueue(CL_COMMAND_NDRANGE_KERNEL, queue, kernel, dimensions, offset, global, local, waitCount, waits, event);
  });
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint waitCount, const cl_event* waits,
                     cl_event* event) {
  constexpr size_t one = 1;
  return guarded([&] { enqueue(CL_COMMAND_TASK, queue, kernel, 1, nullptr, &one, &one, waitCount, waits, event); });
}

cl_int clGetKernelSuggestedLocalWorkSize(cl_command_queue queueHandle, cl_kernel kernelHandle, cl_uint dimensions,
                                         const size_t* offset, const size_t* global, size_t* local) {
  return guarded([&] {
    const Queue& queue = checkedHostQueue(queueHandle);
    const auto& kernel = checked<Kernel>(kernelHandle);
    const Range range = checkedRange(kernel.codeFor(queue).manifest(), readRange(dimensions, offset, global, nullptr));
    require(volume(range.global) != 0, CL_INVALID_GLOBAL_WORK_SIZE, "the range is empty");
    require(kernel.arguments().allSet(), CL_INVALID_KERNEL_ARGS, "an argument of the kernel is not set");
    require(local != nullptr, CL_INVALID_VALUE, "suggested_local_work_size is null");
    const Size3 size =
        range.hasLocalSize() ? range.local : chooseLocalSize(range.global, queue.workers().computeUnits());
    std::copy_n(size.begin(), dimensions, local);
  });
}

cl_int clGetKernelSuggestedLocalWorkSizeKHR(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                            const size_t* offset, const size_t* global, size_t* local) {
  return clGetKernelSuggestedLocalWorkSize(queue, kernel, dimensions, offset, global, local);
}
