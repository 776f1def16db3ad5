// The arithmetic of sharing a loop, with the threads' turns drawn from a seed.
#include "runtime/device/loop_shares.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "runtime/device/crews.h"

namespace weft {
namespace {

/// The pieces in the order in which they are taken, when only the threads of these seats come.
std::vector<Piece> takeAll(LoopShares& shares, const std::vector<unsigned>& seats, std::mt19937_64& random) {
  std::vector<std::unique_ptr<LoopShares::Taker>> takers(seats.size());
  std::ranges::transform(seats, takers.begin(),
                         [&](unsigned seat) { return std::make_unique<LoopShares::Taker>(shares, seat); });
  std::vector<Piece> pieces;
  while (!takers.empty()) {
    const auto taker = takers.begin() + static_cast<int>(random() % takers.size());
    if (const std::optional<Piece> piece = (*taker)->take())
      pieces.push_back(*piece);
    else if (!(*taker)->steal())
      takers.erase(taker);
  }
  return pieces;
}

void expectInOrderWithoutGaps(const std::vector<Piece>& pieces, uint64_t count) {
  uint64_t covered = 0;
  for (const Piece& piece : pieces) {
    ASSERT_EQ(piece.begin, covered);
    ASSERT_GT(piece.end, piece.begin);
    covered = piece.end;
  }
  EXPECT_EQ(covered, count);
}

TEST(LoopShares, BecomeFinerAfterASlowProbe) {
  const auto sizeAfterProbe = [](uint64_t nanoseconds) {
    LoopShares shares(640, 320, 2, 2);
    LoopShares::Taker taker(shares, 0);
    const Piece probe = taker.take(/*isProbe=*/true).value_or(Piece{});
    EXPECT_EQ(probe.end, 21);
    shares.fitPiecesTo(probe, nanoseconds);
    const Piece next = taker.take().value_or(Piece{});
    return next.end - next.begin;
  };
  EXPECT_EQ(sizeAfterProbe(300), 299);
  EXPECT_EQ(sizeAfterProbe(1'000'000), 18);
}

TEST(LoopShares, CoverEveryIndexOnceWhoeverComes) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const uint64_t count = (random() >> (random() % 63 + 1)) + 1;
    const uint64_t grain = (random() >> random() % 64) % count + 1;
    const unsigned seats = random() % 40 + 1;
    std::vector<unsigned> present(seats);
    std::iota(present.begin(), present.end(), 0);
    std::ranges::shuffle(present, random);
    present.resize(random() % seats + 1);
    LoopShares shares(count, grain, random() % seats + 1, seats);
    shares.addEmptySeats(seats);
    std::vector<Piece> pieces = takeAll(shares, present, random);
    std::ranges::sort(pieces, {}, &Piece::begin);
    expectInOrderWithoutGaps(pieces, count);
    EXPECT_TRUE(shares.isSpent());
  }
}

TEST(LoopShares, GoInOrderForAThreadThatGetsNoHelp) {
  for (const unsigned seats : {2, 7, 192})
    for (const uint64_t count : {3, 100, 100'000}) {
      std::mt19937_64 random(seats);
      LoopShares shares(count, 1, seats, seats);
      expectInOrderWithoutGaps(takeAll(shares, {0}, random), count);
    }
}

TEST(LoopShares, GiveASeatItsOwnPartOfTheRange) {
  LoopShares shares(8000, 10, 8, 8);
  LoopShares::Taker third(shares, 2);
  uint64_t next = 2000;
  while (const std::optional<Piece> piece = third.take()) {
    EXPECT_EQ(piece->begin, std::exchange(next, piece->end));
    EXPECT_EQ(piece->seat, 2U);
  }
  EXPECT_EQ(next, 3000U);
}

class TwoSockets : public testing::Test {
 protected:
  Lineup lineUp(unsigned node, uint64_t wanted, unsigned busyCrews = 0) const {
    return {crews, node, wanted, [&](unsigned crew) { return crew < busyCrews; }};
  }

  const std::vector<Crew> crews = formCrews(std::vector{96U, 96U});
};

TEST_F(TwoSockets, WakeLessThanTwiceTheThreadsThatAreWantedAndOnTheCallersNode) {
  for (unsigned wanted = 1; wanted <= 96; ++wanted) {
    const Lineup lineup = lineUp(1, wanted);
    EXPECT_GE(lineup.seats(), wanted);
    EXPECT_LT(lineup.seats(), 2 * wanted);
    for (unsigned index = 0; index < lineup.helperCount(); ++index)
      EXPECT_EQ(crews[lineup.helper(index).crew].node, 1U);
  }
}

TEST_F(TwoSockets, SeatEachCrewInOnePlaceWhereverTheCallerIs) {
  for (const unsigned node : {0, 1}) {
    const Lineup lineup = lineUp(node, 1000);
    EXPECT_EQ(lineup.helperCount(), crews.size() - 1);
    EXPECT_EQ(lineup.callersSeat(), 96 * node);
    for (unsigned index = 0; index < lineup.helperCount(); ++index) {
      const Lineup::Member& helper = lineup.helper(index);
      unsigned before = 0;
      for (const Crew& crew : std::span(crews).first(helper.crew)) before += crew.size;
      EXPECT_EQ(helper.firstSeat, before);
    }
  }
}

TEST_F(TwoSockets, TakeBusyCrewsOnlyIfTheIdleOnesAreTooFew) {
  EXPECT_EQ(lineUp(0, 2, 3).helper(0).crew, 3U);
  EXPECT_EQ(lineUp(0, 192, 3).helperCount(), crews.size() - 1);
}

TEST_F(TwoSockets, GrowByEveryOtherCrewOnceAndInTheNextSeats) {
  Lineup lineup = lineUp(0, 2, 3);
  for (const unsigned wanted : {20, 100, 1000}) {
    lineup.grow(wanted, [](unsigned crew) { return crew % 2 == 0; });
    EXPECT_GE(lineup.seats(), std::min(wanted, 192U));
  }
  std::set<unsigned> seated{0};
  for (unsigned index = 0, next = 1; index < lineup.helperCount(); ++index) {
    const auto [crew, firstSeat] = lineup.helper(index);
    EXPECT_TRUE(seated.insert(crew).second);
    EXPECT_EQ(firstSeat, std::exchange(next, next + crews[crew].size));
  }
  EXPECT_EQ(seated.size(), crews.size());
}

}  // namespace
}  // namespace weft
