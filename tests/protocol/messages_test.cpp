#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <thread>

#include "weft/protocol.h"

namespace weft {
namespace {

class Messages : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0); }
  void TearDown() override {
    for (const int end : ends) close(end);
  }

  int ends[2] = {-1, -1};
};

long peakKibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

TEST_F(Messages, OfAnyLengthArriveWhole) {
  for (const size_t size : {0, 1, 4 << 20, (16 << 20) + 1}) {
    std::string message(size, '\0');
    for (size_t index = 0; index < size; index += 4093) message[index] = static_cast<char>(index);
    const std::jthread sender([&] { EXPECT_TRUE(sendMessage(ends[0], message)); });
    EXPECT_TRUE(receiveMessage(ends[1]) == message) << size;
  }
}

TEST_F(Messages, WhoseLengthLiesCostLittleMemory) {
  ASSERT_EQ(write(ends[0], &maxMessageBytes, sizeof maxMessageBytes), ssize_t{sizeof maxMessageBytes});
  shutdown(ends[0], SHUT_WR);
  const long before = peakKibibytes();
  EXPECT_FALSE(receiveMessage(ends[1]));
  EXPECT_LT(peakKibibytes() - before, 256 << 10);
}

}  // namespace
}  // namespace weft
