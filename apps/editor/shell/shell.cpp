#include "editor/shell/shell.h"

#include <fmt/format.h>

#include <algorithm>

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;

bool can_open(const fs::path& path) { return kind_of(path).has_value(); }

/// An item of a menu. Its keys work while the menu is shut.
struct Command {
  std::string name;
  const char* keys_text;
  ImGuiKeyChord keys;
  bool enabled;
  std::function<void()> action;
};

void menu(const char* title, const std::vector<Command>& commands) {
  const Command* chosen = nullptr;
  if (ImGui::BeginMenu(title)) {
    for (const Command& each : commands)
      if (ImGui::MenuItem(each.name.c_str(), each.keys_text, false, each.enabled)) chosen = &each;
    ImGui::EndMenu();
  }
  for (const Command& each : commands)
    if (each.enabled && each.keys && ImGui::Shortcut(each.keys, ImGuiInputFlags_RouteGlobal | ImGuiInputFlags_Repeat))
      chosen = &each;
  if (chosen) chosen->action();
}

}  // namespace

Shell::Shell(Workbench& bench, const fs::path& folder, fs::path journal)
    : bench_(bench), journal_(std::move(journal)), browser_(folder, can_open), welcome_(journal_) {}

std::string Shell::window_title() const {
  return current_ ? fmt::format("{}{} - Lacquer", current_->title(), current_->document.dirty() ? " *" : "")
                  : "Lacquer";
}

void Shell::poll() {
  if (browser_.refresh()) bench_.wake();
  for (const auto& tab : tabs_) {
    if (tab->document.check_disk() || !bench_.succeeded(tab->document.write_journal())) bench_.wake();
    tab->poll();
  }
}

void Shell::add(std::unique_ptr<Tab> tab) {
  if (tab->document.recovered()) bench_.tell("Unsaved work was recovered. Undo goes back to the file on disk.");
  to_select_ = current_ = tabs_.emplace_back(std::move(tab)).get();
  bench_.keep_busy();
}

void Shell::start(const Starter& starter) {
  add(make_tab(bench_, Document::untitled(browser_.folder() / starter.file_name, starter.text(), journal_)));
}

void Shell::open_requested() {
  for (const auto& [path, line] : std::exchange(bench_.to_open, {})) {
    const auto known = std::ranges::find_if(tabs_, [&](const auto& tab) {
      std::error_code ignored;
      return tab->shows(path) || fs::equivalent(tab->document.path(), path, ignored);
    });
    if (known != tabs_.end()) {
      to_select_ = known->get();
      bench_.wake();
    } else if (auto tab = open_tab(bench_, path, journal_); bench_.succeeded(tab)) {
      add(*std::move(tab));
    } else {
      continue;
    }
    if (line > 0) to_select_->go_to(line);
  }
}

void Shell::save(Tab& tab, bool ask_for_name, const std::function<void()>& then) {
  tab.commit();
  const auto finish = [this, &tab, then](const Result<>& result) {
    if (!bench_.succeeded(result)) return;
    bench_.error.reset();
    bench_.tell("Saved " + tab.document.path().string());
    if (then) then();
  };
  if (!ask_for_name && !tab.document.is_untitled()) return finish(tab.document.save());
  bench_.ask_for_path({"Save as", tab.document.path(), true, can_open,
                       [&tab, finish](const fs::path& path) { finish(tab.document.save_as(path)); }});
}

void Shell::close(Tab& tab) {
  tab.document.erase_journal();
  std::erase_if(tabs_, [&](const auto& each) { return each.get() == &tab; });
  closing_ = to_select_ = nullptr;
  if (current_ == &tab) current_ = nullptr;
  if (tabs_.empty()) welcome_ = Welcome(journal_);
  bench_.wake();
}

void Shell::quit() {
  quitting_ = true;
  bench_.wake();
}

void Shell::draw() {
  open_requested();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetMainViewport()->Size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(6), px(2)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("Lacquer", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  draw_menus();
  if (ImGui::BeginChild("work", {0, -ImGui::GetFrameHeightWithSpacing()})) {
    const auto draw_browser = [&] {
      if (const auto clicked = browser_.draw(current_ ? current_->document.path() : "")) bench_.open(*clicked);
    };
    shows_browser_ ? layout_.draw("shell", [&] { draw_tabs(); }, [&] { panel("assets", draw_browser); }) : draw_tabs();
  }
  ImGui::EndChild();
  if (std::exchange(bench_.wants_save, false) && current_) save(*current_, false);
  draw_status();

  if (bench_.path_request) dialog_.emplace(*std::exchange(bench_.path_request, {}));
  if (dialog_ && !dialog_->draw()) dialog_.reset();
  if (!dialog_) draw_close_question();
  ImGui::End();
  if (!bench_.to_open.empty() || bench_.path_request) bench_.keep_busy();
}

void Shell::draw_menus() {
  if (!ImGui::BeginMenuBar()) return;
  Document* document = current_ ? &current_->document : nullptr;
  const std::string undo = document ? document->undo_label() : "", redo = document ? document->redo_label() : "";
  constexpr ImGuiKeyChord control = ImGuiMod_Ctrl, both = ImGuiMod_Ctrl | ImGuiMod_Shift;
  const auto ask_what_to_open = [&] {
    bench_.ask_for_path({"Open", browser_.folder(), false, can_open, [&](const fs::path& path) { bench_.open(path); }});
  };

  menu("File", {{"Open...", "Ctrl+O", control | ImGuiKey_O, true, ask_what_to_open},
                {"Save", "Ctrl+S", control | ImGuiKey_S, document != nullptr, [&] { save(*current_, false); }},
                {"Save as...", "Ctrl+Shift+S", both | ImGuiKey_S, document != nullptr, [&] { save(*current_, true); }},
                {"Close", "Ctrl+W", control | ImGuiKey_W, document != nullptr, [&] { closing_ = current_; }},
                {"Quit", "Ctrl+Q", control | ImGuiKey_Q, true, [&] { quit(); }}});
  std::vector<Command> kinds;
  for (const Starter& starter : starters()) kinds.push_back({starter.label, "", 0, true, [&] { start(starter); }});
  menu("New", kinds);
  menu("Edit", {{"Undo " + undo, "Ctrl+Z", control | ImGuiKey_Z, !undo.empty(), [&] { document->undo(); }},
                {"Redo " + redo, "Ctrl+Shift+Z", both | ImGuiKey_Z, !redo.empty(), [&] { document->redo(); }}});
  if (document && ImGui::Shortcut(control | ImGuiKey_Y, ImGuiInputFlags_RouteGlobal)) document->redo();
  menu("View", {{shows_browser_ ? "Hide the assets" : "Show the assets", "Ctrl+B", control | ImGuiKey_B, true,
                 [&] { shows_browser_ = !shows_browser_; }}});
  ImGui::EndMenuBar();
}

void Shell::draw_tabs() {
  if (tabs_.empty()) {
    const Starter* chosen = nullptr;
    panel("welcome", [&] { chosen = welcome_.draw(bench_); });
    if (chosen) start(*chosen);
    return;
  }
  Tab* wanted = std::exchange(to_select_, nullptr);
  if (ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_Reorderable | ImGuiTabBarFlags_DrawSelectedOverline)) {
    for (const auto& tab : tabs_) {
      const ImGuiTabItemFlags flags = (tab->document.dirty() ? ImGuiTabItemFlags_UnsavedDocument : 0) |
                                      (tab.get() == wanted ? ImGuiTabItemFlags_SetSelected : 0) |
                                      ImGuiTabItemFlags_NoAssumedClosure;
      bool stays = true;
      if (ImGui::BeginTabItem(fmt::format("{}###{}", tab->title(), fmt::ptr(tab.get())).c_str(), &stays, flags)) {
        current_ = tab.get();
        ImGui::EndTabItem();
      }
      landmark("tab." + tab->title());
      if (!stays) closing_ = tab.get();
    }
    ImGui::EndTabBar();
  }
  if (wanted) current_ = wanted;
  if (!current_) return;
  draw_banner(current_->document);
  ImGui::PushID(current_);
  if (ImGui::BeginChild("tab", {}, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse))
    current_->draw();
  ImGui::EndChild();
  ImGui::PopID();
}

void Shell::draw_banner(Document& document) {
  if (!document.in_conflict()) return;
  const auto contents = [&] {
    ImGui::AlignTextToFramePadding();
    label("This file has changed on disk, and you have unsaved work.", color::warning);
    ImGui::SameLine();
    if (ImGui::Button("Keep mine")) document.keep_mine();
    landmark("conflict.mine");
    ImGui::SameLine();
    if (ImGui::Button("Take theirs")) document.take_theirs();
    tooltip("Undo brings yours back");
  };
  panel("conflict", contents, {0, ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y});
}

void Shell::draw_status() {
  ImGui::SetCursorPosX(px(12));
  ImGui::AlignTextToFramePadding();
  if (!bench_.error) return label(bench_.message, color::faint);
  const std::string whole = to_string(*bench_.error);
  label(whole.substr(0, whole.find('\n')), color::error);
  landmark("status.error");
  tooltip(whole + "\n\nClick to dismiss");
  if (ImGui::IsItemClicked()) bench_.error.reset();
}

void Shell::draw_close_question() {
  if (quitting_ && !closing_ && !tabs_.empty()) {
    // Nothing else is closed until every question is answered.
    const auto dirty = std::ranges::find_if(tabs_, [](const auto& tab) { return tab->document.dirty(); });
    closing_ = to_select_ = dirty == tabs_.end() ? tabs_.back().get() : dirty->get();
  }
  if (!closing_) return;
  Tab& tab = *closing_;
  tab.commit();
  constexpr const char* id = "Unsaved work";
  if (!tab.document.dirty() && !ImGui::IsPopupOpen(id)) return close(tab);

  if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), 0, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) return;
  label(fmt::format("Save the changes to {}?", tab.title()));
  ImGui::Spacing();
  const bool saves = accent_button("Save", {px(100), 0});
  landmark("close.save");
  ImGui::SameLine();
  const bool discards = ImGui::Button("Discard", {px(100), 0});
  landmark("close.discard");
  ImGui::SameLine();
  const bool cancels = ImGui::Button("Cancel", {px(100), 0}) || ImGui::IsKeyPressed(ImGuiKey_Escape);
  landmark("close.cancel");
  if (saves || discards || cancels) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();

  if (discards) close(tab);
  if (!saves && !cancels) return;
  const bool was_quitting = std::exchange(quitting_, false);
  closing_ = nullptr;
  if (saves) save(tab, false, [this, &tab, was_quitting] { closing_ = &tab, quitting_ = was_quitting; });
}

}  // namespace lacquer::editor
