// Turns the structs of weft/fields.h into MessagePack and back. Equal values give equal bytes, so these can be hashed.
#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <variant>

#include <llvm/BinaryFormat/MsgPackReader.h>
#include <llvm/BinaryFormat/MsgPackWriter.h>
#include <llvm/Support/raw_ostream.h>

#include "weft/fields.h"

namespace weft {

template <class T>
concept HasFields = requires { Fields<T>::list; };

template <class T>
concept Enumeration = std::is_enum_v<T>;

class Encoder {
 public:
  explicit Encoder(llvm::raw_ostream& stream) : writer(stream) {}

  void write(bool value) { writer.write(value); }
  void write(std::unsigned_integral auto value) { writer.write(uint64_t{value}); }
  void write(Enumeration auto value) { writer.write(static_cast<uint64_t>(value)); }
  void write(const std::string& bytes) { writer.write(llvm::MemoryBufferRef(bytes, "")); }

  void write(const std::ranges::sized_range auto& elements) {
    writer.writeArraySize(elements.size());
    for (const auto& element : elements) write(element);
  }

  template <class... Alternatives>
  void write(const std::variant<Alternatives...>& value) {
    writer.writeArraySize(2);
    write(value.index());
    std::visit([this](const auto& alternative) { this->write(alternative); }, value);
  }

  template <HasFields T>
  void write(const T& value) {
    std::apply([&](const auto&... fields) { writeFields(value, fields...); }, Fields<T>::list);
  }

 private:
  template <class>
  struct Anything {
    template <class T>
    operator T() const;
  };

  template <class T, class... Members>
  void writeFields(const T& value, const Field<T, Members>&... fields) {
    static_assert(!requires { T{Anything<Members>{}..., Anything<void>{}}; }, "a member is missing from WEFT_FIELDS");
    writer.writeMapSize(sizeof...(fields));
    ((writer.write(llvm::StringRef(fields.name)), write(value.*fields.member)), ...);
  }

  llvm::msgpack::Writer writer;
};

/// Takes any bytes: it reads none outside them, and allocates only for elements that it has read.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : reader(llvm::StringRef(bytes)) {}

  bool read(bool& value);
  bool read(std::string& bytes);
  bool atEnd();

  template <std::unsigned_integral T>
  bool read(T& value) {
    if (!next(Type::UInt) || object.UInt > std::numeric_limits<T>::max()) return false;
    value = static_cast<T>(object.UInt);
    return true;
  }

  template <Enumeration T>
  bool read(T& value) {
    std::underlying_type_t<T> number{};
    if (!read(number)) return false;
    value = static_cast<T>(number);
    return true;
  }

  template <class T, size_t Size>
  bool read(std::array<T, Size>& elements) {
    return next(Type::Array) && object.Length == Size &&
           std::ranges::all_of(elements, [this](T& element) { return read(element); });
  }

  template <class T>
  bool read(std::vector<T>& elements) {
    if (!next(Type::Array)) return false;
    elements.clear();
    for (size_t left = object.Length; left != 0; --left)
      if (!read(elements.emplace_back())) return false;
    return true;
  }

  template <class... Alternatives>
  bool read(std::variant<Alternatives...>& value) {
    size_t wanted = 0;
    size_t index = 0;
    return next(Type::Array) && object.Length == 2 && read(wanted) &&
           ((index++ == wanted && read(value.template emplace<Alternatives>())) || ...);
  }

  template <HasFields T>
  bool read(T& value) {
    if (!next(Type::Map)) return false;
    for (size_t left = object.Length; left != 0; --left) {
      if (!next(Type::String)) return false;
      const auto readMember = [&, name = std::string_view(object.Raw)](const auto&... fields) {
        bool valid = false;
        const bool known = ((fields.name == name && (valid = read(value.*fields.member), true)) || ...);
        return known ? valid : skip();
      };
      if (!std::apply(readMember, Fields<T>::list)) return false;
    }
    return true;
  }

 private:
  using Type = llvm::msgpack::Type;

  bool next();
  bool next(Type type) { return next() && object.Kind == type; }
  bool skip();

  llvm::msgpack::Reader reader;
  llvm::msgpack::Object object;
};

template <class T>
std::string encode(const T& value) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  Encoder(stream).write(value);
  return bytes;
}

/// Nothing unless the bytes are exactly one T.
template <class T>
std::optional<T> decode(std::string_view bytes) {
  Decoder decoder(bytes);
  T value{};
  if (!decoder.read(value) || !decoder.atEnd()) return std::nullopt;
  return value;
}

}  // namespace weft
