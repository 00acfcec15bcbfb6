#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/stack/card.h"

#include <imgui_internal.h>

#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

bool toggle(const std::string& name, bool on) {
  const bool pressed = ImGui::InvisibleButton("enabled", {px(34), ImGui::GetFrameHeight()}, ImGuiButtonFlags_EnableNav);
  landmark(name);
  tooltip(on ? "Switch off" : "Switch on");
  const ImVec2 centre = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2, half{px(13), px(7)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(centre - half, centre + half, on ? color::accent : color::hovered, half.y);
  list.AddCircleFilled(centre + ImVec2(px(on ? 6 : -6), 0), px(5), on ? color::text : color::faint);
  return pressed;
}

void draw_title(const CardDesc& desc, bool is_open) {
  const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
  const bool shows_grip = desc.movable && (ImGui::IsItemHovered() || ImGui::IsItemActive());
  draw_icon(is_open ? Icon::down : Icon::right, {min.x + px(6), (min.y + max.y) / 2}, px(13), color::faint);
  const float note = ImGui::CalcTextSize(desc.note.c_str()).x + px(6);
  if (shows_grip) draw_icon(Icon::grip, {max.x - note - px(12), (min.y + max.y) / 2}, px(13), color::faint);
  ImGui::PushFont(fonts().strong, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, desc.enabled == false ? color::faint : color::text);
  ImGui::RenderTextClipped(min + ImVec2(px(20), 0), max - ImVec2(note, 0), desc.title.c_str(), nullptr, nullptr,
                           {0, 0.5F});
  ImGui::PopStyleColor();
  ImGui::PopFont();
  ImGui::GetWindowDrawList()->AddText({max.x - note, min.y + ImGui::GetStyle().FramePadding.y}, color::faint,
                                      desc.note.c_str());
}

/// Says whether the card is open.
bool draw_heading(const CardDesc& desc, Card& card) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID open = ImGui::GetID("open");
  const float buttons = (desc.enabled ? px(34) : 0) + (desc.removable ? ImGui::GetFrameHeight() : 0);
  const bool pressed = ImGui::InvisibleButton(
      "heading", {std::max(ImGui::GetContentRegionAvail().x - buttons, 1.0F), ImGui::GetFrameHeight()},
      ImGuiButtonFlags_EnableNav);
  landmark(desc.name);
  const bool has_moved = desc.movable && ImGui::GetMouseDragDelta().y != 0;
  card.dragged = has_moved && ImGui::IsItemActive();
  card.dropped = has_moved && ImGui::IsItemDeactivated();
  const bool is_open = storage.GetBool(open, desc.starts_open) != (pressed && !has_moved);
  storage.SetBool(open, is_open);
  draw_title(desc, is_open);
  if (!ImGui::IsItemActive()) tooltip(desc.hint);

  if (desc.enabled) {
    ImGui::SameLine(0, 0);
    card.toggled = toggle(desc.name + ".enabled", *desc.enabled);
  }
  if (desc.removable) {
    ImGui::SameLine(0, 0);
    card.removed = icon_button(Icon::close, (desc.name + ".remove").c_str(), "Remove");
  }
  return is_open;
}

}  // namespace

Card card(const CardDesc& desc, const std::function<void()>& body) {
  ImGuiWindow& window = *ImGui::GetCurrentWindow();
  const ImVec2 padding = ImFloor({px(10), px(5)});
  Card card{ImGui::GetCursorScreenPos()};
  card.max.x = card.min.x + ImGui::GetContentRegionAvail().x;

  // The plate goes beneath, though its height is known last.
  ImDrawListSplitter layers;
  layers.Split(window.DrawList, 2);
  layers.SetCurrentChannel(window.DrawList, 1);
  ImGui::PushID(desc.name.c_str());
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, ImFloor(px(4)));
  ImGui::SetCursorScreenPos(card.min + padding);
  window.ContentRegionRect.Max.x -= padding.x / 2;
  ImGui::BeginGroup();
  const bool is_open = draw_heading(desc, card);
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, desc.enabled == false ? 0.5F : 1);
  if (is_open) body();
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  window.ContentRegionRect.Max.x += padding.x / 2;
  ImGui::PopStyleVar();
  ImGui::PopID();

  card.max.y = ImGui::GetItemRectMax().y + padding.y * (is_open ? 2 : 1);
  layers.SetCurrentChannel(window.DrawList, 0);
  window.DrawList->AddRectFilled(card.min, card.max, color::raised, px(6));
  layers.Merge(window.DrawList);
  if (card.dragged) window.DrawList->AddRect(card.min, card.max, color::accent, px(6), px(1));
  ImGui::SetCursorScreenPos(card.min);
  ImGui::Dummy(card.max - card.min);
  return card;
}

}  // namespace lacquer::editor
