#include <fmt/ranges.h>
#include <lacquer/param.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/css.h"
#include "base/failure.h"
#include "base/text.h"

namespace lacquer {
namespace {

using Numbers = std::vector<double>;

std::string describe(const Param& param) {
  if (!param.options.empty()) return fmt::format("one of {}", join(param.options));
  switch (param.type) {
    case ParamType::boolean: return "true or false";
    case ParamType::integer: return "a whole number";
    case ParamType::color: return "a colour: CSS such as #rrggbb, or three or four numbers";
    case ParamType::gradient: return "colour stops, such as 'red, #00f 40%'";
    case ParamType::length: return "a length in px";
    case ParamType::angle: return "an angle: degrees, or a number with deg, rad, grad or turn";
    case ParamType::image: return "the path of an image";
    default: return param.components == 1 ? "a number" : fmt::format("{} numbers", param.components);
  }
}

[[noreturn]] void refuse(const Param& param, const Value& value, std::string hint = {}) {
  const std::string given = value.numbers.empty() ? value.text : fmt::format("{}", fmt::join(value.numbers, ","));
  fail(Code::bad_value, {}, fmt::format("'{}' needs {}, not '{}'", param.name, describe(param), given),
       std::move(hint));
}

/// Numbers between commas or spaces, perhaps in brackets.
Numbers parse_list(std::string text) {
  std::ranges::replace_if(text, [](char c) { return std::string_view(",[]()\t").contains(c); }, ' ');
  Numbers numbers;
  for (const std::string_view word : split(text, ' ')) {
    if (word.empty()) continue;
    const auto number = parse_number(word);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

/// Empty if the text means nothing for this parameter.
Numbers parse(const Param& param, std::string_view given) {
  const std::string text = to_lower(trim(given));
  if (param.type == ParamType::boolean && (text == "true" || text == "false")) return {text == "true" ? 1.0 : 0.0};
  if (const auto color = param.type == ParamType::color ? css::parse_color(text, param.space) : std::nullopt)
    return {color->begin(), color->end()};
  if (param.type == ParamType::gradient) {
    const std::vector<css::Stop> stops = css::parse_stops(text, param.space);
    return stops.empty() ? Numbers{} : css::gradient_numbers(stops);
  }
  for (std::size_t i = 0; i < param.options.size(); ++i)
    if (equal_ignoring_case(param.options[i], text)) return {static_cast<double>(i)};
  if (const auto degrees = param.type == ParamType::angle ? css::parse_angle(text) : std::nullopt) return {*degrees};
  if (param.type == ParamType::length && text.ends_with("px")) return parse_list(text.substr(0, text.size() - 2));
  return parse_list(text);
}

std::pair<double, double> range_of(const Param& param) {
  if (param.type == ParamType::boolean) return {0, 1};
  if (!param.options.empty()) return {0, static_cast<double>(param.options.size() - 1)};
  switch (param.storage) {
    case Param::Storage::i32: return {INT32_MIN, INT32_MAX};
    case Param::Storage::u32: return {0, UINT32_MAX};
    case Param::Storage::f16: return {-65504, 65504};
    default: return {std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
  }
}

Numbers to_numbers(const Param& param, const Value& value) {
  Numbers numbers = value.numbers.empty() ? parse(param, value.text) : value.numbers;
  if (param.type == ParamType::color && (numbers.size() == 3 || numbers.size() == 4))
    numbers.resize(param.components, 1.0);
  if (param.type != ParamType::color && param.type != ParamType::gradient && numbers.size() == 1)
    numbers.resize(param.components, numbers[0]);
  if (std::cmp_not_equal(numbers.size(), param.components))
    refuse(param, value, param.components == 1 && numbers.size() == 2 ? "write decimals with a point, as in 0.5" : "");

  const bool whole = param.type == ParamType::integer || param.type == ParamType::boolean ||
                     param.storage == Param::Storage::i32 || param.storage == Param::Storage::u32;
  const auto [lowest, highest] = range_of(param);
  for (const double number : numbers) {
    if (std::isnan(number) || number < lowest || number > highest)
      refuse(param, value, fmt::format("the shader can take {:g} to {:g}", lowest, highest));
    if (whole && number != std::trunc(number)) refuse(param, value, "it cannot have a fraction");
  }
  return numbers;
}

}  // namespace

Result<Value> coerce(const Param& param, const Value& value) {
  return capture([&] {
    if (param.type != ParamType::image) return Value(to_numbers(param, value));
    if (!value.numbers.empty()) refuse(param, value);
    return value;
  });
}

}  // namespace lacquer
