// What the simulation charges, in nanoseconds. The measured costs are medians on two virtual cores of an AMD EPYC
// (Zen 5) under KVM, with oneTBB 2021.5.
#pragma once

namespace bench::cost {

// Measured.
inline constexpr double transfer = 50;         ///< Fetching a cache line that another core wrote.
inline constexpr double overlapped = 2;        ///< The same, for each of many lines whose addresses are known ahead.
inline constexpr double wakeCall = 10'000;     ///< The futex call that wakes one thread on an idle core.
inline constexpr double wakeLatency = 56'000;  ///< From the start of that call until the thread runs.
inline constexpr double call = 160;            ///< Entering and leaving an arena, without its tasks.
inline constexpr double task = 43;             ///< Spawning a task and running it.
inline constexpr double pause = 540;           ///< oneTBB's pause after it has failed to steal.
inline constexpr double yield = 590;           ///< sched_yield, with no other thread to run.
inline constexpr double sleeper = 7;           ///< Passing a sleeper in oneTBB's list, if its line is in the cache.
inline constexpr double piece = 45;            ///< Taking a piece and entering the kernel.
inline constexpr double crew = 4;              ///< Lining up a loop, for each crew that is asked.
inline constexpr double clock = 28;            ///< Reading the time.

// Assumed.
inline constexpr double remoteFactor = 3;   ///< How much longer a line takes between nodes.
inline constexpr unsigned linesToJoin = 6;  ///< The loop, its closures and the kernel's arguments.

}  // namespace bench::cost
