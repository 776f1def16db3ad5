#pragma once

namespace weft::test {

/// Lets a test program that is started by hand run on the built driver, unless it is told to use another.
void useBuiltDriverByDefault();

}  // namespace weft::test
