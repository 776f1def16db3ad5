#pragma once

#include <memory>
#include <vector>

#include <llvm/ADT/simple_ilist.h>

#include "runtime/commands/callbacks.h"
#include "runtime/commands/command.h"
#include "runtime/process/fork.h"

namespace weft {

class Scheduler;

/// That a node waits for another. It belongs to the one that waits, so that linking them cannot run out of memory.
struct Edge : llvm::ilist_node<Edge> {
  Node* waiter = nullptr;
  Node* awaited = nullptr;  ///< Null once that has ended.
  bool passesFailure = false;
};

/// An event that has not ended. The base links it into a scheduler's list while it is ready.
struct Node : llvm::ilist_node<Node> {
  explicit Node(Event& event) : event(event) {}

  /// Whether `other` has to end before this can. It may miss some that do.
  bool awaits(const Node& other) const {
    return &other == this ||
           (followsAll && other.event.queue() == event.queue() && other.event.number() < event.number());
  }
  /// Whether it came through a fork, without the threads that were to run it.
  bool isInherited() const { return generation != processGeneration(); }

  Event& event;
  Ref<Event> keepsAlive;             ///< Null for a gate that nothing waits for, which owns its node instead.
  std::unique_ptr<Command> command;  ///< Null if there is nothing, or nothing more, to run.
  Scheduler* scheduler = nullptr;
  EventCallbacks whenRunning;
  EventCallbacks whenEnded;

  llvm::simple_ilist<Edge> waiters;
  Parts partsOfWaiters = 0;
  Edge orderEdge;  ///< To the command before it, and once it has run to the gate that it named.
  std::vector<Edge> otherEdges;
  size_t blockers = 0;
  cl_int failure = CL_SUCCESS;  ///< The error that it is to end with.
  bool isReady = false;

  // Its place among its queue's commands that have not ended.
  Node* older = nullptr;
  Node* newer = nullptr;
  uint32_t generation = processGeneration();
  bool followsAll = false;
};

}  // namespace weft
