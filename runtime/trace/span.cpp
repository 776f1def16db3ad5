#include "runtime/trace/span.h"

#include <pthread.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <utility>

#include <llvm/Support/JSON.h>
#include <llvm/Support/Threading.h>

#include "runtime/base/clock.h"
#include "runtime/base/limits.h"
#include "runtime/process/fork.h"
#include "runtime/process/thread_pointer.h"
#include "runtime/trace/trace_file.h"

namespace weft {
namespace {

namespace json = llvm::json;

/// A reason may be a whole build log.
constexpr size_t mostTextBytes = 4 * limits::kib;

void unlessOutOfMemory(auto action) noexcept try { action(); } catch (const std::bad_alloc&) {
  return;
}

json::Value textOf(llvm::StringRef bytes) {
  bytes = bytes.take_front(mostTextBytes);
  return json::isUTF8(bytes) ? bytes.str() : json::fixUTF8(bytes);
}

/// In integers, since floating point may trap on the application's threads and printf follows its locale.
void putMicroseconds(json::OStream& out, const char* key, uint64_t nanoseconds) {
  std::string digits = std::to_string(nanoseconds / 1000) + std::to_string(1000 + nanoseconds % 1000);
  digits[digits.size() - 4] = '.';
  out.attributeBegin(key);
  out.rawValue(digits);
  out.attributeEnd();
}

void addEvent(std::string& events, const char* phase, llvm::StringRef name, const TracePoint& point,
              llvm::function_ref<void(json::OStream&)> putRest) {
  llvm::raw_string_ostream stream(events.append(eventSeparator));
  json::OStream out(stream);
  out.object([&] {
    out.attribute("ph", phase);
    out.attribute("name", textOf(name));
    out.attribute("pid", point.process);
    out.attribute("tid", point.thread);
    putMicroseconds(out, "ts", point.nanoseconds);
    putRest(out);
  });
}

void addArrowEvents(std::string& events, const char* name, const TracePoint& from, const TracePoint& to) {
  static std::atomic<uint32_t> count = 0;
  // Processes share the file, and JavaScript's numbers have 53 bits.
  const int64_t id = int64_t{to.process} << 31 | (++count & INT32_MAX);
  const auto putFlow = [&](json::OStream& out) {
    out.attribute("cat", "flow");
    out.attribute("id", id);
    out.attribute("bp", "e");
  };
  addEvent(events, "s", name, from, putFlow);
  addEvent(events, "f", name, to, putFlow);
}

void recordNames(const TracePoint& point) {
  std::array<char, 16> thread{};
  const DeferredCancellation deferred;
  pthread_getname_np(pthread_self(), thread.data(), thread.size());
  std::string events;
  const auto add = [&](const char* kind, const char* name) {
    addEvent(events, "M", kind, point,
             [&](json::OStream& out) { out.attributeObject("args", [&] { out.attribute("name", textOf(name)); }); });
  };
  add("process_name", program_invocation_short_name);
  add("thread_name", thread.data());
  recordEvents(events);
}

/// Holds no pointer, but the thread's id below the generation of the process, since a fork changes the id.
const ThreadPointer<void> knownThread;

}  // namespace

TracePoint TracePoint::here() noexcept {
  const auto known = reinterpret_cast<uint64_t>(knownThread.get());
  const bool isKnown = known >> 32 == processGeneration();
  const TracePoint point{getpid(), isKnown ? static_cast<int>(known) : static_cast<pid_t>(llvm::get_threadid()), now()};
  if (!isKnown) {
    knownThread.set(reinterpret_cast<void*>(uint64_t{processGeneration()} << 32 | point.thread));
    unlessOutOfMemory([&] { recordNames(point); });
  }
  return point;
}

struct TraceSpan::Record {
  const char* category;
  std::string name;
  TracePoint start;
  uint64_t endNanoseconds = 0;
  std::vector<std::pair<const char*, json::Value>> notes;
  std::vector<std::pair<const char*, TracePoint>> causes;
};

void TraceSpan::begin(const char* category, const char* name) noexcept {
  unlessOutOfMemory([&] { record_ = new (std::nothrow) Record{category, name, TracePoint::here()}; });
}

void TraceSpan::rename(const char* category, std::string_view name) noexcept {
  if (!record_) return;
  record_->category = category;
  unlessOutOfMemory([&] { record_->name = name; });
}

void TraceSpan::place(const TracePoint& start, uint64_t endNanoseconds) noexcept {
  if (!record_) return;
  record_->start = start;
  record_->endNanoseconds = endNanoseconds;
}

void TraceSpan::note(const char* key, std::string_view text) noexcept {
  if (record_) unlessOutOfMemory([&] { record_->notes.emplace_back(key, textOf(text)); });
}

void TraceSpan::note(const char* key, int64_t number) noexcept {
  if (record_) unlessOutOfMemory([&] { record_->notes.emplace_back(key, number); });
}

void TraceSpan::note(const char* key, std::span<const size_t> numbers) noexcept {
  if (record_) unlessOutOfMemory([&] { record_->notes.emplace_back(key, json::Array(numbers)); });
}

void TraceSpan::note(const Error& error) noexcept {
  note("error", error.code);
  note("reason", error.reason);
}

void TraceSpan::addArrow(const char* name, const TracePoint& cause) noexcept {
  if (record_ && cause.thread != 0) unlessOutOfMemory([&] { record_->causes.emplace_back(name, cause); });
}

void TraceSpan::end() noexcept {
  const std::unique_ptr<Record> record(std::exchange(record_, nullptr));
  if (!record) return;
  const uint64_t end = record->endNanoseconds != 0 ? record->endNanoseconds : now();
  unlessOutOfMemory([&] {
    std::string events;
    addEvent(events, "X", record->name, record->start, [&](json::OStream& out) {
      putMicroseconds(out, "dur", end - record->start.nanoseconds);
      out.attribute("cat", record->category);
      out.attributeObject("args", [&] {
        for (const auto& [key, value] : record->notes) out.attribute(key, value);
      });
    });
    // An arrow belongs to the innermost span around its end.
    TracePoint inside = record->start;
    ++inside.nanoseconds;
    for (const auto& [name, cause] : record->causes) addArrowEvents(events, name, cause, inside);
    recordEvents(events);
  });
}

void TraceSpan::discard() noexcept { delete std::exchange(record_, nullptr); }

}  // namespace weft
