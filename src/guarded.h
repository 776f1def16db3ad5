// Exceptions stop here. Every entry point's body runs under one of these.
#pragma once

#include <concepts>
#include <type_traits>

#include "runtime/error.h"

namespace weft {

cl_int guarded(std::invocable auto body, const char* entryPoint = __builtin_FUNCTION()) noexcept {
  try {
    body();
    return CL_SUCCESS;
  } catch (...) {
    const Error error = currentError();
    logError(entryPoint, error);
    return error.code;
  }
}

/// For an entry point that returns a pointer: the body's result, or null with the error in `errorCode`.
template <std::invocable Body>
std::invoke_result_t<Body> guarded(cl_int* errorCode, Body body,
                                   const char* entryPoint = __builtin_FUNCTION()) noexcept {
  std::invoke_result_t<Body> result = nullptr;
  const cl_int code = guarded([&] { result = body(); }, entryPoint);
  if (errorCode) *errorCode = code;
  return result;
}

}  // namespace weft
