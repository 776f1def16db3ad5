#include "tests/random_kernels/tree/type.h"

#include <algorithm>

namespace weft::fuzz {
namespace {

int64_t roundUp(int64_t size, int64_t alignment) { return (size + alignment - 1) / alignment * alignment; }

}  // namespace

std::string qualifier(Space space) {
  return std::array{"private ", "local ", "global ", "constant ", ""}[static_cast<int>(space)];
}

Type Type::pointerInto(Space space) const {
  Type pointer = *this;
  pointer.pointsInto = space;
  return pointer;
}

Type Type::pointee() const {
  Type element = *this;
  element.pointsInto.reset();
  return element;
}

int64_t Type::elementSize() const { return record ? record->size : sizeOf(scalar) * (lanes == 3 ? 4 : lanes); }

std::string Type::name() const {
  if (pointsInto) return qualifier(*pointsInto) + pointee().name() + "*";
  if (record) return record->name;
  constexpr std::array names{"char", "uchar", "short", "ushort", "int", "uint",
                             "long", "ulong", "float", "double", "half"};
  return names[static_cast<int>(scalar)] + (lanes > 1 ? std::to_string(lanes) : "");
}

Record::Record(std::string name, bool isUnion, std::vector<Field> fields)
    : name(std::move(name)), isUnion(isUnion), fields(std::move(fields)) {
  int64_t alignment = 1;
  for (Field& field : this->fields) {
    const int64_t element = field.type.elementSize();
    field.offset = isUnion ? 0 : roundUp(size, element);
    size = std::max(size, field.offset + element * std::max(field.count, 1));
    alignment = std::max(alignment, element);
  }
  size = roundUp(size, alignment);
}

std::vector<Component> componentsOf(const Type& type) {
  std::vector<Component> components;
  for (const Field& field : type.record ? type.record->fields : std::vector<Field>{{type}})
    for (int element = 0; element < std::max(field.count, 1); element++)
      for (int lane = 0; lane < field.type.lanes; lane++)
        components.push_back(
            {field.offset + element * field.type.elementSize() + lane * sizeOf(field.type.scalar), field.type.scalar});
  return components;
}

}  // namespace weft::fuzz
