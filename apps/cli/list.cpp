#include <fmt/ranges.h>

#include "base/failure.h"
#include "commands.h"
#include "json.h"

namespace lacquer::cli {
namespace {

Json to_json(const Param& param) {
  Json json{
      {"name", param.name}, {"type", to_string(param.type)}, {"default", cli::to_json(param, param.default_value)}};
  if (param.min) json["min"] = *param.min;
  if (param.max) json["max"] = *param.max;
  if (param.step) json["step"] = *param.step;
  if (!param.options.empty()) json["options"] = param.options;
  json.update({{"hidden", param.hidden}, {"clock", param.clock.has_value()}, {"description", param.description}});
  return json;
}

Json to_json(const std::vector<Param>& params) {
  Json listed = Json::array();
  for (const Param& param : params) listed.push_back(to_json(param));
  return listed;
}

Json to_json(const Filter& filter) {
  return {{"name", filter.name},
          {"description", filter.description},
          {"time", filter.time},
          {"params", to_json(filter.params)}};
}

Json to_json(const Effect& effect) {
  return {{"name", effect.name},
          {"description", effect.description},
          {"phase", to_string(effect.phase)},
          {"order", effect.order},
          {"params", to_json(effect.params)}};
}

/// As a SPEC would set it.
std::string assignment(const Param& param) {
  const std::vector<double>& numbers = param.default_value.numbers;
  if (param.type == ParamType::image)
    return fmt::format("{}={}", param.name, param.default_value.text.empty() ? "FILE" : param.default_value.text);
  if (param.type == ParamType::gradient) return param.name + "=COLOR,COLOR...";
  if (param.type == ParamType::boolean) return fmt::format("{}={}", param.name, numbers[0] != 0);
  if (!param.options.empty())
    return fmt::format("{}={}", param.name, param.options[static_cast<std::size_t>(numbers[0])]);
  return fmt::format("{}={:g}", param.name, fmt::join(numbers, ","));
}

std::string_view kind_of(const Effect& effect) { return to_string(effect.phase); }
std::string_view kind_of(const Filter& filter) { return filter.family == FilterFamily::morph ? "morph" : "filter"; }

void print_in_full(const auto& effect) {
  fmt::println("{} ({}): {}", effect.name, kind_of(effect), effect.description);
  for (const Param& param : effect.params) {
    std::string range = fmt::format("{}", fmt::join(param.options, "|"));
    if (param.min && param.max) range = fmt::format("{:g} to {:g}", *param.min, *param.max);
    fmt::println("  {:<24} {:<6} {:<14} {}", assignment(param), param.clock ? "clock" : to_string(param.type), range,
                 param.description);
  }
}

void print_in_short(const auto& effect) {
  std::vector<std::string> shown;
  for (const Param& param : effect.params)
    if (!param.hidden) shown.push_back(assignment(param));
  fmt::println("{:<21} {}", effect.name, effect.description);
  if (!shown.empty()) fmt::println("{:<21}   {}", "", fmt::join(shown, " "));
}

/// `uses` in full, or else `all` in short.
void list(const std::vector<std::string>& uses, const std::vector<std::string>& all, bool json, const auto& find) {
  Json listed = Json::array();
  for (const std::string& use : uses.empty() ? all : uses) {
    const auto found = unwrap(find(use));
    if (json)
      listed.push_back(to_json(*found));
    else
      uses.empty() ? print_in_short(*found) : print_in_full(*found);
  }
  if (json) print(listed);
}

}  // namespace

void list_effects(const std::vector<std::string>& uses, const StackArgs& context, bool json) {
  const Library library = make_stack(context).library();
  list(uses, library.names(), json, [&](const std::string& use) { return library.find(use); });
}

void list_filters(FilterFamily family, const std::vector<std::string>& uses, const StackArgs& context, bool json) {
  FilterRegistry registry(make_library(context));
  list(uses, registry.names(family), json, [&](const std::string& use) { return find_filter(use, registry); });
}

}  // namespace lacquer::cli
