// The random kernels are only as good as their judge.
#include "tests/random_kernels/generator/generator.h"
#include "tests/random_kernels/host/diagnosis.h"
#include "tests/random_kernels/runner/findings.h"
#include "tests/random_kernels/runner/shrinker.h"
#include "tests/random_kernels/tree/builder.h"
#include "tests/support/fixture.h"

namespace weft::fuzz {
namespace {

/// Two groups of four work-items, with a buffer and a local array.
class Oracle : public test::DeviceTest {
 protected:
  Program programOf(Block body) const {
    return {.variables = {{.space = Space::Global, .isArgument = true}, {.space = Space::Local, .count = 4}},
            .functions = {{std::move(body)}},
            .launch = {.global = {8, 1, 1}, .local = {4, 1, 1}}};
  }

  std::string objectionTo(Block body, int subGroupSize = 0) const {
    Program program = programOf(std::move(body));
    program.subGroupSize = subGroupSize;
    const auto outcome = interpret(program);
    return std::holds_alternative<Invalid>(outcome) ? std::get<Invalid>(outcome).reason : "none";
  }

  const Expr buffer{.kind = Expr::Kind::Variable, .type = Type().pointerInto(Space::Global), .number = 0};
  const Expr tile{.kind = Expr::Kind::Variable, .type = Type().pointerInto(Space::Local), .number = 1};
  const Expr me = convert(Scalar::Int, query(Query::LocalId));
  const Expr result = element(buffer, query(Query::GlobalId));
  const Stmt barrier{Stmt::Kind::Barrier};
  const Stmt publish = assign(element(tile, me), me);
  const Stmt collect = assign(result, element(tile, (me + 1) % 4));
};

TEST_F(Oracle, RejectsWhatIsUndefined) {
  EXPECT_EQ(objectionTo({publish, barrier, collect}), "none");
  EXPECT_EQ(objectionTo({publish, barrier, collect, publish}), "data race");
  EXPECT_EQ(objectionTo({assign(element(buffer, me), query(Query::GroupId))}), "data race");
  EXPECT_EQ(objectionTo({collect}), "read of an unknown value");
  EXPECT_EQ(objectionTo({branch(apply("<", me, 3), {barrier})}), "a work-item misses a barrier");
  EXPECT_EQ(objectionTo({assign(element(tile, me + 1), me)}), "access past the end");
  EXPECT_EQ(objectionTo({assign(result, me + 0x7fff'fffd)}), "signed overflow");
  EXPECT_EQ(objectionTo({loop(me, {}, {})}), "too many iterations");
}

TEST_F(Oracle, OrdersACopyOnlyWithWhatFollowsIt) {
  const Expr source = offset(buffer, literal(Scalar::Int, 8));
  const Stmt copy{Stmt::Kind::GroupCopy, {tile, source, literal(Scalar::Int, 4), literal(Scalar::Int, 1)}};
  EXPECT_EQ(objectionTo({publish, barrier, copy, collect}), "none");
  EXPECT_EQ(objectionTo({publish, copy}), "data race");
  EXPECT_EQ(objectionTo({branch(me, {copy})}), "a work-item misses a copy");
}

TEST_F(Oracle, OrdersOnlyASubGroupAtItsBarrier) {
  const Stmt meet{Stmt::Kind::SubGroupBarrier};
  EXPECT_EQ(objectionTo({publish, meet, collect}, 4), "none");
  EXPECT_EQ(objectionTo({publish, meet, collect, publish}, 4), "data race");
  EXPECT_EQ(objectionTo({publish, barrier, collect, meet, publish}, 2), "data race");
}

TEST_F(Oracle, OrdersOnlyVolatileArraysWithinAWarp) {
  Program program = programOf({publish, {Stmt::Kind::SubGroupBarrier}, assign(element(tile, (me + 1) % 4), me)});
  program.usesWarps = true;
  EXPECT_FALSE(caseOf(program));
  program.variables[tile.number].isVolatile = true;
  EXPECT_TRUE(caseOf(program));
}

TEST_F(Oracle, AcceptsTicketsInAnyOrderButNoneTwiceOrSkipped) {
  Program program = programOf({});
  program.launch.global[0] = 4;
  const auto declare = [&](const Variable& variable) {
    program.variables.push_back(variable);
    return Expr{.kind = Expr::Kind::Variable,
                .type = variable.isArray() ? variable.type.pointerInto(variable.space) : variable.type,
                .number = static_cast<int>(program.variables.size()) - 1};
  };
  const Variable zeros{.type = Scalar::UInt, .space = Space::Global, .isArgument = true, .value = 0};
  const Expr ticket = declare({Scalar::UInt}), won = declare({}), log = declare(zeros);
  const auto logAt = [&](const Expr& index) { return Stmt{Stmt::Kind::LogTicket, {offset(log, index), ticket, won}}; };
  program.functions[0].body = {
      {Stmt::Kind::TryLock, {declare(zeros), declare(zeros), ticket, won}, {{logAt(me), logAt(me + 4)}}}};
  const Case tested = caseOf(program).value();
  const auto judge = [&](std::array<uint32_t, 8> logs) {
    return tested.expected.tickets.objectionTo([&](Address address) { return logs.at(address.offset / 4); });
  };
  EXPECT_EQ(runOnDevice(*this, tested), "");
  EXPECT_EQ(judge({2, 0, 1, 0, 2, 0, 1, 0}), "");
  EXPECT_EQ(judge({2, 0, 1, 0, 2, 0, 2, 0}), "one attempt has the tickets 1 and 2");
  EXPECT_EQ(judge({2, 0, 2, 1, 2, 0, 2, 1}), "ticket 2 was drawn twice");
  EXPECT_EQ(judge({3, 0, 1, 0, 3, 0, 1, 0}), "a ticket below 3 was skipped");
  EXPECT_EQ(judge({}), "nobody won a free lock");
}

TEST_F(Oracle, NoticesOneWrongElement) {
  Case tested = caseOf(programOf({publish, barrier, collect})).value();
  EXPECT_EQ(runOnDevice(*this, tested), "");
  tested.expected.buffers.at(0).after[6 * sizeof(int)] = 9;
  EXPECT_EQ(runOnDevice(*this, tested), "wrong result:\n  buffer0[6] is 3, not 9");
}

TEST_F(Oracle, DemandsOnlyTheFindingsThatAreCertain) {
  using enum Fault;
  const BufferImages buffers = caseOf(programOf({publish, barrier, collect})).value().expected.buffers;
  const auto faultsOf = [&](Block body) { return diagnose(programOf(std::move(body)), buffers); };
  EXPECT_EQ(faultsOf({publish, barrier, collect}), std::set<Fault>());
  EXPECT_EQ(faultsOf({publish, collect}), std::set{Race});
  EXPECT_EQ(faultsOf({assign(element(buffer, query(Query::GlobalId) + 1), me)}), std::set{StrayIndex});
  EXPECT_EQ(faultsOf({collect}), std::set{UnwrittenRead});
  EXPECT_EQ(faultsOf({branch(me, {barrier})}), std::set{MissedBarrier});
  EXPECT_EQ(faultsOf({publish, branch(me, {barrier}), collect}), (std::set{Race, MissedBarrier}));
  EXPECT_EQ(faultsOf({publish, collect, barrier, branch(me, {barrier})}), std::set{Race});
  EXPECT_EQ(faultsOf({assign(result, element(tile, me) & 0)}), std::nullopt);
  EXPECT_EQ(faultsOf({loop(apply("==", element(tile, me + 4), 0), {}, {})}), std::nullopt);
}

TEST_F(Oracle, ExcusesARaceOnlyIfAReleaseAndAnAcquireMayOrderIt) {
  const BufferImages buffers = caseOf(programOf({publish, barrier, collect})).value().expected.buffers;
  const auto update = [&](std::string_view order, const Expr& cell) {
    return Stmt{
        .kind = Stmt::Kind::Atomic, .operands = {cell, me}, .operation = &operationNamed("|"), .memoryOrder = order};
  };
  const Stmt peek = branch(apply("==", me, 1), {assign(result, element(tile, me - 1))});
  const auto isExcused = [&](Block body) {
    const auto due = diagnose(programOf(std::move(body)), buffers);
    EXPECT_TRUE(!due || due == std::set{Fault::Race});
    return !due;
  };
  const Expr shared = offset(tile, literal(Scalar::Int, 3)), own = offset(buffer, query(Query::GlobalId));
  const Stmt clear = assign(element(tile, me), me & 0), write = branch(apply("==", me, 0), {publish});
  EXPECT_TRUE(isExcused({clear, barrier, write, update("acq_rel", shared), peek}));
  EXPECT_TRUE(isExcused({clear, barrier, write, update("release", shared), update("acquire", shared), peek}));
  EXPECT_TRUE(isExcused({write, update("seq_cst", buffer), peek}));
  for (const char* order : {"relaxed", "release", "acquire"})
    EXPECT_FALSE(isExcused({clear, barrier, write, update(order, shared), peek})) << order;
  EXPECT_FALSE(isExcused({write, update("acq_rel", buffer), peek}));
  EXPECT_FALSE(isExcused({write, update("seq_cst", own), peek}));
  EXPECT_FALSE(isExcused({update("seq_cst", buffer), write, peek}));
  EXPECT_FALSE(isExcused({write, peek, update("seq_cst", buffer)}));
}

TEST_F(Oracle, JudgesFindings) {
  const std::string race =
      "weft: race in kernel test: a read and a write at index 1 of `tile1`, in local memory\n  read\n";
  Case tested = caseOf(programOf({publish})).value();
  EXPECT_EQ(judgeFindings(tested, ""), "");
  EXPECT_EQ(judgeFindings(tested, race), "false race finding:\n" + race);
  tested.program.usesWarps = true;
  EXPECT_NE(judgeFindings(tested, race), "");
  tested.program.variables[tile.number].isVolatile = true;
  EXPECT_EQ(judgeFindings(tested, race + "wrong result:"), "wrong result:\n");
  tested.faults = {Fault::Race};
  EXPECT_EQ(judgeFindings(tested, race), "");
  tested.faults = {Fault::StrayIndex};
  EXPECT_EQ(judgeFindings(tested, race), "no out-of-bounds finding:\n" + race);
}

TEST_F(Oracle, ShrinksToWhatTheFailureNeeds) {
  const auto hasSwitch = [](const Case& tested) { return tested.source.find("switch") != std::string::npos; };
  Case tested;
  for (uint64_t seed = 1; !hasSwitch(tested); seed++) tested = caseOf(generate(seed, Features().set())).value();
  const Case shrunk = shrink(tested, hasSwitch);
  EXPECT_CONTAINS(shrunk.source, "switch");
  EXPECT_EQ(shrunk.program.launch.itemCount(), 1);
  EXPECT_TRUE(variablesReached(shrunk.program, 0).empty()) << shrunk.source;
}

}  // namespace
}  // namespace weft::fuzz
