#include <lacquer/stack.h>

#include <algorithm>
#include <atomic>
#include <ranges>

#include "base/failure.h"
#include "base/schema.h"
#include "effects/cube.h"
#include "effects/library_state.h"
#include "effects/look.h"
#include "effects/text_files.h"

namespace lacquer {
namespace {

std::atomic<std::uint64_t> entries_made = 0;

/// Tables and pictures are both images, and either makes nonsense in the place of the other.
ImageRef suited(const Param& param, ImageRef image, const std::string& path = {}) {
  if (image && param.table != is_color_table(*image))
    fail_in(Code::bad_value, path,
            fmt::format("'{}' needs {}", param.name,
                        param.table ? "a .cube file, not a picture" : "a picture, not a colour table"));
  return image;
}

}  // namespace

Entry::Entry(Library library, EffectRef effect, bool listed)
    : library_(std::move(library)),
      effect_(std::move(effect)),
      use_(library_.state().use_of(effect_)),
      id_(++entries_made),
      listed_(listed) {
  for (const Param& param : effect_->params) held_.push_back({param.default_value});
}

ImageRef Entry::read_for(const Param& param, const std::string& path) const {
  return suited(param, unwrap(library_.image(path)), path);
}

Result<> Entry::set(std::string_view name, const Value& value) {
  return capture([&] {
    const std::size_t index = find_param(effect_->params, name, effect_->name);
    const Param& param = effect_->params[index];
    Held next{unwrap(coerce(param, value))};
    if (!next.value.text.empty()) next.image = read_for(param, next.value.text);
    given_[param.name] = {.value = value, .is_image = param.type == ParamType::image};
    held_[index] = std::move(next);
  });
}

Result<> Entry::set_image(std::string_view name, ImageRef image) {
  return capture([&] {
    const std::size_t index = find_param(effect_->params, name, effect_->name);
    if (effect_->params[index].type != ParamType::image)
      fail(Code::bad_value, {}, fmt::format("'{}' is not an image", name));
    held_[index] = {.image = suited(effect_->params[index], image)};
    given_[effect_->params[index].name] = {.pixels = std::move(image), .is_image = true};
  });
}

Result<Value> Entry::get(std::string_view name) const {
  return capture([&] { return held_[find_param(effect_->params, name, effect_->name)].value; });
}

Stack::Stack(Library library) : library_(std::move(library)), revision_(library_.state().revision) {}

Result<Entry*> Stack::add(std::string_view use, const std::vector<Setting>& settings) {
  return library_.find(use).and_then([&](EffectRef effect) { return insert(std::move(effect), settings, true); });
}

Result<Entry*> Stack::add(EffectRef effect, const std::vector<Setting>& settings) {
  return insert(std::move(effect), settings, true);
}

Result<Entry*> Stack::enable(std::string_view use, const std::vector<Setting>& settings) {
  return library_.find(use).and_then([&](EffectRef effect) { return insert(std::move(effect), settings, false); });
}

Result<> Stack::add_look(const std::string& path) {
  return capture([&] {
    forget_text(library_, path);
    const SourceRef source = look_source(library_, path);
    Stack read(library_);
    read_look(source, read);
    check_room(entries_.size() + read.entries_.size());
    const std::uint64_t place = ++places_;
    for (Entry& entry : read.entries_) entry.place_ = place;
    looks_.push_back({path, place, source->text, read.entries_});
    entries_.splice(entries_.end(), read.entries_);
  });
}

void Stack::check_room(std::size_t entries) {
  if (entries > max_entries) fail(Code::limit, {}, fmt::format("a stack can have {} entries", max_entries));
}

Result<Entry*> Stack::insert(EffectRef effect, const std::vector<Setting>& settings, bool listed) {
  return capture([&] {
    if (!effect) fail(Code::bad_value, {}, "the effect is null");
    check_room(entries_.size() + 1);
    Entry entry(library_, std::move(effect), listed);
    for (const auto& [name, value] : settings) unwrap(entry.set(name, value));
    for (auto [param, held] : std::views::zip(entry.effect_->params, entry.held_))
      if (!held.image && !held.value.text.empty()) held.image = entry.read_for(param, held.value.text);
    entry.place_ = ++places_;
    return &entries_.emplace_back(std::move(entry));
  });
}

void Stack::remove(const Entry* entry) {
  entries_.remove_if([&](const Entry& each) { return &each == entry; });
}

Entry* Stack::find(std::string_view effect) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& each) { return each.effect_->name == effect; });
  return found == entries_.end() ? nullptr : &*found;
}

std::vector<Stack::Placed> Stack::order() const {
  std::vector<Placed> placed;
  placed.reserve(entries_.size());
  Phase reached = Phase::gi;
  for (const Entry& entry : entries_) {
    if (entry.listed_) reached = std::max(reached, entry.effect_->phase);
    placed.push_back({&entry, entry.listed_ ? reached : entry.effect_->phase});
  }
  // Within a phase the list stays together, where order 0 begins.
  std::ranges::stable_sort(placed, {}, [](const Placed& each) {
    const Effect& effect = *each.entry->effect_;
    const bool listed = each.entry->listed_;
    return std::tuple(each.phase, listed ? 0 : effect.order, listed ? std::string_view() : effect.name);
  });
  return placed;
}

bool Stack::uses(Phase phase) const {
  return std::ranges::any_of(order(), [&](const Placed& each) { return each.phase == phase && each.entry->active(); });
}

}  // namespace lacquer
