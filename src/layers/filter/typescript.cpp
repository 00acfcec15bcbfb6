#include <fmt/ranges.h>
#include <lacquer/filter_registry.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "base/field.h"

namespace lacquer {
namespace {

bool is_word_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) && c > 0; }

std::string key(const std::string& name) {
  const bool is_plain = !name.empty() && name[0] > '9' && std::ranges::all_of(name, is_word_character);
  return is_plain ? name : quoted_json(name);
}

/// Nothing in the text can end the comment.
std::string comment(std::string text, std::string_view indent) {
  for (std::size_t at = 0; (at = text.find("*/", at)) != std::string::npos;) text.insert(++at, " ");
  return text.empty() ? "" : fmt::format("{}/** {} */\n", indent, text);
}

std::string type_of(const Param& param) {
  std::string options;
  for (const std::string& option : param.options) options += " | " + quoted_json(option);
  switch (param.type) {
    case ParamType::boolean: return "boolean";
    case ParamType::color: return "string";
    case ParamType::gradient: return "GradientMapStop[]";
    case ParamType::length:
    case ParamType::angle: return "number | string";
    default:
      if (param.components == 1) return "number" + options;
      return fmt::format("[{}]", fmt::join(std::vector<std::string_view>(param.components, "number"), ", "));
  }
}

/// `hueRotate` and `hue-rotate` both give `HueRotateParams`, so the second gets a number.
std::string type_name(std::string_view name, std::set<std::string>& taken) {
  std::string stem;
  for (bool starts_word = true; const char c : name) {
    if (is_word_character(c)) stem += starts_word && c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
    starts_word = !is_word_character(c);
  }
  if (stem.empty() || stem[0] <= '9') stem.insert(0, "Filter");
  std::string chosen = stem + "Params";
  for (int i = 2; !taken.insert(chosen).second; ++i) chosen = fmt::format("{}Params{}", stem, i);
  return chosen;
}

}  // namespace

std::string FilterRegistry::typescript() const {
  std::string types, interfaces;
  std::set<std::string> taken;
  for (const FilterFamily family : {FilterFamily::filter, FilterFamily::morph}) {
    interfaces += fmt::format("\nexport interface {} {{\n", family == FilterFamily::morph ? "MorphFilters" : "Filters");
    for (const std::string& name : names(family)) {
      const FilterRef filter = unwrap(find(name));
      const std::string type = type_name(name, taken);
      std::string fields;
      for (const Param& param : filter->params)
        fields += fmt::format("{}  {}: {};\n", comment(param.description, "  "), key(param.name), type_of(param));
      types += fmt::format("\n{}export type {} = {};\n", comment(filter->description, ""), type,
                           fields.empty() ? "Record<string, never>" : "{\n" + fields + "}");
      interfaces += fmt::format("  {}: {};\n", key(name), type);
    }
    interfaces += "}\n";
  }
  return "// Written by `lacquer types`. Do not edit.\n\nexport type GradientMapStop = { color: string; position?: "
         "number };\n" +
         types + interfaces;
}

}  // namespace lacquer
