#include "editor/shell/welcome.h"

#include <lacquer/installation.h>

#include <algorithm>
#include <ranges>

#include "editor/shell/browser.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;

/// "Golden hour" for golden_hour.look.toml.
std::string title_of(const fs::path& path) {
  std::string name = path.filename().string();
  name.resize(std::min(name.find('.', 1), name.size()));
  std::ranges::replace(name, '_', ' ');
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

void section(std::string_view title) {
  ImGui::Dummy({0, px(10)});
  heading(title);
}

/// Cards follow one another in rows.
bool card(const void* id, const std::string& title, ImU32 tint) {
  const ImVec2 size{px(184), px(40)};
  if (ImGui::GetItemRectSize().y == size.y) ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < size.x) ImGui::NewLine();
  ImGui::PushID(id);
  const bool pressed = ImGui::InvisibleButton("card", size, ImGuiButtonFlags_EnableNav);
  ImGui::PopID();
  landmark("welcome." + title);
  const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, ImGui::IsItemHovered() ? color::hovered : color::raised, px(6));
  draw_icon(Icon::file, {min.x + px(20), min.y + size.y / 2}, px(16), tint);
  list.PushClipRect(min, {max.x - px(6), max.y}, true);
  list.AddText({min.x + px(38), min.y + (size.y - ImGui::GetTextLineHeight()) / 2}, color::text, title.c_str());
  list.PopClipRect();
  return pressed;
}

}  // namespace

Welcome::Welcome(const fs::path& journal) : unsaved_(Document::journaled(journal)) {
  const fs::path folder = find_installed("share/lacquer/examples", LACQUER_EXAMPLES);
  std::error_code error;
  for (fs::recursive_directory_iterator each(folder, error), end; !error && each != end; each.increment(error)) {
    const std::optional<FileKind> kind = kind_of(*each);
    if (kind && *kind <= FileKind::ui && each.depth() <= 1) examples_.push_back({*kind, *each});
  }
  std::ranges::sort(examples_);
}

const Starter* Welcome::draw(Workbench& bench) const {
  ImGui::SetCursorPos({px(36), px(28)});
  ImGui::BeginGroup();
  ImGui::PushFont(fonts().strong, 40);
  label("Lacquer");
  ImGui::PopFont();
  label("Looks, materials, shaders and scenes, live.", color::faint);

  if (!unsaved_.empty()) section("Unsaved work");
  for (const fs::path& path : unsaved_) {
    if (card(&path, path.filename().string(), color::warning)) bench.open(path);
    tooltip(path.string());
  }
  section("New");
  const Starter* chosen = nullptr;
  for (const Starter& starter : starters())
    if (card(&starter, starter.label, color_of(*kind_of(starter.file_name)))) chosen = &starter;

  for (const auto group : examples_ | std::views::chunk_by([](auto& a, auto& b) { return a.kind == b.kind; })) {
    section(std::string(to_string(group.front().kind)) + " examples");
    for (const Example& example : group)
      if (card(&example, title_of(example.path), color_of(example.kind))) bench.open(example.path);
  }
  ImGui::EndGroup();
  return chosen;
}

}  // namespace lacquer::editor
