#include "editor/shell/browser.h"

#include <imgui_stdlib.h>

#include <algorithm>

#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace

ImU32 color_of(FileKind kind) {
  constexpr ImU32 colors[] = {
      color::accent,  IM_COL32(104, 168, 240, 255), IM_COL32(122, 200, 140, 255), IM_COL32(196, 140, 236, 255),
      color::warning, IM_COL32(92, 204, 204, 255)};
  return std::to_underlying(kind) < std::ssize(colors) ? colors[std::to_underlying(kind)] : color::faint;
}

Browser::Browser(const Path& folder, std::function<bool(const Path&)> shows) : shows_(std::move(shows)) {
  enter(folder);
}

void Browser::enter(const Path& folder) {
  std::error_code ignored;
  folder_ = fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder, ignored), ignored);
  listed_ = {};
  search_.Clear();
  refresh();
}

bool Browser::refresh() {
  std::error_code error;
  if (std::exchange(listed_, fs::last_write_time(folder_, error)) == listed_) return false;
  std::vector<Item> found;
  for (fs::directory_iterator each(folder_, error), end; !error && each != end; each.increment(error)) {
    const Item item{!is_folder(*each), each->path().filename().string()};
    if (!item.name.starts_with('.') && (!item.is_file || !shows_ || shows_(*each))) found.push_back(item);
  }
  std::ranges::sort(found);
  return std::exchange(items_, found) != found;
}

bool Browser::draw_item(const Item& item, bool selected) const {
  const float height = ImGui::GetTextLineHeight();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  ImGui::PushID(&item);
  const bool clicked = ImGui::Selectable("##item", selected, ImGuiSelectableFlags_NoAutoClosePopups, {0, height});
  ImGui::PopID();
  landmark("file." + item.name);
  const std::optional<FileKind> kind = item.is_file ? kind_of(item.name) : std::nullopt;
  if (kind) tooltip(std::string(to_string(*kind)) + ": " + item.name);
  draw_icon(item.is_file ? Icon::file : Icon::folder, {start.x + height / 2, start.y + height / 2}, height * 0.8F,
            kind ? color_of(*kind) : color::faint);
  ImGui::GetWindowDrawList()->AddText({start.x + height + px(8), start.y}, color::text, item.name.c_str());
  return clicked;
}

std::optional<Browser::Path> Browser::draw(const Path& selected) {
  if (icon_button(Icon::up, "browser.up", "Go to the folder above")) enter(folder_.parent_path());
  ImGui::SameLine();
  heading(folder_.has_filename() ? folder_.filename().string() : folder_.string());
  tooltip(folder_.string());
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::InputTextWithHint("##search", "Search", search_.InputBuf, std::size(search_.InputBuf))) search_.Build();

  std::vector<const Item*> shown;
  for (const Item& item : items_)
    if (search_.PassFilter(item.name.c_str())) shown.push_back(&item);
  std::optional<Item> clicked;
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(9));
  if (ImGui::BeginChild("items")) {
    ImGui::SetCursorPosY(px(5));
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(shown.size())); clipper.Step();)
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
        if (draw_item(*shown[i], folder_ / shown[i]->name == selected)) clicked = *shown[i];
    if (shown.empty()) paragraph("Nothing to open here.", color::faint);
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();

  if (clicked && clicked->is_file) return folder_ / clicked->name;
  if (clicked) enter(folder_ / clicked->name);
  return std::nullopt;
}

PathDialog::PathDialog(Workbench::PathRequest request)
    : request_(std::move(request)),
      browser_(is_folder(request_.start) ? request_.start : request_.start.parent_path(), request_.shows),
      name_(is_folder(request_.start) ? "" : request_.start.filename().string()) {}

bool PathDialog::draw() {
  const std::string id = request_.title + "###path";
  if (!ImGui::IsPopupOpen(id.c_str())) ImGui::OpenPopup(id.c_str());
  const ImVec2 screen = ImGui::GetMainViewport()->Size;
  ImGui::SetNextWindowSize({std::min(px(560), screen.x), std::min(px(520), screen.y)});
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), 0, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal(id.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return true;

  panel("files",
        [&] {
          if (const auto clicked = browser_.draw(browser_.folder() / name_)) name_ = clicked->filename().string();
        },
        {0, -2 * ImGui::GetFrameHeightWithSpacing()});
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered = ImGui::InputTextWithHint(
      "##name", "A name or a path", &name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

  const fs::path path = browser_.folder() / name_;
  std::error_code ignored;
  const bool exists = fs::is_regular_file(path, ignored), replaces = request_.saving && exists;
  const bool usable = request_.saving ? !is_folder(path) : exists;
  ImGui::BeginDisabled(!usable);
  // Replacing a file takes a click on the button that says so.
  const bool chosen = accent_button(replaces          ? "Replace"
                                    : request_.saving ? "Save"
                                                      : "Open",
                                    {px(100), 0}) ||
                      (entered && usable && !replaces);
  landmark("dialog.accept");
  ImGui::EndDisabled();
  ImGui::SameLine();
  const bool cancelled = ImGui::Button("Cancel", {px(100), 0}) || ImGui::IsKeyPressed(ImGuiKey_Escape);
  if (replaces) {
    ImGui::SameLine();
    label("There is a file of that name.", color::warning);
  }
  if (entered && is_folder(path)) {
    browser_ = Browser(path, request_.shows);
    name_.clear();
  }
  if (chosen || cancelled) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  if (chosen) request_.done(path);
  return !chosen && !cancelled;
}

}  // namespace lacquer::editor
