// Keeps a process's events until they are written to the trace.
#pragma once

#include <atomic>
#include <string_view>

namespace weft {

/// Cleared once the settings are known to ask for no trace, or its file has failed.
inline std::atomic<bool> mayBeTracing = true;
bool settingsAskForTrace() noexcept;

inline bool isTracing() { return mayBeTracing.load(std::memory_order_relaxed) && settingsAskForTrace(); }

/// `events` are JSON objects, each after an eventSeparator.
void recordEvents(std::string_view events);

/// Writes all that has been recorded.
void flushTrace() noexcept;

}  // namespace weft
