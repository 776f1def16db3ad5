// Writes flat JSON objects, one to a line.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bench {

class JsonObject {
 public:
  void add(std::string_view key, std::string_view text);
  void add(std::string_view key, double number);
  void add(std::string_view key, std::span<const double> numbers);

  std::string toString() const { return "{" + members_ + "}"; }

 private:
  void addMember(std::string_view key, const std::string& json);

  std::string members_;
};

}  // namespace bench
