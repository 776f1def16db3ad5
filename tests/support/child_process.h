// For tests that change the state of their process.
#pragma once

#include <functional>
#include <string>

namespace weft::test {

/// Runs `body` in a forked child. The test fails if it fails, throws or crashes there.
void inChild(const std::function<void()>& body);

/// Covers a folder with an empty file system that only this process sees. The process must have only one thread.
void mountPrivately(const std::string& folder, const std::string& options = "");
bool canMountPrivately();

}  // namespace weft::test
