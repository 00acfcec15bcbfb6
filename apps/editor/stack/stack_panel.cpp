#include "editor/stack/stack_panel.h"

#include <fmt/format.h>

#include <algorithm>

#include "editor/stack/card.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

struct Written {
  TomlPath path;
  std::string use;
  EffectRef effect;
  std::size_t mention = 0;  ///< How many entries before it have the same effect.
  bool enabled = true;
  bool active = true;

  /// For ids and landmarks: "vignette", and then "vignette2".
  std::string name() const { return effect->name + (mention > 0 ? fmt::to_string(mention + 1) : ""); }
};

/// Empty if an effect has been lost since the text was read.
std::vector<Written> read_list(const Form& form, const TomlPath& list) {
  std::vector<Written> entries;
  for (std::size_t i = 0; i < form.toml.count(list); ++i) {
    Written entry{list / i, form.toml.value(list / i / "use").text};
    std::ranges::replace(entry.use, '\\', '/');
    entry.use.erase(0, entry.use.find_first_not_of(" \t")).erase(entry.use.find_last_not_of(" \t") + 1);
    entry.effect = form.bench.library.find(entry.use, form.folder.string()).value_or(nullptr);
    if (!entry.effect) return {};
    entry.mention =
        std::ranges::count(entries, entry.effect->name, [](const Written& each) { return each.effect->name; });
    const auto is_zero = [&](const Param& param) {
      return coerce(param, form.toml.value(entry.path / param.name)) == Value(0);
    };
    entry.enabled = !is_zero(flag_param("enabled", true));
    entry.active = entry.enabled && !is_zero(imgui::weight_param());
    entries.push_back(std::move(entry));
  }
  return entries;
}

Card draw_card(Form& form, const Written& entry, const std::string& note, bool movable,
               const std::function<void()>& body) {
  const std::string title = imgui::label_of(entry.effect->name);
  const Card card = editor::card({.name = entry.name(),
                                  .title = title,
                                  .note = note,
                                  .hint = entry.effect->description,
                                  .enabled = entry.enabled,
                                  .removable = true,
                                  .movable = movable},
                                 [&] {
                                   body();
                                   if (!std::filesystem::path(entry.use).has_extension()) return;
                                   imgui::row("Shader");
                                   if (ImGui::Button("Open", {ImGui::CalcItemWidth(), 0}))
                                     form.bench.open(form.folder / entry.use);
                                 });
  if (card.removed) form.remove(entry.path, "Remove " + title);
  if (card.toggled && entry.enabled) form.set(entry.path / "enabled", boolean_literal(false), "Switch off " + title);
  if (card.toggled && !entry.enabled) form.remove(entry.path / "enabled", "Switch on " + title);
  return card;
}

/// Marks where the card that is being dragged would land, and moves it there once it is let go.
void reorder(Form& form, const TomlPath& list, std::span<const Card> cards) {
  const auto moved = std::ranges::find_if(cards, [](const Card& card) { return card.dragged || card.dropped; });
  if (moved == cards.end()) return;
  const float y = ImGui::GetMousePos().y;
  const std::size_t from = moved - cards.begin();
  const std::size_t gap =
      std::ranges::count_if(cards, [&](const Card& card) { return (card.min.y + card.max.y) / 2 < y; });
  const std::size_t to = gap > from ? gap - 1 : gap;
  if (moved->dropped) return form.edit("Reorder", [=](TomlText& toml) { toml.move(list, from, to); });

  const float margin = ImGui::GetStyle().ItemSpacing.y / 2;
  const float line = gap < cards.size() ? cards[gap].min.y - margin : cards.back().max.y + margin;
  if (to != from)
    ImGui::GetWindowDrawList()->AddRectFilled({moved->min.x, line - px(1.5F)}, {moved->max.x, line + px(1.5F)},
                                              color::accent, px(2));
  const float top = ImGui::GetWindowPos().y + px(24), bottom = top + ImGui::GetWindowHeight() - px(48);
  ImGui::SetScrollY(ImGui::GetScrollY() + (y - std::clamp(y, top, std::max(top, bottom))) / 4);
}

/// Null if the look has none.
const Entry* counterpart(const Written& entry, const Stack& look) {
  std::size_t seen = 0;
  for (const Stack::Placed& placed : look.order())
    if (placed.entry->effect() == entry.effect && seen++ == entry.mention) return placed.entry;
  return nullptr;
}

}  // namespace

void StackPanel::draw(Form& form, const TomlPath& list) {
  const std::vector<Written> entries = read_list(form, list);
  std::vector<std::string> running;
  for (const Written& entry : entries)
    if (entry.active) running.push_back(entry.effect->name);
  const std::vector<std::string> places = passes.places_of(running);

  picker_.draw(form, list);
  if (entries.empty()) paragraph("Effects run from the top of the list to the bottom.", color::faint);
  std::vector<Card> cards;
  cards.reserve(entries.size());
  auto place = places.begin();
  for (const Written& entry : entries) {
    cards.push_back(draw_card(form, entry, entry.active ? *place++ : "", true, [&] {
      form.fields(entry.name(), entry.path, std::span(&imgui::weight_param(), 1));
      form.fields(entry.name() + ".params", entry.path / "params", entry.effect->params);
    }));
  }
  reorder(form, list, cards);
  if (picker_.has_added()) ImGui::SetScrollHereY(1);
}

void StackPanel::draw_overrides(Form& form, const TomlPath& list, const Stack& look) {
  for (const Written& entry : read_list(form, list)) {
    const Entry* base = counterpart(entry, look);
    std::vector<Value> inherited;
    for (const Entry::Held& held : base ? base->held() : std::span<const Entry::Held>()) {
      const std::filesystem::path image = held.value.text;
      inherited.push_back(image.empty() ? held.value : Value(image.lexically_proximate(form.folder).generic_string()));
    }
    draw_card(form, entry, base && base->enabled ? "Overrides" : "Fades in", false, [&] {
      form.overrides(entry.name(), entry.path, {&imgui::weight_param(), 1}, std::array{Value(base ? base->weight : 1)});
      form.overrides(entry.name() + ".params", entry.path / "params", entry.effect->params, inherited);
    });
  }
  picker_.draw(form, list);
  if (picker_.has_added()) ImGui::SetScrollHereY(1);
}

}  // namespace lacquer::editor
