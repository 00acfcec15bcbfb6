#include <lacquer/filter_registry.h>

#include <algorithm>
#include <ranges>

#include "base/failure.h"
#include "base/text.h"
#include "effects/library_state.h"
#include "layers/filter/builtins.h"
#include "layers/filter/make_filter.h"

namespace lacquer {

struct FilterRegistry::State {
  std::vector<EffectRef> effects_of(const FilterDesc& desc) const {
    std::vector<EffectRef> effects;
    effects.reserve(desc.shaders.size());
    for (const std::string& shader : desc.shaders) effects.push_back(unwrap(library.find(shader)));
    return effects;
  }

  FilterRef add(FilterDesc desc, std::optional<FilterFamily> family) {
    std::vector<EffectRef> effects = effects_of(desc);
    Filter made = filter::make_filter(std::move(desc), std::move(effects));
    if (family && made.family != family)
      fail(Code::contract, {},
           fmt::format("'{}' is {}", made.name, family == FilterFamily::morph ? "not a morph" : "a morph"),
           "a morph has a `// @morph` line, or uses the prelude's morph functions");
    ++revision;
    ++library.state().revision;
    FilterRef& slot = added[made.name];
    return slot = std::make_shared<const Filter>(std::move(made));
  }

  /// Of every name, with the added ones in the place of built-in ones.
  std::map<std::string, FilterFamily, std::less<>> families() const {
    auto all = filter::builtin_families();
    for (const auto& [name, each] : added) all[name] = each->family;
    return all;
  }

  FilterRef named(std::string_view name) const {
    const auto found = added.find(name);
    return found != added.end() ? found->second : filter::builtin(name);
  }

  Library library;
  std::map<std::string, FilterRef, std::less<>> added;
  std::uint64_t revision = library.state().revision;  ///< Lags behind the library's until a refresh.
};

FilterRegistry::FilterRegistry(Library library) : state_(std::make_shared<State>(std::move(library))) {}

Result<FilterRef> FilterRegistry::add_filter(FilterDesc desc) {
  return capture([&] { return state_->add(std::move(desc), FilterFamily::filter); });
}

Result<FilterRef> FilterRegistry::add_morph(FilterDesc desc) {
  return capture([&] { return state_->add(std::move(desc), FilterFamily::morph); });
}

Result<FilterRef> FilterRegistry::add(const std::string& path, const std::string& name) {
  return capture([&] { return state_->add({.name = name, .shaders = {path}}, std::nullopt); });
}

Result<FilterRef> FilterRegistry::find(std::string_view name) const {
  return capture([&] {
    if (FilterRef found = state_->named(name)) return found;
    const std::vector<std::string> known(std::from_range, std::views::keys(state_->families()));
    for (const std::string& each : known)
      if (equal_ignoring_case(each, name)) return state_->named(each);
    const std::string hint = suggest(name, known);
    fail(Code::unknown_effect, {}, fmt::format("there is no filter or morph '{}'", name),
         hint.empty() ? "`lacquer list filters` and `lacquer list morphs` show the built-in ones" : hint);
  });
}

Result<FilterRef> FilterRegistry::find_builtin(std::string_view name) {
  return capture([&] {
    if (FilterRef found = filter::builtin(name)) return found;
    fail(Code::unknown_effect, {}, fmt::format("there is no built-in filter '{}'", name));
  });
}

std::vector<std::string> FilterRegistry::names(FilterFamily family) const {
  std::vector<std::string> names;
  for (const auto& [name, its_family] : state_->families())
    if (its_family == family) names.push_back(name);
  return names;
}

std::vector<FilterRef> FilterRegistry::select(const PrecompileFilters& wanted,
                                              std::vector<StyleWarning>& warnings) const {
  std::vector<FilterRef> selected;
  const auto take = [&](const FilterSelection& selection, std::string_view group, const auto& belongs) {
    std::vector<std::string> members;
    for (const auto& [name, family] : state_->families())
      if (belongs(state_->added.contains(name), family)) members.push_back(name);
    for (const std::string& name : selection.value_or(members)) {
      if (std::ranges::contains(members, name))
        selected.push_back(state_->named(name));
      else
        warnings.emplace_back("precompileFilters", name,
                              diagnose(Code::unknown_effect, {}, fmt::format("'{}' is not one of the {}", name, group),
                                       suggest(name, members)));
    }
  };
  take(wanted.builtins, "built-ins", [](bool added, FilterFamily) { return !added; });
  take(wanted.filters, "added filters",
       [](bool added, FilterFamily family) { return added && family == FilterFamily::filter; });
  take(wanted.morphs, "added morphs",
       [](bool added, FilterFamily family) { return added && family == FilterFamily::morph; });
  return selected;
}

const Library& FilterRegistry::library() const { return state_->library; }

std::uint64_t FilterRegistry::revision() const { return state_->revision; }

Reload FilterRegistry::refresh() {
  Reload reload;
  const std::uint64_t latest = state_->library.state().revision;
  if (std::exchange(state_->revision, latest) == latest) return reload;
  for (const FilterRef& before : std::ranges::to<std::vector>(std::views::values(state_->added))) {
    const Result<> result = capture([&] {
      if (state_->effects_of(before->desc) == before->effects) return;
      state_->add(before->desc, before->family);
      reload.changed = true;
    });
    if (!result) reload.errors.push_back(result.error());
  }
  return reload;
}

}  // namespace lacquer
