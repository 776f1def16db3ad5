// The input is tried as what comes down a socket, and as a message of each kind.
#include <sys/socket.h>
#include <unistd.h>

#include "tests/fuzz/target.h"

namespace weft::test {
namespace {

void readMessage(std::string_view message) {
  decodeAndEncode<Request>(message);
  decodeAndEncode<BuildReply>(message);
  decodeAndEncode<CodeReply>(message);
}

}  // namespace

void fuzz(std::string_view input) {
  readMessage(input);

  int ends[2];
  expect(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "there is a socket");
  send(ends[0], input.data(), input.size(), MSG_DONTWAIT);
  close(ends[0]);
  while (const std::optional<std::string> message = receiveMessage(ends[1])) {
    input.remove_prefix(sizeof(uint64_t));
    expect(input.starts_with(*message), "a message is what was sent");
    input.remove_prefix(message->size());
    readMessage(*message);
  }
  close(ends[1]);
}

}  // namespace weft::test
