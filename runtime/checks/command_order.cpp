#include "runtime/checks/command_order.h"

#include <bit>
#include <mutex>

#include <llvm/ADT/SetVector.h>

#include "runtime/process/fork.h"
#include "weft/cl_extensions.h"

namespace weft {
namespace {

constexpr size_t mostSearchedCommands = 4096;

ForkSafeMutex orderMutex;
uint64_t moments = 0;

}  // namespace

// A long chain would overflow the stack if each record destroyed the one before it.
CommandRecord::~CommandRecord() {
  while (!awaited_.empty()) {
    const std::shared_ptr<CommandRecord> last = std::move(awaited_.back());
    awaited_.pop_back();
    if (last.use_count() != 1) continue;
    llvm::append_range(awaited_, last->awaited_);
    last->awaited_.clear();
  }
}

void CommandRecord::noteSeen() {
  const std::lock_guard lock(orderMutex);
  const uint64_t moment = ++moments;
  for (CommandRecords open{shared_from_this()}; !open.empty();) {
    const std::shared_ptr<CommandRecord> record = std::move(open.back());
    open.pop_back();
    record->seenAt_ = std::min(record->seenAt_, moment);
    llvm::append_range(open, std::exchange(record->awaited_, {}));
  }
}

void CommandRecord::noteSet() {
  const std::lock_guard lock(orderMutex);
  issuedAt_ = ++moments;
}

bool CommandRecord::follows(const CommandRecord& earlier) const {
  const std::lock_guard lock(orderMutex);
  llvm::SmallSetVector<const CommandRecord*, 16> reached;
  reached.insert(this);
  for (size_t index = 0; index < reached.size(); ++index) {
    const CommandRecord& each = *reached[index];
    const bool isLater = earlier.issuedAt_ < each.issuedAt_;
    // One that has been seen no longer knows what it waited for, but that was seen no later.
    const bool mayHaveAwaited = each.seenAt_ != never && isLater && earlier.seenAt_ <= each.seenAt_;
    if (&each == &earlier || earlier.seenAt_ < each.issuedAt_ || mayHaveAwaited || each.followsUnknown_ ||
        (isLater && each.followsQueue_ && each.queue_ == earlier.queue_) || index == mostSearchedCommands)
      return true;
    for (const auto& awaited : each.awaited_) reached.insert(awaited.get());
  }
  return false;
}

std::shared_ptr<CommandRecord> CommandOrder::add(cl_command_type type, bool followsAll, CommandRecords awaited) {
  auto record = std::make_shared<CommandRecord>();
  const std::lock_guard lock(orderMutex);
  if (followsAll) llvm::append_range(awaited, std::exchange(latest_, {}));
  if (!followsAll && barrier_) awaited.push_back(barrier_);
  record->issuedAt_ = ++moments;
  record->queue_ = this;
  record->followsQueue_ = followsAll;
  record->followsUnknown_ = type == CL_COMMAND_SEMAPHORE_WAIT_KHR;
  record->awaited_ = std::move(awaited);
  if (type == CL_COMMAND_BARRIER) barrier_ = record;
  if (std::has_single_bit(latest_.size()))
    std::erase_if(latest_, [](const auto& each) { return each->seenAt_ != CommandRecord::never; });
  return latest_.emplace_back(std::move(record));
}

CommandRecords CommandOrder::latest() const {
  const std::lock_guard lock(orderMutex);
  return latest_;
}

}  // namespace weft
