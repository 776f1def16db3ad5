// Where the threads of a crew wait for tasks. That is an arena of TBB's wherever TBB can be used.
#pragma once

#include <functional>
#include <memory>

namespace weft {

class CrewTasks {
 public:
  /// Every task is this call, which gets the number of its thread within the crew.
  using Task = std::function<void(unsigned member)>;

  /// At most `mostThreads` may be serving or spawning at once.
  static std::unique_ptr<CrewTasks> make(unsigned mostThreads, Task task);
  virtual ~CrewTasks() = default;

  /// Runs tasks until the crew is dismissed.
  virtual void serve(unsigned member) noexcept = 0;
  /// Adds tasks and wakes the crew. Returns how many there was memory for.
  virtual unsigned spawn(unsigned tasks) noexcept = 0;
  virtual void dismiss() noexcept = 0;
};

}  // namespace weft
