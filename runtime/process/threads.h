// The driver's threads. They block asynchronous signals, run on stacks that the driver maps, and never end: one
// whose job is done waits for another.
#pragma once

#include <functional>
#include <span>

#include <llvm/ADT/STLFunctionalExtras.h>

namespace weft {

/// Runs `job`, which may block but must not throw, on an idle thread or else on a new one. With `cpus`, it runs only on
/// those.
void runOnOwnThread(const char* name, std::function<void()> job, std::span<const unsigned> cpus = {});

inline void runInBackground(std::function<void()> job) { runOnOwnThread("weft-background", std::move(job)); }

bool isDriversThread();

/// Runs `job` on a background thread and waits for it. An Error of the job's is thrown again.
void awaitInBackground(llvm::function_ref<void()> job);

}  // namespace weft
