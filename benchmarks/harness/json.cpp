#include "benchmarks/harness/json.h"

#include <cstdio>

namespace bench {
namespace {

std::string toJson(std::string_view text) {
  std::string json = "\"";
  for (const unsigned char character : text) {
    if (character < ' ' || character == '"' || character == '\\') {
      char escape[sizeof("\\u0000")];
      std::snprintf(escape, sizeof(escape), "\\u%04x", character);
      json += escape;
    } else {
      json += character;
    }
  }
  return json + '"';
}

std::string toJson(double number) {
  char json[32];
  std::snprintf(json, sizeof(json), "%.6g", number);
  return json;
}

}  // namespace

void JsonObject::add(std::string_view key, std::string_view text) { addMember(key, toJson(text)); }

void JsonObject::add(std::string_view key, double number) { addMember(key, toJson(number)); }

void JsonObject::add(std::string_view key, std::span<const double> numbers) {
  std::string elements;
  for (const double number : numbers) {
    if (!elements.empty()) elements += ", ";
    elements += toJson(number);
  }
  addMember(key, "[" + elements + "]");
}

void JsonObject::addMember(std::string_view key, const std::string& json) {
  if (!members_.empty()) members_ += ", ";
  members_ += toJson(key) + ": " + json;
}

}  // namespace bench
