// Handlers for the signals that an instruction raises. What the driver does not claim reaches the handler that was
// there before, as runtimes such as the JVM require.
#pragma once

#include <array>
#include <csignal>

namespace weft {

inline constexpr std::array faultSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};

/// Claims a fault by not returning.
using FaultFilter = void (*)(const siginfo_t& fault, const ucontext_t& interrupted);

/// Called once.
void installFaultFilter(FaultFilter filter);

bool threadBlocksFaults();

/// While one exists, the calling thread blocks none of the fault signals.
class FaultsUnblocked {
 public:
  FaultsUnblocked();
  FaultsUnblocked(const FaultsUnblocked&) = delete;
  ~FaultsUnblocked();

 private:
  sigset_t original_;
};

}  // namespace weft
