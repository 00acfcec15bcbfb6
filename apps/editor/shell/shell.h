#pragma once

#include "editor/shell/browser.h"
#include "editor/shell/welcome.h"
#include "editor/widgets.h"

namespace lacquer::editor {

/// All that is in the window: the menus, the asset browser, the tabs, and the questions about unsaved work.
class Shell {
 public:
  /// Unsaved work is kept in the folder `journal`, unless that is empty.
  Shell(Workbench& bench, const std::filesystem::path& folder, std::filesystem::path journal);

  /// Between frames, several times a second: looks at the disk.
  void poll();
  void draw();

  /// Asks about unsaved work first.
  void quit();
  bool finished() const { return quitting_ && tabs_.empty(); }
  std::string window_title() const;

 private:
  void open_requested();
  void add(std::unique_ptr<Tab> tab);
  void start(const Starter& starter);
  /// Calls `then` once it is saved.
  void save(Tab& tab, bool ask_for_name, const std::function<void()>& then = {});
  void close(Tab& tab);

  void draw_menus();
  void draw_tabs();
  void draw_banner(Document& document);
  void draw_status();
  void draw_close_question();

  Workbench& bench_;
  std::filesystem::path journal_;
  Browser browser_;
  Split layout_{Split::Side::left, 220};
  bool shows_browser_ = true;
  Welcome welcome_;
  std::vector<std::unique_ptr<Tab>> tabs_;
  Tab* current_ = nullptr;
  Tab* to_select_ = nullptr;
  Tab* closing_ = nullptr;
  bool quitting_ = false;
  std::optional<PathDialog> dialog_;
};

}  // namespace lacquer::editor
