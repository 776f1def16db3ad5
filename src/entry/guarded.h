// The border between the application and the driver. Every entry point's body runs under one of these.
#pragma once

#include <concepts>
#include <type_traits>

#include "runtime/base/error.h"
#include "runtime/checks/misuse.h"
#include "runtime/process/race_detector.h"
#include "runtime/trace/span.h"

namespace weft {

/// Exceptions stop here.
cl_int guarded(std::invocable auto body, const char* entryPoint = __builtin_FUNCTION()) noexcept {
  const raceDetector::Crossing crossing(raceDetector::Side::Driver);
  TraceSpan span("api", entryPoint);
  try {
    body();
    return CL_SUCCESS;
  } catch (...) {
    const Error error = currentError();
    logError(entryPoint, error);
    span.note(error);
    if (error.isMisuse) reportMisuse(entryPoint, error.reason);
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
