#include "runtime/compilation/worker_socket.h"

#include <sys/socket.h>
#include <sys/stat.h>

#include "weft/protocol.h"

namespace weft {
namespace {

std::optional<ino_t> inodeOfSocket(const Descriptor& socket) {
  struct stat status{};
  if (!socket || fstat(socket.get(), &status) != 0 || !S_ISSOCK(status.st_mode)) return std::nullopt;
  return status.st_ino;
}

}  // namespace

WorkerSocket::WorkerSocket(Descriptor socket) : socket_(std::move(socket)), inode_(inodeOfSocket(socket_)) {}

WorkerSocket& WorkerSocket::operator=(WorkerSocket other) noexcept {
  std::swap(socket_, other.socket_);
  std::swap(inode_, other.inode_);
  return *this;
}

WorkerSocket::~WorkerSocket() {
  if (!isStillOurs()) socket_.forget();
}

bool WorkerSocket::isStillOurs() const { return inode_ && inodeOfSocket(socket_) == inode_; }

std::optional<std::string> WorkerSocket::converse(std::string_view request) const {
  return isStillOurs() && sendMessage(socket_.get(), request) ? receiveMessage(socket_.get()) : std::nullopt;
}

void WorkerSocket::hangUp() const {
  if (isStillOurs()) shutdown(socket_.get(), SHUT_RDWR);
}

}  // namespace weft
