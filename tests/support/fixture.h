// What a test of the driver includes.
//
//   using Doubling = DeviceTest;
//   TEST_F(Doubling, ReachesEveryElement) {
//     auto data = makeBuffer<int>({1, 2, 3});
//     run(buildKernel("kernel void k(global int* a, int by) { a[get_global_id(0)] *= by; }"), {{3}}, data, 2);
//     EXPECT_EQ(read(data), (std::vector{2, 4, 6}));
//     EXPECT_CL_ERROR(clFinish(nullptr), CL_INVALID_COMMAND_QUEUE);
//   }
#pragma once

#include <gtest/gtest.h>

#include "tests/support/session.h"

namespace weft::test {

class DeviceTest : public testing::Test, public Session {};

testing::AssertionResult gaveCode(const char* call, const char* /*expectedText*/, cl_int actual, cl_int expected);
testing::AssertionResult contains(const std::string& text, const std::string& part);

}  // namespace weft::test

#define EXPECT_CL_ERROR(call, code) EXPECT_PRED_FORMAT2(::weft::test::gaveCode, call, code)
#define EXPECT_CL_SUCCESS(call) EXPECT_CL_ERROR(call, CL_SUCCESS)
#define ASSERT_CL_SUCCESS(call) ASSERT_PRED_FORMAT2(::weft::test::gaveCode, call, CL_SUCCESS)
#define EXPECT_CONTAINS(text, part) EXPECT_TRUE(::weft::test::contains(text, part))
