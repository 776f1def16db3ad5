#include "runtime/process/sync_file.h"

#include <fcntl.h>
#include <linux/sync_file.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <cerrno>

#include "runtime/base/cancellation.h"
#include "runtime/base/error.h"
#include "runtime/process/threads.h"
#include "weft/descriptor.h"

namespace weft {
namespace {

/// The events of poll(), or none if the time runs out.
int await(int descriptor, int milliseconds) {
  pollfd request{.fd = descriptor, .events = POLLIN};
  while (poll(&request, 1, milliseconds) < 0)
    if (errno != EINTR) return POLLERR;
  return request.revents;
}

/// Closes the file. Any that becomes readable serves as a fence, but only a sync file can tell of an error.
bool conclude(int descriptor) {
  const Descriptor file(descriptor);
  sync_file_info info{};
  return (await(descriptor, -1) & POLLIN) && (ioctl(descriptor, SYNC_IOC_FILE_INFO, &info) != 0 || info.status >= 0);
}

}  // namespace

void followSyncFile(int descriptor, int refusal, std::function<void(bool succeeded)> then) {
  if (descriptor == -1) return then(true);
  const DeferredCancellation deferred;
  require(fcntl(descriptor, F_GETFD) >= 0, refusal, "the descriptor is not open");
  if (await(descriptor, 0) != 0) return then(conclude(descriptor));
  runInBackground([descriptor, then = std::move(then)] { then(conclude(descriptor)); });
}

}  // namespace weft
