#pragma once

#include "tests/graphics/gl_fixture.h"

namespace weft::test {

void openGlx(GlContext& context, bool isRobust);

}  // namespace weft::test
