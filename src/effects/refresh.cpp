// How a stack follows its library's effects, images and looks.

#include "effects/refresh.h"

#include <algorithm>

#include "base/failure.h"
#include "effects/cube.h"
#include "effects/library_state.h"
#include "effects/look.h"
#include "effects/text_files.h"

namespace lacquer {

void attempt(Reload& reload, const std::function<void()>& step) {
  const Result<> result = capture(step);
  const auto printed = [](const Diagnostic& error) { return to_string(error); };
  if (!result && !std::ranges::contains(reload.errors, printed(result.error()), printed))
    reload.errors.push_back(result.error());
}

Entry::Held Entry::carried_to(const Param& param) const {
  const auto given = given_.find(param.name);
  if (given == given_.end() || given->second.is_image != (param.type == ParamType::image)) return {param.default_value};
  if (given->second.pixels && is_color_table(*given->second.pixels) != param.table) return {param.default_value};
  return {coerce(param, given->second.value).value_or(param.default_value), given->second.pixels};
}

void Entry::adopt(EffectRef effect, Reload& reload) {
  std::vector<Held> next;
  for (const Param& param : effect->params) {
    Held& held = next.emplace_back(carried_to(param));
    if (held.value.text.empty()) continue;
    const auto before = std::ranges::find(effect_->params, param.name, &Param::name);
    if (before != effect_->params.end() && before->table == param.table)
      held.image = held_[before - effect_->params.begin()].image;
    const auto read = [&] { held.image = read_for(param, held.value.text); };
    held.image ? attempt(reload, read) : read();
  }
  reload.changed |= effect != effect_ || next != held_;
  effect_ = std::move(effect);
  held_ = std::move(next);
}

void Entry::follow(const Entry& before, const Entry& after) {
  if (after.weight != before.weight) weight = after.weight;
  if (after.enabled != before.enabled) enabled = after.enabled;
  for (const auto& [name, given] : before.given_)
    if (!after.given_.contains(name)) given_.erase(name);
  for (const auto& [name, given] : after.given_)
    if (!before.given_.contains(name) || before.given_.at(name) != given) given_[name] = given;
}

std::map<const Entry*, Entry> Stack::predecessors_in(std::list<Entry> unclaimed) const {
  // An entry lives on if its effect is still there; of several with one effect, first those that are unchanged.
  std::map<const Entry*, Entry> earlier;
  for (const bool exactly : {true, false}) {
    for (const Entry& entry : entries_) {
      const auto match = std::ranges::find_if(unclaimed, [&](const Entry& each) {
        return each.use_ == entry.use_ && (!exactly || (each.given_ == entry.given_ && each.weight == entry.weight));
      });
      if (match != unclaimed.end() && earlier.emplace(&entry, *match).second) unclaimed.erase(match);
    }
  }
  return earlier;
}

void Stack::continue_from(const Stack& earlier) {
  const std::map<const Entry*, Entry> predecessors = predecessors_in(earlier.entries_);
  for (Entry& entry : entries_)
    if (const auto found = predecessors.find(&entry); found != predecessors.end()) entry.id_ = found->second.id_;
}

bool Stack::reread(Look& look) {
  const SourceRef source = look_source(library_, look.path);
  if (source->text == look.text) return false;
  check_not_emptied(*source, "a look with no effects");
  Stack fresh(library_);
  read_look(source, fresh);
  const auto is_own = [&](const Entry& entry) { return entry.place_ == look.place; };
  check_room(entries_.size() - std::ranges::count_if(entries_, is_own) + fresh.entries_.size());

  const std::map<const Entry*, Entry> earlier = fresh.predecessors_in(std::move(look.written));
  std::list<Entry> next;
  for (Entry& entry : fresh.entries_) {
    entry.place_ = look.place;
    const auto before = earlier.find(&entry);
    if (before == earlier.end()) {
      next.push_back(entry);
      continue;
    }
    entry.id_ = before->second.id_;
    const auto live = std::ranges::find(entries_, entry.id_, &Entry::id_);
    if (live == entries_.end()) continue;  // The host has removed it.
    live->follow(before->second, entry);
    next.splice(next.end(), entries_, live);
  }
  entries_.remove_if(is_own);
  entries_.splice(std::ranges::upper_bound(entries_, look.place, {}, &Entry::place_), next);
  look.text = source->text;
  look.written = std::move(fresh.entries_);
  return true;
}

Reload Stack::refresh() {
  Reload reload;
  const Library::State& library = library_.state();
  if (std::exchange(revision_, library.revision) == library.revision) return reload;

  for (const Library::State::Plugin& plugin : library.plugins)
    if (plugin.error) reload.errors.push_back(*plugin.error);
  for (Look& look : looks_) attempt(reload, [&] { reload.changed |= reread(look); });
  for (Entry& entry : entries_) {
    const EffectRef before = entry.effect_;
    if (!entry.use_.empty()) attempt(reload, [&] { entry.adopt(unwrap(library_.find(entry.use_)), reload); });
    // Values and images move on even while the shader is broken.
    if (entry.effect_ == before) attempt(reload, [&] { entry.adopt(before, reload); });
  }
  return reload;
}

}  // namespace lacquer
