#pragma once

#include <string>
#include <string_view>

namespace weft {

/// The text, ending in a blank, that an option string or a response file needs in order to hold exactly this word.
inline std::string quotedWord(std::string_view word) {
  std::string result = "\"";
  size_t backslashes = 0;
  for (const char each : word) {
    if (each == '"') result.append(backslashes + 1, '\\');
    backslashes = each == '\\' ? backslashes + 1 : 0;
    result += each;
  }
  return result.append(backslashes, '\\') + "\" ";
}

}  // namespace weft
