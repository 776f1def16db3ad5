#include "tests/random_kernels/host/evaluator.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "tests/random_kernels/host/images.h"

namespace weft::fuzz {
namespace {

using Kind = Expr::Kind;

/// The scalar that memory holds for a value of this type.
Scalar storedAs(const Type& type) { return type.pointsInto ? Scalar::ULong : type.scalar; }
int wordsIn(const Type& type) { return type.pointsInto ? 1 : type.lanes; }

Value eachLane(const Type& type, const auto& wordAt) {
  Value result;
  for (int lane = 0; lane < wordsIn(type); lane++) result[lane] = wordAt(lane);
  return result;
}

Value reinterpreted(const Value& value, const Type& from, const Type& to) {
  std::array<uint8_t, sizeof(Value)> bytes{};
  for (int lane = 0; lane < from.lanes; lane++) {
    const uint64_t bits = toBits(from.scalar, value[lane]);
    std::memcpy(&bytes[lane * sizeOf(from.scalar)], &bits, sizeOf(from.scalar));
  }
  return eachLane(to, [&](int lane) {
    uint64_t bits = 0;
    std::memcpy(&bits, &bytes[lane * sizeOf(to.scalar)], sizeOf(to.scalar));
    return fromBits(to.scalar, bits);
  });
}

bool isExactProduct(Word a, Word b, Word product) { return std::fma(toReal(a), toReal(b), -toReal(product)) == 0; }

}  // namespace

Evaluator::Evaluator(const Program& program, Memory& memory, const Position& position)
    : program_(program), memory_(memory), position_(position) {
  memory.switchTo(position.localLinearId());
}

Value Evaluator::value(const Expr& expr) {
  try {
    return compute(expr);
  } catch (const Undefined& undefined) {
    if (!expr.type.isNumber()) throw;
    throw Invalid{undefined.reason, &expr};
  }
}

Value Evaluator::compute(const Expr& expr) {
  const std::vector<Expr>& operands = expr.operands;
  switch (expr.kind) {
    case Kind::Literal:
      return eachLane(expr.type, [&](int) { return expr.word; });
    case Kind::Query:
      return {answer(expr.query, expr.number)};
    case Kind::Variable:
      return program_.variables[expr.number].isArray() ? Value{addressOf(expr).toWord()}
                                                       : load(addressOf(expr), expr.type);
    case Kind::Field:
      return expr.type.pointsInto ? Value{addressOf(expr).toWord()} : load(addressOf(expr), expr.type);
    case Kind::Element:
      return load(addressOf(expr), expr.type);
    case Kind::Swizzle:
      return pickComponents(expr);
    case Kind::Offset:
      return {indexed(operands[0], operands[1], 1).toWord()};
    case Kind::VectorLoad:
      // A half is the same Word as the float that it converts to.
      return load(indexed(operands[0], operands[1], expr.type.lanes), expr.type.with(operands[0].type.scalar));
    case Kind::Apply:
      return apply(expr);
    case Kind::Mix:
      return mix(expr);
    case Kind::Convert:
      return convert(expr);
    case Kind::Reinterpret:
      return reinterpreted(value(operands[0]), operands[0].type, expr.type);
    case Kind::Compose:
      return compose(expr);
    case Kind::Choose:
      return choose(expr);
    case Kind::And:
      return {scalar(operands[0]) && scalar(operands[1])};
    case Kind::Or:
      return {scalar(operands[0]) || scalar(operands[1])};
    case Kind::IsInSpace:
      return {program_.variables[Address::fromWord(scalar(operands[0])).variable].space == Space{expr.number}};
    case Kind::ImageRead:
      return ImageAccess(program_, memory_, operands[0].number).read(value(operands[1]), samplerOf(program_, expr));
  }
  return {};
}

/// A race on the other components is enough to reject a program, but not to demand a finding.
Value Evaluator::pickComponents(const Expr& expr) {
  const Expr& vector = expr.operands[0];
  if (!memory_.isLenient() || (vector.kind != Kind::Element && vector.kind != Kind::Field))
    return eachLane(expr.type, [&, whole = value(vector)](int lane) { return whole[expr.components[lane]]; });
  const Scalar type = expr.type.scalar;
  return eachLane(expr.type, [&, first = addressOf(vector)](int lane) {
    return memory_.load(first + expr.components[lane] * sizeOf(type), type);
  });
}

Address Evaluator::addressOf(const Expr& place) {
  switch (place.kind) {
    case Kind::Element:
      return indexed(place.operands[0], place.operands[1], 1);
    case Kind::Field:
      return addressOf(place.operands[0]) + place.operands[0].type.record->fields[place.number].offset;
    case Kind::Swizzle:
      return addressOf(place.operands[0]) + place.components[0] * sizeOf(place.type.scalar);
    default:
      return {program_.variables[place.number].aliasOf.value_or(place.number), 0};
  }
}

Address Evaluator::indexed(const Expr& pointer, const Expr& index, int elementsPerIndex) {
  const Word word = scalar(index);
  const Wide elements = isSigned(index.type.scalar) ? Wide{static_cast<int64_t>(word)} : Wide{word};
  if (pointer.kind == Kind::Field)
    requireDefined(0 <= elements && elements < pointer.operands[0].type.record->fields[pointer.number].count,
                   "index outside a field");
  // vloadn and vstoren take their index as a size_t.
  requireDefined(elementsPerIndex == 1 || elements >= 0, "negative vector index");
  return memory_.advance(Address::fromWord(scalar(pointer)), elements * elementsPerIndex * pointer.type.elementSize());
}

Value Evaluator::load(Address address, const Type& type) {
  return eachLane(type, [&](int lane) { return memory_.load(address + lane * sizeOf(type.scalar), storedAs(type)); });
}

void Evaluator::store(Address address, const Type& type, const Value& value) {
  for (int lane = 0; lane < wordsIn(type); lane++)
    memory_.store(address + lane * sizeOf(type.scalar), storedAs(type), value[lane]);
}

void Evaluator::assign(const Expr& place, const Value& value) {
  const Address address = addressOf(place);
  store(address, place.type, value);
  // Assigning a three-component vector, or a part of one, may overwrite the unused fourth.
  const Expr& whole = place.kind == Kind::Swizzle ? place.operands[0] : place;
  if (whole.type.isVector() && whole.type.lanes == 3)
    memory_.forget(addressOf(whole) + 3 * sizeOf(whole.type.scalar), sizeOf(whole.type.scalar));
}

void Evaluator::copyRecord(const Expr& to, const Expr& from) {
  const Address source = addressOf(from), target = addressOf(to);
  const std::vector<Component> components = componentsOf(to.type);
  std::vector<Word> words;
  words.reserve(components.size());
  for (const auto& [offset, scalar] : components) words.push_back(memory_.load(source + offset, scalar));
  memory_.forget(target, to.type.elementSize());
  for (size_t index = 0; index < words.size(); index++)
    memory_.store(target + components[index].offset, components[index].scalar, words[index]);
}

void Evaluator::updateAtomically(const Stmt& stmt) {
  const Scalar type = stmt.operands[1].type.scalar;
  const Word operand = scalar(stmt.operands[1]);
  requireExactTerm(type, operand);
  const int tally = stmt.operands.size() == 3 ? stmt.operands[2].number : -1;
  const Address cell = Address::fromWord(scalar(stmt.operands[0]));
  const Word old = memory_.update(cell, type, *stmt.operation, operand, tally);
  memory_.synchronize(cell, stmt);
  if (tally < 0) return;
  const Word updated = stmt.operation->compute(type, old, operand, 0);
  memory_.update({tally, 0}, Scalar::UInt, operationNamed("+"), fromBits(Scalar::UInt, updated * updated - old * old));
}

void Evaluator::execute(const Stmt& stmt) {
  const std::vector<Expr>& operands = stmt.operands;
  if (stmt.kind == Stmt::Kind::Atomic) {
    updateAtomically(stmt);
  } else if (stmt.kind == Stmt::Kind::ImageWrite) {
    ImageAccess(program_, memory_, operands[0].number).write(value(operands[1]), value(operands[2]));
  } else if (stmt.kind == Stmt::Kind::VectorStore) {
    const Type& given = operands[2].type;
    const Type stored = given.with(operands[0].type.scalar);
    store(indexed(operands[0], operands[1], given.lanes), stored,
          eachLane(given, [&, words = value(operands[2])](int lane) {
            return converted(words[lane], given.scalar, stored.scalar, Overflow::Undefined, stmt.rounding);
          }));
  } else if (operands[0].type.record && !operands[0].type.pointsInto) {
    copyRecord(operands[0], operands[1]);
  } else {
    assign(operands[0], value(operands[1]));
  }
}

Value Evaluator::apply(const Expr& expr) {
  const std::vector<Expr>& operands = expr.operands;
  const Value a = value(operands[0]);
  const Value b = operands.size() > 1 ? value(operands[1]) : a;
  const Value c = operands.size() > 2 ? value(operands[2]) : a;
  const Scalar type = operands[0].type.scalar;
  const Operation& operation = *expr.operation;
  return eachLane(expr.type, [&](int lane) {
    const Word result = operation.compute(type, a[lane], b[lane], c[lane]);
    if (isFloat(type) && program_.contracts && operation.name == "*")
      requireDefined(isExactProduct(a[lane], b[lane], result), "inexact product that may be fused");
    return operation.kind == Operation::Kind::Comparison && expr.type.isVector() ? -result : result;
  });
}

Value Evaluator::convert(const Expr& expr) {
  const Value from = value(expr.operands[0]);
  if (expr.type.pointsInto) return from;
  Overflow overflow = expr.isCast() ? Overflow::Cast : Overflow::Clamp;
  if (!program_.castsOutOfRange) overflow = Overflow::Undefined;
  if (expr.number == 1) overflow = Overflow::Saturate;
  return eachLane(expr.type, [&](int lane) {
    return converted(from[lane], expr.operands[0].type.scalar, expr.type.scalar, overflow, expr.rounding);
  });
}

Value Evaluator::mix(const Expr& expr) {
  const auto operand = [&](size_t index) {
    return index < expr.operands.size() ? value(expr.operands[index]) : Value{};
  };
  const MixedFunction::Call call{expr.type, expr.operands[0].type, operand(0), operand(1), operand(2)};
  return eachLane(expr.type, [&](int lane) { return expr.function->component(call, lane); });
}

Value Evaluator::choose(const Expr& expr) {
  const Value condition = value(expr.operands[0]);
  if (!expr.operands[0].type.isVector()) return value(expr.operands[condition[0] ? 1 : 2]);
  const Value a = value(expr.operands[1]), b = value(expr.operands[2]);
  return eachLane(expr.type, [&](int lane) { return static_cast<int64_t>(condition[lane]) < 0 ? a[lane] : b[lane]; });
}

Value Evaluator::compose(const Expr& expr) {
  Value result;
  auto* next = result.begin();
  for (const Expr& part : expr.operands) next = std::copy_n(value(part).begin(), part.type.lanes, next);
  std::fill(next, result.end(), Word{result[0]});
  return result;
}

Word Evaluator::answer(Query query, int dimension) const {
  const Launch& launch = program_.launch;
  const auto distance = [&](int along) {
    return position_.group[along] * launch.local[along] + position_.localId[along];
  };
  const int64_t linear = position_.localLinearId(), subGroupSize = program_.subGroupSize;
  const auto [width, height, depth] = position_.localSize;
  switch (query) {
    case Query::GlobalId:
      return launch.offset[dimension] + distance(dimension);
    case Query::LocalId:
      return position_.localId[dimension];
    case Query::GroupId:
      return position_.group[dimension];
    case Query::GlobalSize:
      return launch.global[dimension];
    case Query::LocalSize:
      return position_.localSize[dimension];
    case Query::GroupCount:
      return launch.groupCount(dimension);
    case Query::GlobalOffset:
      return launch.offset[dimension];
    case Query::EnqueuedLocalSize:
      return launch.local[dimension];
    case Query::LocalLinearId:
      return linear;
    case Query::GlobalLinearId:
      return distance(0) + launch.global[0] * (distance(1) + launch.global[1] * distance(2));
    case Query::SubGroupLocalId:
      return linear % subGroupSize;
    case Query::SubGroupId:
      return linear / subGroupSize;
    case Query::SubGroupSize:
      return std::min(subGroupSize, width * height * depth - linear / subGroupSize * subGroupSize);
  }
  return 0;
}

}  // namespace weft::fuzz
