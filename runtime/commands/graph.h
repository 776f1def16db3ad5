// The one graph of all commands and events that have not ended.
//
// Its locks are held only to link and unlink nodes: never while a command, a callback or a destructor runs. A node that
// ends only makes its waiters ready, so a long chain needs no recursion.
#pragma once

#include "runtime/commands/graph_lock.h"
#include "runtime/commands/node.h"

namespace weft {

class Graph {
 public:
  /// Puts a command at the end of its event's queue.
  static void add(Event& event, std::unique_ptr<Command> command, WaitList waits);
  static bool settle(Event& gate, cl_int status);
  static void addCallback(EventCallback callback);
  /// Dooms the queue's commands that are not running, and cuts them loose from gates. `gates` takes over the
  /// references that the graph held for them.
  static void abandon(Queue& queue, std::vector<Ref<Event>>& gates);

  /// Gives a command that has not started the status CL_CANCELLED_IMG, and so all that have it in their wait lists.
  /// They keep their places in the order, but no longer wait for gates. `gates` is as above.
  static void cancel(Event& event, std::vector<Ref<Event>>& gates);
  /// Fails what a forked child has inherited of the queue's commands. Its part is locked.
  static void failInherited(Queue* queue);

  /// Those that the application has to set before the event can end.
  static std::vector<Ref<Event>> userEventsBefore(const Event& event);

  /// Runs on this thread whatever is ready of the commands that `event` waits for.
  static void help(Event& event);
  /// For a runner: runs the first of the scheduler's ready commands in that part, if there still is one.
  static void runOne(Scheduler& scheduler, unsigned part);

 private:
  static void linkIntoQueue(Node& node, WaitList waits);
  static void unlinkFromQueue(Node& node);
  static void waitFor(Node& node, Edge& edge, Event& event, bool passesFailure);
  static void cutFromGates(Node& node, std::vector<Ref<Event>>& gates);
  static void passOnFailure(const Event& ended, Node& waiter);
  static void releaseWaiters(Node& node, const Scheduler* served);
  static void end(Node& node, cl_int status, const Scheduler* served);
  static cl_int execute(Node& node, Execution& execution);
  static std::unique_ptr<Node> conclude(Node& node, const Execution& execution, cl_int status);
  static Parts run(GraphLock& held, Node& node);
};

}  // namespace weft
