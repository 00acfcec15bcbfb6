// What the pages of a scene's tab share.

#include "editor/scene/panels.h"

#include <fmt/format.h>

#include <cmath>

#include "editor/widgets.h"

namespace lacquer::editor {

void transform_fields(Form& form, const std::string& name, const TomlPath& table) {
  form.fields(name, table,
              std::array{vector_param("position", {0.0, 0.0, 0.0}),
                         vector_param("rotation", {0.0, 0.0, 0.0}, "In degrees about x, then y, then z", 1),
                         vector_param("scale", {1.0, 1.0, 1.0})});
}

void choice_list(const char* name, std::size_t count, std::optional<std::size_t>& chosen,
                 const std::function<std::pair<std::string, std::string>(std::size_t)>& title_and_note) {
  if (count == 0) return;
  const float row = ImGui::GetTextLineHeightWithSpacing(), padding = px(8);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color::backdrop);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), padding});
  const float height = row * std::min(static_cast<float>(count), 6.5F) + 2 * padding - ImGui::GetStyle().ItemSpacing.y;
  if (ImGui::BeginChild(name, {0, std::ceil(height)}, ImGuiChildFlags_AlwaysUseWindowPadding)) {
    // A choice that was made in the viewport is brought into view.
    const int index = chosen ? static_cast<int>(*chosen) : -1;
    if (std::exchange(*ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("shown"), -1), index) != index &&
        !ImGui::IsWindowHovered())
      ImGui::SetScrollY(row * static_cast<float>(index - 3));
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(count), row); clipper.Step();) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const auto [title, note] = title_and_note(i);
        if (ImGui::Selectable(fmt::format("##{}", i).c_str(), i == index)) chosen = i;
        landmark(fmt::format("{}.{}", name, i));
        ImGui::SameLine(px(10));
        label(title);
        to_right(ImGui::CalcTextSize(note.c_str()).x);
        label(note, color::faint);
      }
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

const char* add_button(const char* text, const char* name, std::initializer_list<const char*> kinds) {
  if (ImGui::Button(text, {-FLT_MIN, 0})) ImGui::OpenPopup(name);
  landmark(name);
  if (!ImGui::BeginPopup(name)) return nullptr;
  const char* chosen = nullptr;
  for (const char* kind : kinds) {
    if (ImGui::MenuItem(imgui::label_of(kind).c_str())) chosen = kind;
    landmark(fmt::format("{}.{}", name, kind));
  }
  ImGui::EndPopup();
  return chosen;
}

Literal place_literal(Vec3 place) {
  for (float& number : place) number = std::round(number * 100) / 100;
  return literal(place);
}

}  // namespace lacquer::editor
