#include "editor/toml/literal.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace lacquer::editor {
namespace {

std::string list_of(const auto& numbers) {
  std::vector<std::string> items;
  items.reserve(numbers.size());
  for (const double number : numbers) items.push_back(literal(number).text);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

Literal color_literal(std::span<const double> numbers, ColorSpace space) {
  if (numbers.size() == 4 && numbers[3] == 1) numbers = numbers.first(3);
  std::string hex = "#";
  std::vector<double> rounded;
  bool is_exact = true;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const double code = 255 * (i < 3 && space == ColorSpace::linear ? linear_to_srgb(numbers[i]) : numbers[i]);
    is_exact &= code > -0.5 && code < 255.5 && std::abs(code - std::round(code)) < 1e-3;
    if (is_exact) hex += fmt::format("{:02x}", std::lround(code));
    rounded.push_back(std::round(numbers[i] * 1e4) / 1e4);
  }
  return is_exact ? literal(hex) : Literal{list_of(rounded)};
}

}  // namespace

Literal literal(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char byte : text) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += byte < 0x20 || byte == 0x7F ? fmt::format("\\u{:04X}", byte) : std::string(1, static_cast<char>(byte));
  }
  return {quoted + '"'};
}

Literal literal(double number) {
  if (number == std::trunc(number) && std::abs(number) < 1e15) return {fmt::to_string(std::llround(number))};
  return {fmt::to_string(static_cast<float>(number))};
}

Literal literal(std::span<const float> numbers) { return {list_of(numbers)}; }
Literal boolean_literal(bool value) { return {value ? "true" : "false"}; }

Literal literal(const Param& param, const Value& value) {
  if (value.numbers.empty()) return literal(value.text);
  if (param.type == ParamType::boolean) return boolean_literal(value.numbers[0] != 0);
  if (param.type == ParamType::color) return color_literal(value.numbers, param.space);
  if (!param.options.empty()) return literal(param.options.at(static_cast<std::size_t>(value.numbers[0])));
  return value.numbers.size() == 1 ? literal(value.numbers[0]) : Literal{list_of(value.numbers)};
}

Literal path_literal(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code ignored;
  return literal(
      std::filesystem::absolute(file, ignored).lexically_normal().lexically_proximate(folder).generic_string());
}

std::string key_text(std::string_view key) {
  const auto is_bare = [](unsigned char byte) {
    return (byte < 0x80 && std::isalnum(byte)) || byte == '_' || byte == '-';
  };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? std::string(key) : literal(key).text;
}

}  // namespace lacquer::editor
