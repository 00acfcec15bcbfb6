#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/widgets.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <filesystem>

namespace lacquer::editor {
namespace {

WidgetState& state() { return *static_cast<WidgetState*>(ImGui::GetIO().UserData); }

}  // namespace

Fonts fonts() { return state().fonts; }

void label(std::string_view text, ImU32 color) {
  if (color) ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
  if (color) ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 color) {
  ImGui::PushTextWrapPos();
  label(text, color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
  ImGui::PushFont(fonts().strong, 0);
  ImGui::AlignTextToFramePadding();
  label(text);
  ImGui::PopFont();
}

void tooltip(std::string_view text) {
  if (text.empty() || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(px(340));
  label(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool problem(const Diagnostic& error) {
  ImGui::BeginGroup();
  const std::string name = std::filesystem::path(error.file).filename().string();
  const std::string place = error.line > 0 ? fmt::format("{}:{}: ", name, error.line) : name.empty() ? "" : name + ": ";
  paragraph(place + error.message, color::error);
  if (!error.excerpt.empty()) {
    ImGui::PushFont(fonts().code, 0);
    label(error.excerpt, color::faint);
    ImGui::PopFont();
  }
  if (!error.hint.empty()) paragraph(error.hint, color::faint);
  ImGui::EndGroup();
  return ImGui::IsItemClicked();
}

void badge(std::string_view text, ImVec2 at, ImVec2 pivot, ImU32 color) {
  const ImVec2 padding{px(7), px(3)};
  const float wrap = ImGui::GetWindowWidth() - px(32);
  const ImVec2 size = ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap) + padding * 2;
  const ImVec2 min = ImFloor(at - size * pivot);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, min + size, color::with_alpha(color::backdrop, 0.75F), px(4));
  list.AddText(nullptr, 0, min + padding, color, text.data(), text.data() + text.size(), wrap);
}

void draw_icon(Icon icon, ImVec2 centre, float side, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float stroke = std::max(side / 9, 1.0F);
  const auto at = [&](float x, float y) { return centre + ImVec2(x, y) * (side / 2); };
  const auto line = [&](std::initializer_list<ImVec2> points) {
    for (const ImVec2 point : points) list.PathLineTo(at(point.x, point.y));
    list.PathStroke(color, stroke);
  };
  switch (icon) {
    case Icon::play: return list.AddTriangleFilled(at(-0.6F, -0.8F), at(0.8F, 0), at(-0.6F, 0.8F), color);
    case Icon::pause:
      list.AddRectFilled(at(-0.65F, -0.75F), at(-0.2F, 0.75F), color);
      return list.AddRectFilled(at(0.2F, -0.75F), at(0.65F, 0.75F), color);
    case Icon::plus: line({{-0.8F, 0}, {0.8F, 0}}); return line({{0, -0.8F}, {0, 0.8F}});
    case Icon::close: line({{-0.6F, -0.6F}, {0.6F, 0.6F}}); return line({{-0.6F, 0.6F}, {0.6F, -0.6F}});
    case Icon::up: line({{-0.65F, -0.1F}, {0, -0.75F}, {0.65F, -0.1F}}); return line({{0, -0.7F}, {0, 0.8F}});
    case Icon::folder:
      list.AddRectFilled(at(-1, -0.8F), at(0, 0), color, stroke);
      return list.AddRectFilled(at(-1, -0.5F), at(1, 0.8F), color, stroke);
    case Icon::file: return list.AddRectFilled(at(-0.7F, -0.7F), at(0.7F, 0.7F), color, 2 * stroke);
    case Icon::eye:
      list.AddEllipse(centre, ImVec2(0.5F, 0.3F) * side, color, 0, 0, stroke);
      return list.AddCircleFilled(centre, side * 0.17F, color);
    case Icon::compare:
      list.AddRect(at(-0.95F, -0.8F), at(0.95F, 0.8F), color, stroke, stroke);
      return list.AddRectFilled(at(0, -0.8F), at(0.95F, 0.8F), color, stroke);
    case Icon::sideways:
      list.AddTriangleFilled(at(-1, 0), at(-0.25F, -0.6F), at(-0.25F, 0.6F), color);
      return list.AddTriangleFilled(at(1, 0), at(0.25F, 0.6F), at(0.25F, -0.6F), color);
    case Icon::save:
      line({{-0.85F, 0.3F}, {-0.85F, 0.85F}, {0.85F, 0.85F}, {0.85F, 0.3F}});
      line({{-0.45F, -0.15F}, {0, 0.3F}, {0.45F, -0.15F}});
      return line({{0, -0.95F}, {0, 0.25F}});
    case Icon::grip:
      for (const float y : {-0.6F, 0.0F, 0.6F})
        for (const float x : {-0.3F, 0.3F}) list.AddCircleFilled(at(x, y), stroke * 0.8F, color);
      return;
    case Icon::down: return line({{-0.6F, -0.3F}, {0, 0.3F}, {0.6F, -0.3F}});
    case Icon::right: return line({{-0.3F, -0.6F}, {0.3F, 0}, {-0.3F, 0.6F}});
    case Icon::dots:
      for (const float y : {-0.65F, 0.0F, 0.65F}) list.AddCircleFilled(at(0, y), stroke, color);
  }
}

bool icon_button(Icon icon, const char* id, std::string_view hint, bool lit) {
  const float side = ImGui::GetFrameHeight();
  const bool pressed = ImGui::InvisibleButton(id, {side, side}, ImGuiButtonFlags_EnableNav);
  const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
  if (ImGui::IsItemHovered())
    ImGui::GetWindowDrawList()->AddRectFilled(min, max, color::hovered, ImGui::GetStyle().FrameRounding);
  draw_icon(icon, (min + max) / 2, side / 2, ImGui::GetColorU32(lit ? color::accent : color::text));
  landmark(id);
  tooltip(hint);
  return pressed;
}

bool accent_button(const char* text, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_Button, color::with_alpha(color::accent, 0.85F));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, color::accent);
  ImGui::PushStyleColor(ImGuiCol_Text, color::backdrop);
  ImGui::PushFont(fonts().strong, 0);
  const bool pressed = ImGui::Button(text, size);
  ImGui::PopFont();
  ImGui::PopStyleColor(3);
  return pressed;
}

void panel(const char* id, const std::function<void()>& contents, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color::panel);
  const bool shown = ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
  ImGui::PopStyleColor();
  if (shown) contents();
  ImGui::EndChild();
}

float toolbar_height() { return ImGui::GetFrameHeight() + 2 * ImFloor(px(4)); }

void toolbar(const char* id, const std::function<void()>& contents) {
  const ImVec2 usual = ImGui::GetStyle().WindowPadding;
  const auto with_usual_popups = [&] {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, usual);
    contents();
    ImGui::PopStyleVar();
  };
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImFloor({px(5), px(4)}));
  panel(id, with_usual_popups, {0, toolbar_height()},
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
}

bool segments(const char* id, std::span<const char* const> names, int& chosen, float width) {
  const int before = chosen, count = static_cast<int>(names.size());
  float spare = width > 0 ? width : ImGui::GetContentRegionAvail().x;
  for (const char* name : names) spare -= ImGui::CalcTextSize(name).x;
  ImGui::PushID(id);
  ImGui::BeginGroup();
  for (int i = 0; i < count; ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const float share = ImFloor(ImGui::CalcTextSize(names[i]).x + spare / static_cast<float>(count));
    if (ImGui::InvisibleButton(names[i], {std::max(share, 1.0F), ImGui::GetFrameHeight()}, ImGuiButtonFlags_EnableNav))
      chosen = i;
    landmark(fmt::format("{}.{}", id, names[i]));
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    if (i == before)
      ImGui::GetWindowDrawList()->AddRectFilled(min, max, color::control, ImGui::GetStyle().FrameRounding);
    ImGui::PushStyleColor(ImGuiCol_Text, i == before || ImGui::IsItemHovered() ? color::text : color::faint);
    ImGui::RenderTextClipped(min, max, names[i], nullptr, nullptr, {0.5F, 0.5F});
    ImGui::PopStyleColor();
  }
  ImGui::EndGroup();
  ImGui::PopID();
  return chosen != before;
}

void to_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
}

void Split::draw(const char* id, const std::function<void()>& main, const std::function<void()>& aside) {
  const int axis = side == Side::bottom;
  const ImVec2 origin = ImGui::GetCursorScreenPos(), room = ImMax(ImGui::GetContentRegionAvail(), {1, 1});
  const float gap = ImFloor(px(6)), shown = ImFloor(std::min(px(extent), 0.7F * room[axis]));
  const float first = side == Side::left ? shown : room[axis] - shown - gap;
  const auto place = [&](float from, float length) {
    ImVec2 start = origin, size = room;
    start[axis] += from;
    size[axis] = std::max(length, 1.0F);
    ImGui::SetCursorScreenPos(start);
    return size;
  };
  const auto part = [&](const char* name, ImVec2 size, const std::function<void()>& contents) {
    if (ImGui::BeginChild(name, size, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) contents();
    ImGui::EndChild();
  };

  ImGui::PushID(id);
  part("first", place(0, first), side == Side::left ? aside : main);
  ImGui::InvisibleButton("handle", place(first, gap));
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(axis ? ImGuiMouseCursor_ResizeNS : ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive()) {
    const float along = ImGui::GetMousePos()[axis] - origin[axis];
    extent = std::max((side == Side::left ? along : room[axis] - along) - gap / 2, px(80)) / px(1);
  }
  part("second", place(first + gap, room[axis] - first - gap), side == Side::left ? main : aside);
  ImGui::PopID();
}

std::uint64_t gesture() { return state().gesture; }

bool keeps_landmarks() { return state().keeps_landmarks; }

void landmark(std::string_view name) {
  if (ImGui::IsItemVisible()) landmark(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void landmark(std::string_view name, ImVec2 min, ImVec2 max) {
  if (state().keeps_landmarks)
    state().landmarks += fmt::format("{:.0f} {:.0f} {:.0f} {:.0f} {}\n", min.x, min.y, max.x, max.y, name);
}

}  // namespace lacquer::editor
