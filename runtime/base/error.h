// How the driver fails: it throws an Error, which an entry point returns and a command ends with.
#pragma once

#include <string>
#include <string_view>

#include "weft/opencl.h"

namespace weft {

struct Error {
  cl_int code;
  std::string reason;
  bool isMisuse = false;  ///< The checker reports it, since a program may well get away with it on another day.
};

[[noreturn, gnu::cold]] void fail(cl_int code, std::string_view reason);

inline void require(bool ok, cl_int code, const char* reason) {
  if (!ok) fail(code, reason);
}

/// Translates the exception that is being handled, whatever its type.
Error currentError() noexcept;

/// Prints the reason if WEFT_LOG asks for it.
void logError(const char* where, const Error& error) noexcept;

}  // namespace weft
