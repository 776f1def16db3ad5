#include "runtime/process/fork.h"

#include <pthread.h>

#include <memory>
#include <utility>

namespace weft {
namespace {

uint32_t generation = 1;
constinit std::recursive_mutex creation;
constinit std::mutex listMutex;
ForkSafeMutex* newest = nullptr;

void lockAll() {
  listMutex.lock();
  for (ForkSafeMutex* mutex = newest; mutex; mutex = mutex->older()) mutex->lock();
}

void unlockAll() {
  for (ForkSafeMutex* mutex = newest; mutex; mutex = mutex->older()) mutex->unlock();
  listMutex.unlock();
}

void enterChild() {
  ++generation;
  std::construct_at(&creation);
  unlockAll();
}

[[gnu::constructor]] void watchForForks() { pthread_atfork(lockAll, unlockAll, enterChild); }

}  // namespace

uint32_t processGeneration() { return generation; }

std::recursive_mutex& perProcessCreation() { return creation; }

ForkSafeMutex::ForkSafeMutex() noexcept {
  const std::lock_guard lock(listMutex);
  older_ = std::exchange(newest, this);
}

}  // namespace weft
