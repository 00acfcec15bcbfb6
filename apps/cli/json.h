#pragma once

#include <fmt/base.h>
#include <lacquer/param.h>

#include <nlohmann/json.hpp>

namespace lacquer::cli {

using Json = nlohmann::ordered_json;

/// A coerced value, as it would be written.
inline Json to_json(const Param& param, const Value& value) {
  const std::vector<double>& numbers = value.numbers;
  if (param.type == ParamType::image) return value.text;
  if (param.type == ParamType::boolean) return numbers[0] != 0;
  if (param.type != ParamType::integer) return numbers.size() == 1 ? Json(numbers[0]) : Json(numbers);
  const auto whole = static_cast<std::int64_t>(numbers[0]);
  return whole >= 0 && whole < std::ssize(param.options) ? Json(param.options[whole]) : Json(whole);
}

/// File names and comments need not be UTF-8; what is not becomes U+FFFD.
inline void print(const Json& json) { fmt::println("{}", json.dump(2, ' ', false, Json::error_handler_t::replace)); }

}  // namespace lacquer::cli
