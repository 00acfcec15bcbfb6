#include "effects/volumes/override.h"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "base/schema.h"
#include "effects/library_state.h"
#include "effects/look.h"
#include "effects/spec.h"

namespace lacquer {
namespace {

Override load_override(const EffectOverride& written, const Library& library, SlotCounter& slots) {
  Stack scratch(library);
  Entry& entry = *unwrap(scratch.add(written.use));
  const Effect& effect = *entry.effect();
  Override made{.slot = slots.next(entry.effect()), .effect = entry.effect(), .enabled = written.enabled};
  made.slot_id = made.slot.id();
  made.defaults.assign_range(entry.held());
  made.values.resize(effect.params.size());
  if (written.weight) made.weight = unwrap(to_weight(*written.weight));
  for (const auto& [name, value] : written.params) {
    unwrap(entry.set(name, value));
    const std::size_t index = find_param(effect.params, name, effect.name);
    made.values[index] = entry.held()[index];
  }
  return made;
}

void lay_over(Override& under, Override over) {
  for (std::size_t i = 0; i < over.values.size(); ++i)
    if (const Entry::Held* kept = under.value_for(*over.effect, i); kept && !over.values[i]) over.values[i] = *kept;
  if (!over.weight) over.weight = under.weight;
  under = std::move(over);
}

void check_count(std::size_t effects, const Location& where = {}) {
  if (effects > Stack::max_entries)
    fail(Code::limit, where, fmt::format("a volume can have {} effects", Stack::max_entries));
}

}  // namespace

std::uint64_t Slot::id() const {
  return std::hash<std::string>()(fmt::format("{} {}", nth, effect)) | std::uint64_t{1} << 63;
}

Slot SlotCounter::next(const EffectRef& effect) {
  std::string use = library_.state().use_of(effect);
  if (use.empty()) use = effect->name;
  // A look and a profile in two folders spell one file's path in two ways.
  if (std::error_code error; is_path(use))
    if (const auto whole = std::filesystem::absolute(use, error); !error) use = whole.lexically_normal().string();
  return {use, seen_[use]++};
}

const Entry::Held* Override::value_for(const Effect& version, std::size_t param) const {
  if (&version != effect.get()) {
    const auto kind = [](const Param& each) {
      return std::tie(each.name, each.type, each.components, each.storage, each.options, each.table);
    };
    const auto own = std::ranges::find(effect->params, kind(version.params[param]), kind);
    if (own == effect->params.end()) return nullptr;
    param = own - effect->params.begin();
  }
  const std::optional<Entry::Held>& value = values[param];
  return value ? &*value : nullptr;
}

bool Override::sets_an_image() const {
  for (const auto& [param, value] : std::views::zip(effect->params, values))
    if (param.type == ParamType::image && value) return true;
  return false;
}

std::vector<EffectOverride> read_overrides(const Field& parent, const Library& library) {
  std::vector<EffectOverride> effects;
  for (const Field& table : parent.entries("effect")) {
    check_count(effects.size() + 1, table.where());
    WrittenEntry entry = read_entry(table, library);
    effects.push_back({library.state().use_of(entry.effect), std::move(entry.settings), entry.weight, entry.enabled});
  }
  return effects;
}

Overrides load_overrides(const std::vector<EffectOverride>& effects, const Library& library, Overrides profile) {
  check_count(effects.size());
  SlotCounter slots(library);
  for (const EffectOverride& written : effects) {
    Override own = load_override(written, library, slots);
    const auto under = std::ranges::find(profile, own.slot_id, &Override::slot_id);
    if (under == profile.end())
      profile.push_back(std::move(own));
    else
      lay_over(*under, std::move(own));
  }
  return profile;
}

}  // namespace lacquer
