#include "effects/spec.h"

#include <algorithm>
#include <filesystem>

#include "base/failure.h"
#include "base/schema.h"
#include "base/text.h"

namespace lacquer {
namespace {

/// Where the effect's name or path ends: at the first colon, unless a file's name holds that.
std::size_t end_of_use(std::string_view spec) {
  std::error_code ignored;
  for (std::size_t end = spec.size(); end != std::string_view::npos && end > 0; end = spec.rfind(':', end - 1))
    if (std::filesystem::is_regular_file(spec.substr(0, end), ignored)) return end;
  return std::min(spec.find(':'), spec.size());
}

/// A piece with no `=` carries on the value before it, so that vectors can have commas too.
std::vector<Setting> read_settings(std::string_view text) {
  std::vector<Setting> settings;
  for (const std::string_view piece : split(text, ',')) {
    const std::size_t equals = piece.find('=');
    if (trim(piece).empty()) continue;
    if (equals != std::string_view::npos)
      settings.push_back({std::string(trim(piece.substr(0, equals))), std::string(trim(piece.substr(equals + 1)))});
    else if (!settings.empty())
      settings.back().value.text.append(",").append(piece);
    else
      fail(Code::syntax, {}, fmt::format("expected key=value, not '{}'", piece));
  }
  return settings;
}

}  // namespace

Spec read_spec(std::string_view text) {
  const std::size_t end = end_of_use(text);
  return {std::string(trim(text.substr(0, end))), read_settings(text.substr(std::min(end + 1, text.size())))};
}

Result<Entry*> Stack::add_spec(std::string_view spec) {
  return capture([&] {
    auto [use, settings] = read_spec(spec);
    const EffectRef effect = unwrap(library_.find(use));

    float weight = 1;
    std::erase_if(settings, [&](const Setting& setting) {
      if (!equal_ignoring_case(setting.name, "weight") ||
          std::ranges::contains(effect->params, setting.name, &Param::name))
        return false;
      weight = unwrap(to_weight(setting.value));
      return true;
    });
    Entry* entry = unwrap(add(effect, settings));
    entry->weight = weight;
    return entry;
  });
}

}  // namespace lacquer
