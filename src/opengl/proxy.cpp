#include "src/opengl/proxy.h"

#include <cstdlib>
#include <string_view>
#include <vector>

#include "runtime/process/threads.h"
#include "src/opengl/api.h"

namespace weft::gl {
namespace {

/// A GL library tears itself down in an exit handler, and the application may release its objects after that. From then
/// on the driver leaves its contexts alone.
struct Exit {
  std::mutex mutex;
  bool hasBegun = false;

  /// The first call comes after the library has started, so this handler runs before the library's.
  static Exit& state() {
    static PerProcess<Exit> exit;
    [[maybe_unused]] static const int registered = std::atexit([] {
      const std::lock_guard lock(state().mutex);
      state().hasBegun = true;
    });
    return exit.get();
  }
};

/// Once the application has released everything, it may terminate its display and open it again. Mesa crashes if a
/// context is destroyed meanwhile. So a proxy that a thread of the driver's was the last to use is closed only when the
/// application next asks for one.
class Orphans {
 public:
  static Orphans& instance() {
    static PerProcess<Orphans> orphans;
    return orphans.get();
  }

  void add(const std::shared_ptr<Proxy>& proxy) {
    const std::lock_guard lock(mutex_);
    proxies_.push_back(proxy);
  }
  void close() {
    const std::lock_guard lock(mutex_);
    for (const auto& proxy : std::exchange(proxies_, {})) proxy->close();
  }

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<Proxy>> proxies_;
};

void retire(const std::shared_ptr<Proxy>& proxy) noexcept try {
  if (isDriversThread())
    Orphans::instance().add(proxy);
  else
    proxy->close();
} catch (...) {
  proxy->close();
}

}  // namespace

Proxy::Proxy(WindowSystem system) : system_(system), api_(std::make_unique<Api>()) {}

Proxy::~Proxy() = default;

std::shared_ptr<Proxy> Proxy::start(WindowSystem system, MakeContext makeContext) {
  Orphans::instance().close();
  const std::shared_ptr<Proxy> proxy(new Proxy(system));
  std::shared_ptr<Proxy> owner(proxy.get(), [proxy](Proxy*) { retire(proxy); });
  runInBackground([proxy] { proxy->serve(); });
  if (std::optional<Error> error = proxy->handOver([&] { proxy->open(makeContext); })) throw std::move(*error);
  return owner;
}

void Proxy::open(MakeContext makeContext) {
  std::unique_ptr<OwnContext> context = makeContext();
  Exit::state();
  Api& gl = *api_;
#define WEFT_FIND(name) gl.name = reinterpret_cast<decltype(gl.name)>(context->findFunction("gl" #name));
  WEFT_GL_FUNCTIONS(WEFT_FIND)
  WEFT_FIND(EGLImageTargetTexture2DOES)
#undef WEFT_FIND
  const GLubyte* version = gl.GetString ? gl.GetString(GL_VERSION) : nullptr;
  require(version, CL_OUT_OF_RESOURCES, "the driver's OpenGL context does not answer");
  gl.isEs = std::string_view(reinterpret_cast<const char*>(version)).starts_with("OpenGL ES");
  gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (!gl.isEs) gl.ClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
  context_ = std::move(context);
}

void Proxy::serve() {
  std::unique_lock lock(mutex_);
  do {
    change_.wait(lock, [&] { return static_cast<bool>(job_); });
    try {
      job_();
    } catch (...) {
      error_ = currentError();
    }
    job_ = nullptr;
    change_.notify_all();
  } while (context_);
}

std::optional<Error> Proxy::handOver(llvm::function_ref<void()> job) {
  const DeferredCancellation deferred;
  std::unique_lock lock(mutex_);
  job_ = job;
  change_.notify_all();
  change_.wait(lock, [&] { return !job_; });
  return std::exchange(error_, std::nullopt);
}

void Proxy::run(llvm::function_ref<void(const Api&)> job) {
  require(generation_ == processGeneration(), CL_OUT_OF_RESOURCES, "a forked child cannot use its parent's OpenGL");
  const std::lock_guard turn(turn_);
  require(context_ != nullptr, CL_OUT_OF_RESOURCES, "the application has closed the display");
  std::optional<Error> error = handOver([&] {
    api_->succeeded();  // An earlier job may have left errors.
    job(*api_);
  });
  if (error) throw std::move(*error);
}

void Proxy::close() noexcept try {
  if (generation_ != processGeneration()) return;
  const std::lock_guard turn(turn_);
  if (!context_) return;
  const std::lock_guard lock(Exit::state().mutex);
  if (!Exit::state().hasBegun) handOver([&] { context_.reset(); });
} catch (...) {
  logError("an OpenGL context was not destroyed", currentError());
}

void Proxy::flushCaller() const {
  const DeferredCancellation deferred;
  if (callerHasContext()) api_->Flush();
}

void Proxy::finishCaller() const {
  const DeferredCancellation deferred;
  if (callerHasContext()) api_->Finish();
}

}  // namespace weft::gl
