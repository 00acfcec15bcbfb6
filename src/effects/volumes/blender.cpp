#include "effects/volumes/blender.h"

#include <algorithm>
#include <atomic>
#include <ranges>

#include "base/blend.h"

namespace lacquer {
namespace {

std::atomic<std::uint64_t> stamps_made = 0;

/// A share of an image that cannot be seen, and that is more than any rounding.
constexpr double negligible = 1e-6;

/// For the nth entry of a row. Counting the entries that are made never gets so far.
std::uint64_t id_of(std::uint64_t row, std::uint64_t nth) { return row ^ (nth << 56); }

}  // namespace

void SlotTable::replace(const Overrides& before, const Overrides& after) {
  const auto is_new = [&](const Override& each) { return !uses_.contains(each.slot); };
  if (uses_.size() + std::ranges::count_if(after, is_new) > Stack::max_entries)
    fail(Code::limit, {}, fmt::format("the volumes of a world can have {} different effects", Stack::max_entries));
  for (const Override& each : after) {
    Use& use = uses_[each.slot];
    use = {each.effect, each.defaults, use.overrides + 1, use.with_images + (each.sets_an_image() ? 1 : 0)};
  }
  for (const Override& each : before) {
    Use& use = uses_.at(each.slot);
    if (each.sets_an_image()) --use.with_images;
    if (--use.overrides == 0) uses_.erase(each.slot);
  }
  stamp_ = ++stamps_made;
}

bool VolumeBlender::fits(const Stack& look, const SlotTable& table, const Stack& result) const {
  if (stamp_ != table.stamp()) return false;
  auto own = look.entries_.begin();
  auto made = result.entries_.begin();
  for (const Row& row : rows_) {
    const auto take = [&](auto& entry, const Stack& stack, std::uint64_t id) {
      if (entry == stack.entries_.end() || entry->id_ != id || entry->effect_ != row.effect) return false;
      ++entry;
      return true;
    };
    if (!row.added && !take(own, look, row.id)) return false;
    for (std::size_t i = 0; i < row.entries; ++i)
      if (!take(made, result, id_of(row.id, i))) return false;
  }
  return own == look.entries_.end() && made == result.entries_.end();
}

void VolumeBlender::arrange(const Stack& look, const SlotTable& table, Stack& result) {
  rows_.clear();
  stamp_ = table.stamp();
  result = Stack(look.library_);
  result.places_ = look.places_;
  const auto add_row = [&](const Entry& entry, const Slot& slot) -> Row& {
    const auto use = table.uses().find(slot);
    const std::size_t images = use == table.uses().end() ? 0 : use->second.with_images;
    Row& row = rows_.emplace_back(entry.id_, entry.effect_, slot.id(), std::min(images + 1, max_crossfaded));
    for (std::size_t i = 0; i < row.entries; ++i) result.entries_.emplace_back(entry).id_ = id_of(row.id, i);
    return row;
  };

  SlotCounter slots(look.library_);
  for (const Entry& entry : look.entries_) add_row(entry, slots.next(entry.effect_));
  for (const auto& [slot, use] : table.uses()) {
    if (std::ranges::contains(rows_, slot.id(), &Row::slot_id)) continue;
    Entry entry(look.library_, use.effect, false);
    entry.id_ = slot.id();
    entry.place_ = look.places_;
    entry.held_ = use.defaults;
    entry.enabled = false;
    add_row(entry, slot).added = entry;
  }
}

double VolumeBlender::find_steps(const Row& row, const Entry& base, std::span<const Influence> influences) {
  steps_.clear();
  double presence = base.enabled ? 1 : 0;
  for (const Influence& influence : influences) {
    const auto change = std::ranges::find(*influence.overrides, row.slot_id, &Override::slot_id);
    if (change == influence.overrides->end()) continue;
    const bool on = change->enabled.value_or(true);
    const double weight = influence.weight;
    presence = std::lerp(presence, on ? 1.0 : 0.0, weight);
    steps_.push_back({&*change, weight, on ? std::min(weight / presence, 1.0) : 0});
  }
  return presence;
}

/// Takes one field through the steps. It has two values, which both start as the look's. They differ where the effect
/// is partly off: a volume that is fading it in shows its own value in full, but must pass that on only by its weight,
/// or a volume above it would jump as the camera crossed this one's surface.
template <class T, class Own, class Mix>
void VolumeBlender::fold(T& shown, T& inherited, const Own& own, const Mix& mix) const {
  for (const Step& step : steps_) {
    const T* value = own(*step.change);
    mix(shown, value ? *value : inherited, step.share);
    if (value) mix(inherited, *value, step.weight);
  }
}

void VolumeBlender::blend_numbers(const Entry& base, double presence, Entry& entry) {
  float inherited_weight = entry.weight = base.weight;
  fold(
      entry.weight, inherited_weight, [](const Override& each) { return each.weight ? &*each.weight : nullptr; },
      [](float& weight, float to, double share) { weight = std::lerp(weight, to, static_cast<float>(share)); });
  entry.weight *= static_cast<float>(presence);
  entry.enabled = presence > 0;

  const Effect& effect = *base.effect_;
  for (std::size_t i = 0; i < effect.params.size(); ++i) {
    const auto own = [&](const Override& each) {
      const Entry::Held* held = each.value_for(effect, i);
      return held ? &held->value.numbers : nullptr;
    };
    const auto mix = [&](std::span<double> numbers, std::span<const double> to, double share) {
      blend(effect.params[i], numbers, to, share, Integers::jump, numbers);
    };
    inherited_numbers_ = base.held_[i].value.numbers;
    fold(entry.held_[i].value.numbers, inherited_numbers_, own, mix);
  }
}

double VolumeBlender::take_images(Entry& entry, double from) const {
  double end = 1;
  for (auto [held, mixture] : std::views::zip(entry.held_, images_)) {
    double reached = 0;
    for (const Portion& portion : mixture) {
      reached += portion.share;
      if (reached <= from + negligible) continue;
      held = *portion.held;
      end = std::min(end, reached);
      break;
    }
  }
  return end;
}

void VolumeBlender::blend_images(const Entry& base, Entries first, std::size_t count) {
  const auto mix = [](Mixture& mixture, const Mixture& to, double share) {
    for (Portion& portion : mixture) portion.share *= 1 - share;
    for (const Portion& added : to) {
      auto same = std::ranges::find(mixture, added.held->image, [](const Portion& each) { return each.held->image; });
      if (same == mixture.end()) same = mixture.insert(same, {added.held, 0});
      same->share += added.share * share;
    }
  };
  const Effect& effect = *base.effect_;
  if (images_.size() < effect.params.size()) images_.resize(effect.params.size());
  for (std::size_t i = 0; i < effect.params.size(); ++i) {
    images_[i].clear();
    if (effect.params[i].type != ParamType::image) continue;
    const auto own = [&](const Override& each) {
      own_image_ = {{each.value_for(effect, i), 1}};
      return own_image_[0].held ? &own_image_ : nullptr;
    };
    images_[i] = inherited_image_ = {{&base.held_[i], 1}};
    fold(images_[i], inherited_image_, own, mix);
  }

  // Each entry takes a stretch over which no parameter's image changes, and is mixed into the mean of those before it.
  double from = take_images(*first, 0);
  for (Entry& entry : std::views::counted(std::next(first), static_cast<std::ptrdiff_t>(count - 1))) {
    if (from >= 1 - 2 * negligible) break;
    entry.weight = first->weight;
    entry.enabled = first->enabled;
    entry.held_ = first->held_;
    const double end = take_images(entry, from);
    entry.crossfade_ = static_cast<float>((end - from) / end);
    from = end;
  }
}

void VolumeBlender::run(const Stack& look, const SlotTable& table, std::span<const Influence> influences,
                        Stack& result) {
  if (!fits(look, table, result)) arrange(look, table, result);
  auto own = look.entries_.begin();
  auto next = result.entries_.begin();
  for (const Row& row : rows_) {
    const Entry& base = row.added ? *row.added : *own++;
    const auto first = next++;
    first->held_ = base.held_;
    first->enabled = base.enabled;
    first->weight = row.added ? 0 : base.weight;
    first->crossfade_ = base.crossfade_;
    for (std::size_t i = 1; i < row.entries; ++i) next++->weight = 0;

    const double presence = find_steps(row, base, influences);
    if (steps_.empty()) continue;
    blend_numbers(base, presence, *first);
    if (row.entries > 1) blend_images(base, first, row.entries);
  }
}

}  // namespace lacquer
