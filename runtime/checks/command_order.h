// Which commands are certain to end before which others start: through their queues, their wait lists, or because the
// application saw one end before it enqueued the other. What merely happened to run first does not count.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "weft/opencl.h"

namespace weft {

class CommandOrder;

/// Of a command or a user event.
class CommandRecord : public std::enable_shared_from_this<CommandRecord> {
 public:
  ~CommandRecord();

  /// The application has seen it end, and so all that it followed.
  void noteSeen();
  /// The application sets the status of a user event, which then follows all that it has seen.
  void noteSet();
  /// For a command that has started. Where that is too costly to find out, the answer is yes.
  bool follows(const CommandRecord& earlier) const;

 private:
  friend class CommandOrder;
  static constexpr uint64_t never = UINT64_MAX;

  // One counter numbers the moments at which the application does these things.
  uint64_t issuedAt_ = 0;
  uint64_t seenAt_ = never;
  const CommandOrder* queue_ = nullptr;
  bool followsQueue_ = false;  ///< It follows all earlier commands of its queue.
  bool followsUnknown_ = false;
  std::vector<std::shared_ptr<CommandRecord>> awaited_;  ///< Forgotten once it has been seen.
};

using CommandRecords = std::vector<std::shared_ptr<CommandRecord>>;

/// Of one queue.
class CommandOrder {
 public:
  std::shared_ptr<CommandRecord> add(cl_command_type type, bool followsAll, CommandRecords awaited);
  /// When these have ended, all commands so far have.
  CommandRecords latest() const;

 private:
  CommandRecords latest_;
  std::shared_ptr<CommandRecord> barrier_;
};

}  // namespace weft
