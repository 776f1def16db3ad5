#include "runtime/commands/graph.h"

#include <unordered_set>

#include "runtime/commands/callback_threads.h"
#include "runtime/commands/command_trace.h"
#include "runtime/commands/queue.h"
#include "runtime/commands/scheduler.h"
#include "weft/cl_vendor_extensions.h"

namespace weft {
namespace {

const Ref<Event>& gateOf(const Execution& execution) {
  return execution.retryAfter ? execution.retryAfter : execution.finishAfter;
}

void post(EventCallbacks& callbacks) {
  if (!callbacks.empty()) CallbackThreads::instance().post(callbacks);
}

}  // namespace

void Graph::add(Event& event, std::unique_ptr<Command> command, WaitList waits) {
  auto created = std::make_unique<Node>(event);
  created->command = std::move(command);
  created->scheduler = &event.queue()->scheduler();
  created->followsAll = event.queue()->followsAll(event.type(), waits);
  if (event.trace) event.trace->enqueued = TracePoint::here();
  created->scheduler->ensureRunner();

  Parts parts = event.parts();
  for (const cl_event wait : waits) parts |= static_cast<Event*>(wait)->parts();
  const GraphLock held(parts);
  failInherited(event.queue());
  linkIntoQueue(*created, waits);
  Node& node = *created.release();
  node.keepsAlive = event;
  event.node_ = &node;
  if (node.blockers != 0) return;
  node.scheduler->push(node);
  node.scheduler->attendSoon(event.parts());
}

/// A forked child would wait for ever for what its parent had not ended. Those commands fail, and their callbacks and
/// nodes are left alone. Every new command comes here first, so a queue never holds both kinds.
void Graph::failInherited(Queue* queue) {
  Node* const newest = queue ? queue->newest_.load(std::memory_order_relaxed) : nullptr;
  if (!newest || !newest->isInherited()) return;
  for (Node* node = newest; node; node = node->older) {
    node->event.node_ = nullptr;
    node->event.end(CL_OUT_OF_RESOURCES);
  }
  queue->newest_ = queue->barrier_ = nullptr;
}

/// Changes nothing if it throws.
void Graph::linkIntoQueue(Node& node, WaitList waits) {
  Queue& queue = *node.event.queue();
  Node* const newest = queue.newest_;
  // The commands before the newest that it does not itself wait for, as on an out-of-order queue.
  const auto forEachUnordered = [&](auto visit) {
    if (!node.followsAll) return;
    for (Node* each = newest; each && !each->followsAll && each->older; each = each->older) visit(*each->older);
  };
  size_t edgeCount = waits.size();
  forEachUnordered([&](Node&) { ++edgeCount; });
  node.otherEdges.resize(edgeCount);

  auto edge = node.otherEdges.begin();
  for (const cl_event wait : waits) waitFor(node, *edge++, static_cast<Event&>(*wait), true);
  forEachUnordered([&](Node& earlier) { waitFor(node, *edge++, earlier.event, false); });
  if (Node* previous = node.followsAll ? newest : queue.barrier_.load())
    waitFor(node, node.orderEdge, previous->event, false);

  node.older = newest;
  if (newest) newest->newer = &node;
  queue.newest_.store(&node, std::memory_order_release);
  if (node.event.type() == CL_COMMAND_BARRIER) queue.barrier_.store(&node, std::memory_order_release);
}

void Graph::unlinkFromQueue(Node& node) {
  Queue& queue = *node.event.queue();
  if (node.older) node.older->newer = node.newer;
  if (node.newer)
    node.newer->older = node.older;
  else
    queue.newest_.store(node.older, std::memory_order_release);
  if (queue.barrier_ == &node) queue.barrier_.store(nullptr, std::memory_order_release);
}

void Graph::waitFor(Node& node, Edge& edge, Event& event, bool passesFailure) {
  failInherited(event.queue());
  if (node.event.trace) traceWait(node.event, event);
  if (event.node_) {
    if (!event.node_->keepsAlive) event.node_->keepsAlive = event;
    edge.waiter = &node;
    edge.awaited = event.node_;
    edge.passesFailure = passesFailure;
    event.node_->waiters.push_back(edge);
    event.node_->partsOfWaiters |= node.event.parts();
    ++node.blockers;
  } else if (passesFailure) {
    passOnFailure(event, node);
  }
}

/// `ended` is in the waiter's wait list. Even if it succeeded, it may have worked on what an earlier failure left.
void Graph::passOnFailure(const Event& ended, Node& waiter) {
  Queue& queue = *waiter.event.queue();
  const bool isCancelled = ended.status() == CL_CANCELLED_IMG || waiter.failure == CL_CANCELLED_IMG;
  if (ended.status() < 0 && waiter.event.type() != Queue::standIn)
    waiter.failure = isCancelled ? CL_CANCELLED_IMG : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  else if (ended.queue() && ended.queue() != &queue)
    queue.unseenFailures_.inherit(waiter.event.number(), ended.queue()->unseenFailures_, ended.span_);
}

/// The calling thread goes on to serve `served`, so that one needs no other thread yet.
void Graph::releaseWaiters(Node& node, const Scheduler* served) {
  for (Edge& edge : node.waiters) {
    edge.awaited = nullptr;
    Node& waiter = *edge.waiter;
    if (edge.passesFailure) passOnFailure(node.event, waiter);
    if (--waiter.blockers != 0 || waiter.isInherited()) continue;
    waiter.scheduler->push(waiter);
    if (waiter.scheduler != served) waiter.scheduler->attendNow(waiter.event.parts());
  }
}

void Graph::end(Node& node, cl_int status, const Scheduler* served) {
  node.event.node_ = nullptr;
  node.event.end(status);
  if (node.event.queue()) unlinkFromQueue(node);
  releaseWaiters(node, served);
}

bool Graph::settle(Event& gate, cl_int status) {
  const Ref<Event> alive(gate);  // Whoever wakes may release it.
  const TracePoint here = gate.trace ? TracePoint::here() : TracePoint();
  GraphLock held(gate.parts());
  held.widen([&] { return gate.node_ ? gate.node_->partsOfWaiters : 0; });
  const std::unique_ptr<Node> node(gate.node_);
  if (!node) return false;
  if (gate.trace && gate.trace->ended.thread == 0) gate.trace->ended = here;
  end(*node, status, nullptr);
  held.unlock();
  callAll(node->whenRunning);
  callAll(node->whenEnded);
  return true;
}

void Graph::cutFromGates(Node& node, std::vector<Ref<Event>>& gates) {
  const auto cutIfToGate = [&](Edge& edge) {
    if (!edge.awaited || edge.awaited->event.queue()) return;
    Node& gate = *std::exchange(edge.awaited, nullptr);
    gate.waiters.remove(edge);
    if (--edge.waiter->blockers == 0) edge.waiter->scheduler->push(*edge.waiter);
    if (gate.waiters.empty()) gates.push_back(std::move(gate.keepsAlive));
  };
  cutIfToGate(node.orderEdge);
  for (Edge& edge : node.otherEdges) cutIfToGate(edge);
  node.scheduler->attendNow(node.event.parts());
}

void Graph::abandon(Queue& queue, std::vector<Ref<Event>>& gates) {
  const GraphLock held(allParts);
  failInherited(&queue);
  for (Node* node = queue.newest_; node; node = node->older) {
    if (node->blockers != 0 || node->isReady) node->failure = CL_CONTEXT_TERMINATED_KHR;
    cutFromGates(*node, gates);
  }
}

void Graph::cancel(Event& event, std::vector<Ref<Event>>& gates) {
  const GraphLock held(allParts);
  failInherited(event.queue());
  for (std::vector pending{&event}; !pending.empty();) {
    Event& next = *pending.back();
    pending.pop_back();
    Node* const node = next.node_;
    const bool isCommand = next.queue() && next.type() != Queue::standIn;
    if (!isCommand || !node || next.status() != CL_SUBMITTED || node->failure != CL_SUCCESS) continue;
    node->failure = CL_CANCELLED_IMG;
    next.status_ = CL_CANCELLED_IMG;
    next.status_.notify_all();
    post(node->whenRunning);
    post(node->whenEnded);
    cutFromGates(*node, gates);
    for (const Edge& edge : node->waiters)
      if (edge.passesFailure) pending.push_back(&edge.waiter->event);
  }
}

void Graph::addCallback(EventCallback callback) {
  const Event& event = *callback.event;
  const cl_int awaited = callback.status;
  EventCallbacks added{std::move(callback)};
  if (event.queue()) CallbackThreads::instance().ensureThread();
  GraphLock held(event.parts());
  failInherited(event.queue());
  if (event.status() > awaited) {
    EventCallbacks& waiting = awaited == CL_RUNNING ? event.node_->whenRunning : event.node_->whenEnded;
    waiting.splice(waiting.end(), added);
    if (Queue* queue = event.queue()) {
      queue->gotCallbacks_ = true;
      event.node_->scheduler->attendNow(event.parts());  // Probably no thread is going to wait for it.
    }
  }
  held.unlock();
  callAll(added);
}

cl_int Graph::execute(Node& node, Execution& execution) {
  cl_int status = node.failure;
  if (node.command) {
    CommandSpan span(node.event.type(), execution);
    if (status == CL_SUCCESS) {
      node.event.stamp(Event::Started);
      const std::optional<Error> error = attempt(*node.command, execution);
      node.event.stamp(Event::Ended);
      node.event.endedEarly_ = execution.endedEarly;
      span.end(&node.event, error);
      if (error) node.event.blame(*error);
      status = error ? error->code : CL_SUCCESS;
    } else {
      span.end(&node.event, Error{status, "it never ran"});  // Short enough to need no allocation.
    }
  }
  // Or else the newest event of a queue would keep the trace of all before it.
  if (node.event.trace && !execution.retryAfter) node.event.trace->awaited.clear();
  if (status != CL_SUCCESS || !execution.retryAfter) node.command.reset();
  return status;
}

/// Returns the node if it has ended, rather than gone back to waiting.
std::unique_ptr<Node> Graph::conclude(Node& node, const Execution& execution, cl_int status) {
  const Ref<Event>& gate = gateOf(execution);
  if (status == CL_SUCCESS && gate) {
    waitFor(node, node.orderEdge, *gate, !execution.retryAfter);
    if (node.blockers == 0) node.scheduler->push(node);
    return nullptr;
  }
  end(node, status, node.scheduler);
  post(node.whenRunning);
  post(node.whenEnded);
  return std::unique_ptr<Node>(&node);
}

/// Runs a node that was taken off its list, and lets go of the lock. Returns the parts where nodes may have become
/// ready.
Parts Graph::run(GraphLock& held, Node& node) {
  if (node.failure == CL_SUCCESS) {
    node.event.status_.store(CL_RUNNING, std::memory_order_release);
    post(node.whenRunning);
  }
  held.unlock();
  Queue& queue = *node.event.queue();
  Execution execution{.queue = queue, .device = queue.workers(), .record = node.event.record.get()};
  const cl_int status = execute(node, execution);

  const Ref<Event>& gate = gateOf(execution);
  held.lock(node.event.parts() | (gate ? gate->parts() : 0));
  held.widen([&] { return node.partsOfWaiters; });
  const Parts changed = held.parts();
  const std::unique_ptr<Node> ended = conclude(node, execution, status);
  held.unlock();
  return changed;
}

void Graph::runOne(Scheduler& scheduler, unsigned part) {
  GraphLock held(Parts{1} << part);
  Node* const node = scheduler.take(part);
  if (!node) return;
  scheduler.attendNow(allParts);
  run(held, *node);
}

std::vector<Ref<Event>> Graph::userEventsBefore(const Event& event) {
  std::vector<Ref<Event>> found;
  std::unordered_set<const Node*> seen;
  std::vector<const Node*> unvisited;
  const auto reach = [&](const Node* node) {
    if (node && seen.insert(node).second) unvisited.push_back(node);
  };
  const GraphLock held(allParts);
  reach(event.node_);
  while (!unvisited.empty()) {
    const Node& node = *unvisited.back();
    unvisited.pop_back();
    if (node.event.type() == CL_COMMAND_USER && node.event.context_) found.emplace_back(node.event);
    reach(node.orderEdge.awaited);
    for (const Edge& edge : node.otherEdges) reach(edge.awaited);
  }
  return found;
}

void Graph::help(Event& event) {
  GraphLock held(event.parts());
  failInherited(event.queue());
  Scheduler* const scheduler = event.node_ ? event.node_->scheduler : nullptr;
  if (!scheduler) return;
  Parts changed = 0;
  while (event.node_ && !scheduler->keepsToItsCpus()) {
    Node* const node = scheduler->takeAwaitedBy(*event.node_);
    if (!node) break;
    scheduler->attendNow(changed | event.parts());
    changed = run(held, *node);
    held.lock(event.parts());
  }
  held.unlock();
  // What it still waits for may be in a queue that nobody has flushed.
  scheduler->attendNow(event.ended() ? changed : allParts);
}

}  // namespace weft
