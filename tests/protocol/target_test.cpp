#include "weft/target.h"

#include <gtest/gtest.h>

namespace weft {
namespace {

// The auxiliary vectors of QEMU's models.
constexpr ArmCapabilities cortexA53{0x8fb, 0}, neoverseN1{0x119ffb, 0}, everything{0xecfffffb, 0x7f877fff};

TEST(ArmFeatures, AreTheHostsIfNoCpuIsNamed) {
  EXPECT_EQ(armFeatures("", cortexA53), "-dotprod,-fullfp16,-i8mm,-lse,-rcpc,-sha3");
  EXPECT_EQ(armFeatures("", neoverseN1), "+dotprod,+fullfp16,-i8mm,+lse,+rcpc,-sha3");
  EXPECT_EQ(armFeatures("z80", everything), "+dotprod,+fullfp16,+i8mm,+lse,+rcpc,+sha3");
}

TEST(ArmFeatures, AreOnlyThoseOfTheNamedCpu) {
  EXPECT_EQ(armFeatures("generic", everything), armFeatures("", cortexA53));
  EXPECT_EQ(armFeatures("neoverse-n1", everything), armFeatures("", neoverseN1));
  EXPECT_EQ(armFeatures("neoverse-v2", everything), "+dotprod,+fullfp16,+i8mm,+lse,+rcpc,-sha3");
}

TEST(ArmFeatures, LeaveOutWhatTheHostLacks) {
  EXPECT_EQ(armFeatures("neoverse-v2", neoverseN1), armFeatures("", neoverseN1));
  EXPECT_EQ(armFeatures("neoverse-v2", cortexA53), armFeatures("", cortexA53));
}

}  // namespace
}  // namespace weft
