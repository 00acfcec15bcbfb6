#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/stack/effect_picker.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "editor/file_kind.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

using namespace std::chrono_literals;

constexpr float card_width = 148;

/// Lower is a better match, and nothing is none.
std::optional<int> rank_of(const std::string& name, const EffectRef& effect, const std::string& search) {
  if (search.empty()) return 0;
  const std::string title = imgui::label_of(name), words = imgui::label_of(search);
  const char* found = ImStristr(title.c_str(), nullptr, words.c_str(), nullptr);
  if (found == title.c_str()) return title.size() == words.size() ? 0 : 1;
  if (found) return 2;
  if (effect && ImStristr(effect->description.c_str(), nullptr, search.c_str(), nullptr)) return 3;
  return std::nullopt;
}

}  // namespace

void EffectPicker::add(Form& form, const TomlPath& list, const Literal& use) {
  form.edit("Add an effect", [=](TomlText& toml) { toml.append(list, {{"use", use}}); });
  is_adding_ = true;
}

void EffectPicker::draw(Form& form, const TomlPath& list) {
  has_added_ = form.pending.empty() && std::exchange(is_adding_, false);
  if (ImGui::Button("Add an effect", {-FLT_MIN, 0})) {
    ImGui::OpenPopup("catalogue");
    search_.clear();
    items_.clear();
    for (std::string& name : bench_.library.names()) items_.push_back({std::move(name)});
  }
  landmark("stack.add");

  const ImGuiStyle& style = ImGui::GetStyle();
  const ImVec2 display = ImGui::GetMainViewport()->Size;
  const ImVec2 size = ImMin(
      ImVec2(4 * (px(card_width) + style.ItemSpacing.x) + style.ScrollbarSize + 2 * style.WindowPadding.x, px(560)),
      display);
  const ImVec2 corner = ImGui::GetItemRectMax() + ImVec2(-size.x, px(4));
  ImGui::SetNextWindowPos(ImClamp(corner, {0, 0}, display - size));
  ImGui::SetNextWindowSize(size);
  if (!ImGui::BeginPopup("catalogue")) return;
  if (const Item* chosen = draw_catalogue()) {
    add(form, list, literal(chosen->name));
    ImGui::CloseCurrentPopup();
  }
  if (ImGui::Button("From a shader file...")) {
    form.browse(
        "Add a shader", [](const std::filesystem::path& file) { return kind_of(file) == FileKind::shader; },
        [this, &form, list](const Literal& file) { add(form, list, file); });
    ImGui::CloseCurrentPopup();
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void EffectPicker::read_some() {
  const auto end = std::chrono::steady_clock::now() + 8ms;
  for (Item& item : items_) {
    if (item.effect) continue;
    if (std::chrono::steady_clock::now() > end) return bench_.keep_busy();
    item.effect = bench_.library.find(item.name).value_or(nullptr);
  }
}

std::vector<const EffectPicker::Item*> EffectPicker::matches() const {
  std::vector<std::pair<int, const Item*>> ranked;
  for (const Item& item : items_) {
    if (const auto rank = rank_of(item.name, item.effect.value_or(nullptr), search_)) ranked.emplace_back(*rank, &item);
  }
  std::ranges::sort(ranked);
  std::vector<const Item*> found;
  found.reserve(ranked.size());
  for (const auto& [rank, item] : ranked) found.push_back(item);
  return found;
}

const EffectPicker::Item* EffectPicker::draw_catalogue() {
  read_some();
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered =
      ImGui::InputTextWithHint("##search", "Search the effects", &search_, ImGuiInputTextFlags_EnterReturnsTrue);
  const std::vector<const Item*> found = matches();
  const Item* chosen = entered && !search_.empty() && !found.empty() ? found[0] : nullptr;

  if (ImGui::BeginChild("cards", {0, -ImGui::GetFrameHeightWithSpacing()})) {
    const ImVec2 size{px(card_width), px(card_width) * 9 / 16 + ImGui::GetFrameHeight()};
    for (const Item* item : found) {
      if (item != found[0]) ImGui::SameLine();
      if (item != found[0] && ImGui::GetContentRegionAvail().x < size.x) ImGui::NewLine();
      if (draw_card(*item, size, !search_.empty() && item == found[0])) chosen = item;
    }
    if (found.empty()) label("No effect matches that.", color::faint);
  }
  ImGui::EndChild();
  return chosen;
}

bool EffectPicker::draw_card(const Item& item, ImVec2 size, bool is_default) {
  const bool pressed = ImGui::InvisibleButton(item.name.c_str(), size, ImGuiButtonFlags_EnableNav);
  if (!ImGui::IsItemVisible()) return pressed;
  landmark("effect." + item.name);
  const EffectRef effect = item.effect.value_or(nullptr);
  const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
  const ImVec2 picture_end{max.x, max.y - ImGui::GetFrameHeight()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, color::panel, px(5));
  if (const Canvas* thumbnail = effect ? thumbnails_.of(effect) : nullptr)
    list.AddImageRounded(bench_.ui.image(thumbnail->texture()), min, picture_end, {0, 0}, {1, 1}, IM_COL32_WHITE, px(5),
                         ImDrawFlags_RoundCornersTop);
  ImGui::RenderTextClipped({min.x + px(8), picture_end.y}, max, imgui::label_of(item.name).c_str(), nullptr, nullptr,
                           {0, 0.5F});
  if (ImGui::IsItemHovered() || is_default)
    list.AddRect(min + ImVec2(1, 1), max - ImVec2(1, 1), color::accent, px(5), px(2));
  if (effect) tooltip(effect->description);
  return pressed;
}

}  // namespace lacquer::editor
