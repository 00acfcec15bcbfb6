#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/material/controls.h"

#include <imgui.h>
#include <imgui_stdlib.h>
#include <lacquer/inspector.h>

#include <ranges>

#include "editor/material/painter.h"
#include "editor/widgets.h"

namespace lacquer::editor::nodes {
namespace {

constexpr const char* search_id = "add node";

/// A selectable row whose text is no id.
bool text_row(const std::string& text, bool selected) {
  ImGui::PushID(text.c_str());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool pressed = ImGui::Selectable("##row", selected);
  ImGui::GetWindowDrawList()->AddText(corner, color::text, text.c_str());
  ImGui::PopID();
  return pressed;
}

bool choose_function(const Work& work, std::string& name) {
  if (!ImGui::BeginCombo("##function", name.c_str())) return false;
  const std::string before = name;
  if (work.catalogue().functions.empty()) label("This folder has no .material_function files", color::faint);
  for (const std::string& each : std::views::keys(work.catalogue().functions))
    if (text_row(each, each == before)) name = each;
  ImGui::EndCombo();
  return name != before;
}

void draw_offer(const Offer& offer, const ImRect& row) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::string category(category_of(offer.type->name));
  const float y = ImFloor(row.GetCenter().y - ImGui::GetFontSize() / 2);
  const ImVec2 chip(row.Min.x + px(12), row.GetCenter().y), half(px(5), px(5));
  list.AddRectFilled(chip - half, chip + half, color_of(category), px(3));
  list.AddText({chip.x + px(14), y}, color::text, offer.title.c_str());
  list.AddText({row.Max.x - px(10) - ImGui::CalcTextSize(category.c_str()).x, y}, color::faint, category.c_str());
}

}  // namespace

void pin_control(Work& work, Id node, const Pin& pin, PinValue value) {
  const Field field = field_of(pin, value.type);
  bool changed = false;
  if (field == Field::function) {
    changed = choose_function(work, value.text);
  } else if (field == Field::name) {
    changed = ImGui::InputText("##name", &value.text);
  } else {
    Value edited = to_value(value);
    changed = imgui::control(param_of(pin, value.type), edited);
    value = to_pin_value(edited, value.type);
  }
  if (changed) work.set({node, pin.name}, value);
}

void NodeSearch::open(std::optional<Need> need) {
  *this = {};
  need_ = need;
  ImGui::OpenPopup(search_id);
}

std::optional<Offer> NodeSearch::draw(const Work& work) {
  ImGui::SetNextWindowSize({px(340), px(400)});
  if (!ImGui::BeginPopup(search_id, ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoMove)) return std::nullopt;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool typed = ImGui::InputTextWithHint("##query", "Search for a node", &query_);
  landmark("search");
  std::vector<Offer> offers = search(work.catalogue(), work.file(), query_);
  if (need_) std::erase_if(offers, [&](const Offer& each) { return !best_pin(*each.type.*need_->side, need_->type); });

  const int step = ImGui::IsKeyPressed(ImGuiKey_DownArrow) - ImGui::IsKeyPressed(ImGuiKey_UpArrow);
  current_ = typed || offers.empty() ? 0 : (current_ + offers.size() + step) % offers.size();
  const bool clicked = draw_list(offers, typed || step != 0);
  ImGui::Separator();
  if (offers.empty())
    label("No node matches", color::faint);
  else
    paragraph(offers[current_].type->description, color::faint);

  const bool entered = ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter);
  const bool is_chosen = !offers.empty() && (clicked || entered);
  if (is_chosen || ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return is_chosen ? std::optional(offers[current_]) : std::nullopt;
}

bool NodeSearch::draw_list(const std::vector<Offer>& offers, bool follows_keys) {
  bool clicked = false;
  ImGui::BeginChild("offers", {0, -3 * ImGui::GetTextLineHeight() - px(14)}, 0, ImGuiWindowFlags_NoNav);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  for (std::size_t i = 0; i < offers.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const bool pressed = ImGui::InvisibleButton("offer", {-FLT_MIN, ImGui::GetFrameHeight()});
    ImGui::PopID();
    if (pressed || (ImGui::IsItemHovered() && ImLengthSqr(ImGui::GetIO().MouseDelta) > 0)) current_ = i;
    clicked |= pressed;
    if (i == current_ && follows_keys) ImGui::ScrollToItem();
    if (!ImGui::IsItemVisible()) continue;
    const ImRect row(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    if (i == current_) ImGui::GetWindowDrawList()->AddRectFilled(row.Min, row.Max, color::hovered, px(4));
    draw_offer(offers[i], row);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return clicked;
}

}  // namespace lacquer::editor::nodes
