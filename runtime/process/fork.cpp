#include "runtime/process/fork.h"

#include <pthread.h>

#include <memory>
#include <vector>

namespace weft {
namespace {

uint32_t generation = 1;
constinit std::recursive_mutex creation;
constinit std::mutex registryMutex;

std::vector<ForkSafeMutex*>& registry() {
  static auto& mutexes = *new std::vector<ForkSafeMutex*>;
  return mutexes;
}

void lockAll() {
  registryMutex.lock();
  for (ForkSafeMutex* mutex : registry()) mutex->lock();
}

void unlockAll() {
  for (ForkSafeMutex* mutex : registry()) mutex->unlock();
  registryMutex.unlock();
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

ForkSafeMutex::ForkSafeMutex() {
  const std::lock_guard lock(registryMutex);
  registry().push_back(this);
}

}  // namespace weft
