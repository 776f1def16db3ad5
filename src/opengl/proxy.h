// The driver calls OpenGL in a context of its own, which is current on a thread of its own. So the application's
// current context and its state stay as they are, and commands can run while the application draws.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>

#include <llvm/ADT/STLFunctionalExtras.h>

#include "runtime/base/error.h"
#include "runtime/process/fork.h"

namespace weft::gl {

struct Api;

/// A context that is current on the thread that made it, until it is destroyed there.
class OwnContext {
 public:
  OwnContext() = default;
  OwnContext(const OwnContext&) = delete;
  virtual ~OwnContext() = default;

  virtual void* findFunction(const char* name) const = 0;
};

/// The application's side.
struct WindowSystem {
  void* display;
  bool (*hasCurrentContext)();
};

/// Stands in for the application in its share group, or on its display.
class Proxy : public std::enable_shared_from_this<Proxy> {
 public:
  using MakeContext = llvm::function_ref<std::unique_ptr<OwnContext>()>;

  /// The proxy is closed after the result and its copies are gone, whatever shared_from_this() has returned.
  static std::shared_ptr<Proxy> start(WindowSystem system, MakeContext makeContext);
  ~Proxy();

  void* display() const { return system_.display; }
  /// Runs the job on the proxy's thread and waits for it. An Error of the job's is thrown again.
  void run(llvm::function_ref<void(const Api&)> job);
  /// Destroys the context and gives up the thread. Later jobs fail.
  void close() noexcept;

  // These two act on the calling thread's current context, if it has one.
  void flushCaller() const;
  void finishCaller() const;
  bool callerHasContext() const { return system_.hasCurrentContext(); }

 private:
  explicit Proxy(WindowSystem system);

  void open(MakeContext makeContext);
  void serve();
  std::optional<Error> handOver(llvm::function_ref<void()> job);

  const WindowSystem system_;
  const uint32_t generation_ = processGeneration();
  const std::unique_ptr<Api> api_;
  std::unique_ptr<OwnContext> context_;  ///< The thread ends once a job leaves this null.

  std::mutex turn_;  ///< Held by whoever hands over a job.
  std::mutex mutex_;
  std::condition_variable change_;
  llvm::function_ref<void()> job_;
  std::optional<Error> error_;
};

}  // namespace weft::gl
