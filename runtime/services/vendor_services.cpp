// kernels-builtin/vendors/ declares these functions for kernels.
#include <llvm/Support/FormatVariadic.h>

#include "runtime/code/kernel_call.h"
#include "runtime/process/thread_pointer.h"
#include "runtime/services/services.h"

namespace weft {
namespace {

/// As many as CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM has bits. A thread's number is the place that it points to.
char coreIds[64];
const ThreadPointer<char> ownCoreId;
std::atomic<size_t> threadsNumbered = 0;

/// The system may move a thread while it runs a work-group, so the id belongs to the thread and not to the CPU.
uint32_t hostCoreId(const Launch* launch) {
  if (!ownCoreId.get() && !ownCoreId.set(&coreIds[threadsNumbered++ % std::size(coreIds)])) return 0;
  return (ownCoreId.get() - coreIds) % Services::of(launch).execution.device.computeUnits();
}

/// `makeError` may read through a kernel's pointers.
void noteFailure(const Launch* launch, auto makeError) noexcept {
  Error error;
  try {
    error = makeError();
  } catch (...) {
    error = currentError();
  }
  Services& services = Services::of(launch);
  if (!services.hasFailed.test_and_set()) services.failure = std::move(error);
}

void hostTerminate(const Launch* launch, int isFailure) {
  if (isFailure)
    noteFailure(launch, [] {
      return Error{CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM, "a work-item called arm_terminate_kernel"};
    });
  leaveKernel();
}

void hostAssertFail(const Launch* launch, const char* condition, const char* file, int line, const char* function,
                    uint64_t globalX, uint64_t globalY, uint64_t globalZ, uint64_t localX, uint64_t localY,
                    uint64_t localZ) {
  const auto text = [](const char* given) { return given ? given : "?"; };
  noteFailure(launch, [&] {
    return Error{
        CL_OUT_OF_RESOURCES,
        llvm::formatv("{0}:{1}: {2}: assertion `{3}` failed at global id ({4}, {5}, {6}), local id ({7}, {8}, {9})",
                      text(file), line, text(function), text(condition), globalX, globalY, globalZ, localX, localY,
                      localZ)};
  });
  leaveKernel();
}

}  // namespace

std::vector<HostSymbol> vendorSymbols() {
  return {{"__weft_host_core_id", reinterpret_cast<const void*>(hostCoreId)},
          {"__weft_host_terminate", reinterpret_cast<const void*>(hostTerminate)},
          {"__weft_host_assert_fail", reinterpret_cast<const void*>(hostAssertFail)}};
}

}  // namespace weft
