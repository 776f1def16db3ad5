#include "tests/random_kernels/host/interpreter.h"

#include <algorithm>

#include "tests/random_kernels/host/steps.h"

namespace weft::fuzz {
namespace {

/// The steps of all work-items together, after which a loop counts as endless.
constexpr int64_t stepLimit = 300'000;

struct Item {
  Position position;
  size_t next = 0;
};

/// Calls `visit` with each point of a box, x varying fastest.
void forEachPoint(const std::array<int64_t, 3>& size, const auto& visit) {
  for (int64_t z = 0; z < size[2]; z++)
    for (int64_t y = 0; y < size[1]; y++)
      for (int64_t x = 0; x < size[0]; x++) visit(std::array{x, y, z});
}

bool isForSubGroup(const Stmt& stmt) {
  return stmt.kind == Stmt::Kind::SubGroupBarrier ||
         (stmt.collective && stmt.collective->party != Collective::Party::WorkGroup);
}

class Interpreter {
 public:
  Interpreter(const Program& program, Leniency* leniency)
      : program_(program), leniency_(leniency), memory_(program, leniency) {
    for (int function = 1; function < std::ssize(program.functions); function++) {
      const std::set<int> addressed = passedByAddress(program, function);
      for (const int parameter : parametersOf(program, function))
        if (!addressed.contains(parameter) && !program.variables[parameter].isArgument)
          argumentsByValue_[function].push_back(
              {.kind = Expr::Kind::Variable, .type = program.variables[parameter].type, .number = parameter});
    }
  }

  Expectation run() {
    steps_ = stepsOf(program_);
    const Launch& launch = program_.launch;
    forEachPoint({launch.groupCount(0), launch.groupCount(1), launch.groupCount(2)},
                 [&](const auto& group) { runGroup(group); });
    BufferImages buffers;
    for (const int argument : parametersOf(program_, 0)) {
      const Variable& variable = program_.variables[argument];
      const int buffer = variable.aliasOf.value_or(argument);
      if (variable.isBuffer()) buffers[buffer] = memory_.imageOf(buffer);
    }
    for (auto& [buffer, image] : buffers) tickets_.forgetIn(buffer, image);
    return {std::move(buffers), std::move(tickets_), leavesBeforeBarrier_};
  }

  const Stmt* current() const { return current_; }

 private:
  /// Not even a lenient run can go on after this fault.
  void requirePresent(bool isPresent, const char* reason) {
    if (!isPresent && leniency_) leniency_->note(Fault::MissedBarrier);
    requireDefined(isPresent, reason);
  }

  void runGroup(const std::array<int64_t, 3>& group) {
    const Launch& launch = program_.launch;
    std::array<int64_t, 3> size{};
    for (int d = 0; d < 3; d++) size[d] = std::min(launch.local[d], launch.global[d] - group[d] * launch.local[d]);
    std::vector<Item> items;
    forEachPoint(size, [&](const auto& id) { items.push_back({{group, id, size}}); });
    memory_.beginGroup(items.size());

    const size_t lanes = program_.teamSize() ? program_.teamSize() : items.size();
    while (true) {
      for (size_t first = 0; first < items.size(); first += lanes)
        runSubGroup(std::span(items).subspan(first, std::min(lanes, items.size() - first)));
      if (!meetAsGroup(items)) return;
      memory_.passMeeting();
    }
  }

  /// Runs until each work-item has finished or waits for the whole group. Of several sub-group functions that
  /// work-items wait at, the earliest goes first, so that they reconverge after a branch.
  void runSubGroup(std::span<Item> items) {
    while (true) {
      std::optional<size_t> earliest;
      for (Item& item : items) {
        runAlone(item);
        const Stmt* stmt = steps_[item.next].stmt;
        if (stmt && isForSubGroup(*stmt)) earliest = std::min(item.next, earliest.value_or(item.next));
      }
      if (!earliest) return;
      current_ = steps_[*earliest].stmt;
      if (current_->collective) {
        runCollective(items, *earliest);
        continue;
      }
      for (Item& item : items) requirePresent(item.next++ == *earliest, "a work-item misses a barrier");
      memory_.passSubGroupBarrier();
    }
  }

  /// Takes the group through the barrier or collective that it waits at. Returns false if it has finished.
  bool meetAsGroup(std::span<Item> items) {
    const size_t meeting = std::ranges::min(items, {}, &Item::next).next, finish = steps_.size() - 1;
    if (meeting == finish) return false;
    current_ = steps_[meeting].stmt;
    if (current_->collective) {
      runCollective(items, meeting);
      return true;
    }
    if (current_->kind == Stmt::Kind::GroupCopy) {
      runCopy(items, meeting);
      return true;
    }
    for (Item& item : items) {
      if (item.next == finish && program_.returnsEarly)
        leavesBeforeBarrier_ = true;
      else
        requirePresent(item.next++ == meeting, "a work-item misses a barrier");
    }
    memory_.passBarrier(current_->number == 1);
    return true;
  }

  void runCopy(std::span<Item> items, size_t meeting) {
    const std::vector<Expr>& operands = current_->operands;
    std::set<std::array<Word, 4>> requests;
    for (Item& item : items) {
      requirePresent(item.next++ == meeting, "a work-item misses a copy");
      Evaluator evaluator(program_, memory_, item.position);
      requests.insert({evaluator.scalar(operands[0]), evaluator.scalar(operands[1]), evaluator.scalar(operands[2]),
                       evaluator.scalar(operands[3])});
    }
    const auto [to, from, count, stride] = *requests.begin();
    requireDefined(requests.size() == 1 && stride != 0, "no valid copy that the group agrees on");
    const int64_t size = operands[0].type.elementSize();
    const auto element = [&](Word pointer, const Expr& operand, Wide index) {
      return memory_.advance(Address::fromWord(pointer),
                             index * size * (operand.type.pointsInto == Space::Global ? stride : 1));
    };
    for (Word index = 0; index < count; index++)
      memory_.copyForGroup(element(to, operands[0], index), element(from, operands[1], index), size);
  }

  void runCollective(std::span<Item> items, size_t meeting) {
    const Stmt& stmt = *current_;
    std::vector<std::optional<Contribution>> lanes(items.size());
    for (size_t lane = 0; lane < items.size(); lane++) {
      Evaluator evaluator(program_, memory_, items[lane].position);
      if (items[lane].next == meeting)
        lanes[lane] = {evaluator.scalar(stmt.operands[1]), evaluator.scalar(stmt.operands[2])};
      requirePresent(lanes[lane] || stmt.collective->party == Collective::Party::ActiveLanes,
                     "a work-item misses a collective");
    }
    for (size_t lane = 0; lane < items.size(); lane++) {
      if (!lanes[lane]) continue;
      const Word result = resultOf(*stmt.collective, stmt.operands[1].type.scalar, lanes, lane, program_.subGroupSize);
      Evaluator(program_, memory_, items[lane].position).assign(stmt.operands[0], {result});
      items[lane].next++;
    }
  }

  void runAlone(Item& item) {
    Evaluator evaluator(program_, memory_, item.position);
    while (steps_[item.next].kind != Step::Kind::Meet && steps_[item.next].kind != Step::Kind::Finish) {
      current_ = steps_[item.next].stmt;
      const size_t next = take(steps_[item.next], evaluator).value_or(item.next + 1);
      requireDefined(++stepCount_ < stepLimit || next > item.next, "too many iterations");
      item.next = next;
    }
  }

  /// Returns the target, if the step jumps.
  std::optional<size_t> take(const Step& step, Evaluator& evaluator) {
    const Stmt& stmt = *step.stmt;
    switch (step.kind) {
      case Step::Kind::Jump:
        return step.targets[0];
      case Step::Kind::JumpUnless:
        return evaluator.scalar(stmt.operands[0]) ? std::nullopt : std::optional(step.targets[0]);
      case Step::Kind::Select: {
        const auto selector = static_cast<int>(evaluator.scalar(stmt.operands[0]));
        return step.targets[std::ranges::find(stmt.cases, selector) - stmt.cases.begin()];
      }
      case Step::Kind::Enter:
        enter(stmt.number, evaluator);
        return std::nullopt;
      case Step::Kind::Draw:
        tickets_.draw(stmt, evaluator, memory_);
        // On the device, the losers pass the winners' block by.
        leavesBeforeBarrier_ |= std::ranges::count(stmt.blocks[0], Stmt::Kind::Barrier, &Stmt::kind) != 0;
        return std::nullopt;
      case Step::Kind::Log:
        tickets_.log(stmt, evaluator, memory_);
        return std::nullopt;
      default:
        evaluator.execute(stmt);
        return std::nullopt;
    }
  }

  /// The callee shares its caller's variables here, so a call only checks what the printed call would read.
  void enter(int function, Evaluator& evaluator) {
    try {
      for (const Expr& argument : argumentsByValue_[function]) evaluator.value(argument);
    } catch (const Invalid& invalid) {
      throw Undefined{invalid.reason};
    }
    for (int variable = 0; variable < std::ssize(program_.variables); variable++)
      if (program_.variables[variable].function == function) memory_.forget({variable, 0}, memory_.sizeOf(variable));
  }

  const Program& program_;
  Leniency* leniency_;
  std::map<int, std::vector<Expr>> argumentsByValue_;
  Memory memory_;
  Tickets tickets_;
  std::vector<Step> steps_;
  const Stmt* current_ = nullptr;
  int64_t stepCount_ = 0;
  bool leavesBeforeBarrier_ = false;
};

}  // namespace

std::variant<Expectation, Invalid> interpret(const Program& program, Leniency* leniency) {
  Interpreter interpreter(program, leniency);
  try {
    return interpreter.run();
  } catch (const Undefined& undefined) {
    return Invalid{undefined.reason, nullptr, interpreter.current()};
  } catch (const Invalid& invalid) {
    return invalid;
  }
}

}  // namespace weft::fuzz
