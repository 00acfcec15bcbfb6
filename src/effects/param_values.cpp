#include "effects/param_values.h"

#include <ranges>

#include "base/failure.h"
#include "base/schema.h"

namespace lacquer {

std::vector<Value> values_of(std::span<const Param> params, std::span<const Setting> settings, std::string_view owner) {
  std::vector<Value> values(std::from_range, std::views::transform(params, &Param::default_value));
  for (const auto& [name, value] : settings) {
    const std::size_t index = find_param(params, name, owner);
    values[index] = unwrap(coerce(params[index], value));
  }
  for (const auto& [param, value] : std::views::zip(params, values))
    if (value.numbers.empty() && param.type != ParamType::image)
      fail(Code::bad_value, {}, fmt::format("'{}' needs a value for '{}', which has no default", owner, param.name));
  return values;
}

double clock_at(const Clock& clock, double start, double time, std::span<const Param> params,
                std::span<const Value> values) {
  const double rate = clock.rate.empty() ? 1 : values[find_param(params, clock.rate, "the shader")].numbers[0];
  return clock.wrapped(start + rate * time);
}

}  // namespace lacquer
