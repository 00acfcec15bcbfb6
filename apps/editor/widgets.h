#pragma once

// The editor's look, and the small controls that all its panels share.

#include <imgui.h>
#include <lacquer/diagnostic.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace lacquer::editor {

namespace color {
inline constexpr ImU32 backdrop = IM_COL32(16, 17, 21, 255);  ///< Between panels, and behind pictures and graphs.
inline constexpr ImU32 panel = IM_COL32(28, 30, 36, 255);
inline constexpr ImU32 raised = IM_COL32(39, 42, 50, 255);
inline constexpr ImU32 control = IM_COL32(51, 55, 66, 255);
inline constexpr ImU32 hovered = IM_COL32(65, 70, 84, 255);
inline constexpr ImU32 text = IM_COL32(226, 228, 234, 255);
inline constexpr ImU32 faint = IM_COL32(141, 147, 162, 255);
inline constexpr ImU32 accent = IM_COL32(232, 120, 84, 255);
inline constexpr ImU32 good = IM_COL32(122, 200, 140, 255);
inline constexpr ImU32 warning = IM_COL32(236, 190, 96, 255);
inline constexpr ImU32 error = IM_COL32(244, 104, 112, 255);

constexpr ImU32 with_alpha(ImU32 color, float alpha) {
  return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}
}  // namespace color

struct Fonts {
  ImFont* plain = nullptr;
  ImFont* strong = nullptr;
  ImFont* code = nullptr;
};
Fonts fonts();

/// Logical pixels, in Dear ImGui's units.
inline float px(float logical) { return logical * ImGui::GetStyle().FontScaleDpi; }

/// Users' text is never a format, and never an id. A `color` of 0 is the usual one.
void label(std::string_view text, ImU32 color = 0);
void paragraph(std::string_view text, ImU32 color = 0);
void heading(std::string_view text);
/// For the last item. Does nothing for empty text.
void tooltip(std::string_view text);
/// The message, with its place, excerpt and hint. Says whether it was clicked.
bool problem(const Diagnostic& error);
/// Text on a dark plate, to be read over a picture. `pivot` is the share of the plate that is before `at`.
void badge(std::string_view text, ImVec2 at, ImVec2 pivot = {}, ImU32 color = color::text);

enum class Icon { play, pause, plus, close, up, folder, file, eye, dots, compare, sideways, save, grip, down, right };
void draw_icon(Icon icon, ImVec2 centre, float side, ImU32 color);
/// A square as high as other controls. `id` is also its landmark.
bool icon_button(Icon icon, const char* id, std::string_view hint, bool lit = false);
/// For the action that a dialog or a panel is about.
bool accent_button(const char* text, ImVec2 size = {});

/// A padded, scrolling panel that fills `size`, as for BeginChild.
void panel(const char* id, const std::function<void()>& contents, ImVec2 size = {}, ImGuiWindowFlags flags = 0);
/// A panel for one row of controls.
void toolbar(const char* id, const std::function<void()>& contents);
float toolbar_height();
/// Buttons in a row, of which one is chosen. Says whether another is now. Each is the landmark `id.NAME`. By default
/// they fill the row.
bool segments(const char* id, std::span<const char* const> names, int& chosen, float width = 0);
/// Puts the next item, which is so wide, at the end of the last one's row.
void to_right(float width);

/// Fills the rest of the window with two parts, and a handle between them.
struct Split {
  enum class Side { left, right, bottom };

  Side side = Side::right;  ///< Where `aside` goes.
  float extent = 340;       ///< Of that, in logical pixels.

  void draw(const char* id, const std::function<void()>& main, const std::function<void()>& aside);
};

/// For Document::edit: the same number from the press on a control to its release, and in the frame of the release.
std::uint64_t gesture();

/// Names the last item, or a rectangle, for a program that drives the window. With `lacquer edit --landmarks FILE`, the
/// file has a line for each after every frame: left, top, right, bottom and name. Its first line has the number of
/// frames drawn, and 1 if the editor is at rest.
void landmark(std::string_view name);
void landmark(std::string_view name, ImVec2 min, ImVec2 max);
/// If not, there is no need to make up their names.
bool keeps_landmarks();

/// What those functions remember. One lives as long as Dear ImGui's context, as its user data.
struct WidgetState {
  Fonts fonts;
  bool keeps_landmarks = false;
  std::string landmarks;
  std::uint64_t gesture = 1;
};

}  // namespace lacquer::editor
