// A trace is Chrome's JSON with one event on each line, so that the driver can add to it and weft-run can read it
// piecemeal.
#pragma once

#include <string_view>

namespace weft {

inline constexpr std::string_view defaultTraceName = "weft-trace.json";

inline constexpr std::string_view traceOpening =
    R"({"otherData":{"producer":"Weft"},"displayTimeUnit":"ns","traceEvents":[)";
/// Later events are written over it.
inline constexpr std::string_view traceEnding = "\n]}\n";

/// The category of a launch's event.
inline constexpr char kernelCategory[] = "kernel";

}  // namespace weft
