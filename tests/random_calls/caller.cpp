#include "tests/random_calls/caller.h"

#include "tests/support/fixture.h"

namespace weft::test {

Caller::Caller(World& world, uint32_t seed) : world_(world), random_(seed), last_(world.events.pick(random_)) {
  for (Modelled& each : buffers_) each = makeModelled();
}

void Caller::makeRandomCall() {
  static constexpr std::pair<void (Caller::*)(), int> weights[] = {
      {&Caller::replaceBuffer, 3},
      {&Caller::replaceQueue, 3},
      {&Caller::replaceProgram, 1},
      {&Caller::fill, 10},
      {&Caller::copy, 10},
      {&Caller::launch, 15},
      {&Caller::writeThroughMapping, 3},
      {&Caller::compareOne, 4},
      {&Caller::waitBehindGate, 3},
      {&Caller::addCallback, 8},
      {&Caller::waitForSomething, 4},
      {&Caller::launchFaultingKernel, 2},
      {&Caller::failUserEvent, 2},
      {&Caller::passBadRange, 6},
      {&Caller::passBadWaitList, 4},
      {&Caller::passWrongHandle, 6},
      {&Caller::misuseKernel, 4},
      {&Caller::askAnything, 12},
  };
  for (int lot = below(100); const auto& [call, weight] : weights) {
    if (lot < weight) return (this->*call)();
    lot -= weight;
  }
}

void Caller::finish() {
  for (const Modelled& each : buffers_) compare(each);
}

Caller::Span Caller::spanWithin(size_t words) {
  const size_t first = below(words);
  return {first, 1 + below(words - first)};
}

/// A few are large enough for a launch to be shared among threads.
Caller::Modelled Caller::makeModelled() {
  const std::vector<cl_uint> words(below(8) == 0 ? 50'000 : 1 + below(300), random_());
  return {world_.makeBuffer(words), words};
}

void Caller::openGates() {
  for (const Event& gate : gates_) check(clSetUserEventStatus(gate, CL_COMPLETE));
  gates_.clear();
}

void Caller::compare(const Modelled& modelled) {
  openGates();
  std::vector<cl_uint> words(modelled.words.size());
  enqueue(clEnqueueReadBuffer, modelled.buffer, CL_TRUE, 0, words.size() * sizeof(cl_uint), words.data());
  EXPECT_TRUE(words == modelled.words);
}

void Caller::compareOne() { compare(anyBuffer()); }

void Caller::replaceBuffer() {
  Modelled& replaced = anyBuffer();
  const auto count = [](cl_mem, void* due) { --*static_cast<std::atomic<int>*>(due); };
  ++world_.callbacksDue;
  check(clSetMemObjectDestructorCallback(replaced.buffer, count, &world_.callbacksDue));
  replaced = makeModelled();
}

void Caller::replaceQueue() {
  constexpr cl_bitfield choices = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
  world_.queues.put(random_, world_.makeQueue(random_() & choices));
}

void Caller::replaceProgram() { world_.programs.put(random_, world_.build(mixSource)); }

void Caller::fill() {
  auto& [buffer, words] = anyBuffer();
  const Span span = spanWithin(words.size());
  const cl_uint value = random_();
  enqueue(clEnqueueFillBuffer, buffer, &value, sizeof value, span.offset(), span.bytes());
  std::fill_n(words.begin() + span.first, span.count, value);
}

void Caller::copy() {
  Modelled &from = anyBuffer(), &to = anyBuffer();
  if (&from == &to) return;
  const Span span = spanWithin(std::min(from.words.size(), to.words.size()));
  enqueue(clEnqueueCopyBuffer, from.buffer, to.buffer, 0, span.offset(), span.bytes());
  std::copy_n(from.words.begin(), span.count, to.words.begin() + span.first);
}

void Caller::launch() {
  Modelled &from = anyBuffer(), &to = anyBuffer();
  const Span span = spanWithin(std::min(from.words.size(), to.words.size()));
  const cl_uint salt = random_();
  const Kernel kernel = makeMixKernel();
  setArguments(kernel, to.buffer, from.buffer, salt);
  enqueue(clEnqueueNDRangeKernel, kernel, 1, &span.first, &span.count, nullptr);
  for (size_t i = span.first; i < span.first + span.count; ++i) to.words[i] = to.words[i] * 3 + from.words[i] + salt;
}

void Caller::writeThroughMapping() {
  openGates();
  auto& [buffer, words] = anyBuffer();
  const Span span = spanWithin(words.size());
  auto* mapped = static_cast<cl_uint*>(create(clEnqueueMapBuffer, world_.queues.pick(random_), buffer, CL_TRUE,
                                              CL_MAP_WRITE, span.offset(), span.bytes(), 1, last_.address(), nullptr));
  EXPECT_EQ(*mapped, words[span.first]);
  *mapped = words[span.first] = random_();
  enqueue(clEnqueueUnmapMemObject, buffer, mapped);
}

void Caller::waitBehindGate() {
  const Event& gate = gates_.emplace_back(create(clCreateUserEvent, world_.context));
  check(clEnqueueBarrierWithWaitList(world_.queues.pick(random_), 1, gate.address(), nullptr));
}

void Caller::addCallback() {
  const auto count = [](cl_event, cl_int status, void* due) {
    EXPECT_GE(status, CL_COMPLETE);
    --*static_cast<std::atomic<int>*>(due);
  };
  const cl_int status = below(CL_SUBMITTED + 1);
  ++world_.callbacksDue;
  check(clSetEventCallback(world_.events.pick(random_), status, count, &world_.callbacksDue));
}

void Caller::waitForSomething() {
  openGates();
  if (below(2) == 0) return check(clFinish(world_.queues.pick(random_)));
  const Event event = world_.events.pick(random_);
  check(clWaitForEvents(1, event.address()));
  EXPECT_EQ(info<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS), CL_COMPLETE);
}

}  // namespace weft::test
