#include "runtime/kernel_checks/checked_launch.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/MathExtras.h>

#include "runtime/commands/queue.h"
#include "runtime/kernel_checks/checked_thread.h"
#include "runtime/kernel_checks/wording.h"

namespace weft {

CheckedLaunch::CheckedLaunch(const Execution& execution, const KernelManifest& kernel,
                             const ArgumentSnapshot& arguments, const Range& range, const CheckTable& table)
    : kernel(kernel),
      range(range),
      table(table),
      checks(execution.queue.context().codeMode().checks),
      zeroesLocalMemory(execution.queue.context().zeroesLocalMemory()),
      layout(volume(groupCounts()), volume(range.local)),
      objects(execution, kernel, arguments, table) {}

CheckedLaunch::~CheckedLaunch() {
  try {
    reportAll();
  } catch (...) {
    logError("a finding is lost", currentError());
  }
}

Size3 CheckedLaunch::groupCounts() const {
  Size3 counts;
  std::ranges::transform(range.global, range.local, counts.begin(),
                         [](size_t all, size_t each) { return llvm::divideCeil(all, each); });
  return counts;
}

void CheckedLaunch::run(KernelCall call, uint64_t firstGroup, uint64_t endGroup) {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) {
    threads_.push_back(std::make_unique<CheckedThread>(*this));
    idle_.reserve(threads_.size());
    idle_.push_back(threads_.back().get());
  }
  CheckedThread* thread = idle_.back();
  idle_.pop_back();
  lock.unlock();
  const llvm::scope_exit giveBack([&] {
    lock.lock();
    idle_.push_back(thread);
  });

  Launch launch = *call.launch;
  launch.checks = static_cast<CheckState*>(thread);
  call.launch = &launch;
  call.wrapper = CheckedThread::runGroups;
  thread->entry = call.code.entry();
  call.run(firstGroup, endGroup);
}

// The first work-item's hit is the one that is shown, whichever thread ran it.
void CheckedLaunch::reportAll() {
  std::vector<std::pair<const Hit*, const CheckedThread*>> hits;
  for (const auto& thread : threads_) {
    for (const auto& [key, hit] : thread->hits()) hits.emplace_back(&hit, thread.get());
    thread->addExtents();
  }
  std::ranges::sort(hits, {},
                    [](const auto& each) { return std::tuple(each.first->group, each.first->item, each.first->key); });

  std::vector<Finding> findings;
  std::map<std::string, size_t> positions;
  for (const auto& [hit, thread] : hits) {
    Finding finding = word(*hit, *this, thread->objectAt(hit->key.object));
    const auto [position, isNew] = positions.try_emplace(finding.key(), findings.size());
    if (isNew)
      findings.push_back(std::move(finding));
    else
      findings[position->second].count += finding.count;
  }
  std::ranges::sort(findings, {},
                    [](const Finding& each) { return std::tuple(each.kind, each.party.line(), each.message); });
  for (const Finding& finding : findings) report(finding);
  objects.checkUses();
}

}  // namespace weft
