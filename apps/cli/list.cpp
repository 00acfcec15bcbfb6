#include <fmt/ranges.h>

#include "base/failure.h"
#include "commands.h"
#include "json.h"

namespace lacquer::cli {
namespace {

Json default_of(const Param& param) {
  const std::vector<double>& numbers = param.default_value.numbers;
  if (param.type == ParamType::image) return param.default_value.text;
  if (param.type == ParamType::boolean) return numbers[0] != 0;
  if (param.type != ParamType::integer) return numbers.size() == 1 ? Json(numbers[0]) : Json(numbers);
  const auto whole = static_cast<std::int64_t>(numbers[0]);
  return param.options.empty() ? Json(whole) : Json(param.options[whole]);
}

Json to_json(const Param& param) {
  Json json{{"name", param.name}, {"type", to_string(param.type)}, {"default", default_of(param)}};
  if (param.min) json["min"] = *param.min;
  if (param.max) json["max"] = *param.max;
  if (param.step) json["step"] = *param.step;
  if (!param.options.empty()) json["options"] = param.options;
  json.update({{"hidden", param.hidden}, {"clock", param.clock.has_value()}, {"description", param.description}});
  return json;
}

Json to_json(const Effect& effect) {
  Json params = Json::array();
  for (const Param& param : effect.params) params.push_back(to_json(param));
  return {{"name", effect.name},
          {"description", effect.description},
          {"phase", to_string(effect.phase)},
          {"order", effect.order},
          {"params", params}};
}

/// As a SPEC would set it.
std::string assignment(const Param& param) {
  const std::vector<double>& numbers = param.default_value.numbers;
  if (param.type == ParamType::image)
    return fmt::format("{}={}", param.name, param.default_value.text.empty() ? "FILE" : param.default_value.text);
  if (param.type == ParamType::boolean) return fmt::format("{}={}", param.name, numbers[0] != 0);
  if (!param.options.empty())
    return fmt::format("{}={}", param.name, param.options[static_cast<std::size_t>(numbers[0])]);
  return fmt::format("{}={:g}", param.name, fmt::join(numbers, ","));
}

void print_in_full(const Effect& effect) {
  fmt::println("{} ({}): {}", effect.name, to_string(effect.phase), effect.description);
  for (const Param& param : effect.params) {
    std::string range = fmt::format("{}", fmt::join(param.options, "|"));
    if (param.min && param.max) range = fmt::format("{:g} to {:g}", *param.min, *param.max);
    fmt::println("  {:<24} {:<6} {:<14} {}", assignment(param), param.clock ? "clock" : to_string(param.type), range,
                 param.description);
  }
}

void print_in_short(const Effect& effect) {
  std::vector<std::string> shown;
  for (const Param& param : effect.params)
    if (!param.hidden) shown.push_back(assignment(param));
  fmt::println("{:<21} {}", effect.name, effect.description);
  if (!shown.empty()) fmt::println("{:<21}   {}", "", fmt::join(shown, " "));
}

}  // namespace

void list_effects(std::vector<std::string> uses, const StackArgs& context, bool json) {
  const Library library = make_stack(context).library();
  const auto show = uses.empty() ? print_in_short : print_in_full;
  if (uses.empty()) uses = library.names();
  Json listed = Json::array();
  for (const std::string& use : uses) {
    const EffectRef effect = unwrap(library.find(use));
    json ? listed.push_back(to_json(*effect)) : show(*effect);
  }
  if (json) print(listed);
}

}  // namespace lacquer::cli
