#include "runtime/commands/shared_payload.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <algorithm>
#include <climits>

#include "runtime/process/fork.h"
#include "runtime/process/threads.h"

namespace weft {

/// A new file's zeros are the state of a new semaphore. Another layout needs another tag.
struct SharedPayload::State {
  static constexpr uint64_t expectedTag = 0x316d'6573'7466'6557;  // "Weftsem1"
  /// So many signals may overtake one that was enqueued before them.
  static constexpr uint32_t slots = 1 << 14;

  uint64_t tag;
  std::atomic<uint32_t> changes;  ///< The futex that watchers sleep on.
  std::atomic<int> level;
  std::atomic<uint32_t> drawn[2];
  /// Twice the count of tickets up to the slot's newest signal that has ended, plus 1 if that never ran.
  std::atomic<uint32_t> ended[slots];
};

std::shared_ptr<SharedPayload> SharedPayload::create() {
  Descriptor file(memfd_create("weft-semaphore", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  require(file && ftruncate(file.get(), sizeof(State)) == 0 &&
              fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0,
          CL_OUT_OF_RESOURCES, "the system refuses a file for the semaphore");
  std::shared_ptr<SharedPayload> payload(new SharedPayload(file.get()));
  payload->file_ = std::move(file);
  payload->state().tag = State::expectedTag;
  return payload;
}

std::shared_ptr<SharedPayload> SharedPayload::import(int descriptor) {
  std::shared_ptr<SharedPayload> payload(new SharedPayload(descriptor));
  require(payload->mapping_.size() == sizeof(State) && payload->state().tag == State::expectedTag, CL_INVALID_PROPERTY,
          "the descriptor is not that of one of Weft's semaphores");
  return payload;
}

Descriptor SharedPayload::exportFile() const {
  Descriptor copy(fcntl(file_.get(), F_DUPFD_CLOEXEC, 0));
  require(static_cast<bool>(copy), CL_OUT_OF_RESOURCES, "the process has too many open files");
  return copy;
}

SharedPayload::State& SharedPayload::state() const { return *reinterpret_cast<State*>(mapping_.data()); }

const std::atomic<int>& SharedPayload::level() const { return state().level; }

uint32_t SharedPayload::draw(Side side) { return state().drawn[side == Side::Wait]++; }

std::optional<cl_int> SharedPayload::outcome(uint32_t ticket) const {
  const auto lead = static_cast<int32_t>(state().ended[ticket % State::slots] - 2 * (ticket + 1));
  if (lead < 0) return std::nullopt;
  return lead == 1 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_COMPLETE;
}

void SharedPayload::post(uint32_t ticket, bool ran) {
  if (outcome(ticket)) return;
  state().ended[ticket % State::slots] = 2 * (ticket + 1) + !ran;
  announce();
}

void SharedPayload::announce() {
  ++state().changes;
  syscall(SYS_futex, &state().changes, FUTEX_WAKE, INT_MAX);
}

void SharedPayload::run(Side side, uint32_t ticket) {
  state().level += side == Side::Signal ? 1 : -1;
  if (side == Side::Signal) post(ticket, /*ran=*/true);
}

void SharedPayload::retire(Side side, uint32_t ticket, bool wasEnqueued) noexcept {
  if (side == Side::Wait) {
    const std::lock_guard lock(mutex_);
    if (gates_.erase(ticket) != 0) announce();
  }
  // A ticket can be given back only while it is the newest.
  uint32_t next = ticket + 1;
  if (!wasEnqueued && state().drawn[side == Side::Wait].compare_exchange_strong(next, ticket)) return;
  if (side == Side::Signal) post(ticket, /*ran=*/false);
}

Ref<Event> SharedPayload::gateFor(uint32_t ticket) {
  Ref<Event> gate = Event::gate();
  std::unique_lock lock(mutex_);
  if (const std::optional<cl_int> status = outcome(ticket)) {
    lock.unlock();
    gate->settle(*status);
    return gate;
  }
  if (watchedIn_ != processGeneration()) runInBackground([self = shared_from_this()] { self->watch(); });
  watchedIn_ = processGeneration();
  return gates_[ticket] = gate;
}

void SharedPayload::watch() {
  for (;;) {
    const uint32_t seen = state().changes;
    std::unique_lock lock(mutex_);
    if (gates_.empty()) return watchedIn_.reset();
    const auto due = std::ranges::find_if(gates_, [&](const auto& each) { return outcome(each.first).has_value(); });
    const auto taken = due == gates_.end() ? decltype(gates_)::node_type() : gates_.extract(due);
    lock.unlock();
    if (taken)
      taken.mapped()->settle(*outcome(taken.key()));
    else
      syscall(SYS_futex, &state().changes, FUTEX_WAIT, seen, nullptr);
  }
}

}  // namespace weft
