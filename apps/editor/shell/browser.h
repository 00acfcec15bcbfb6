#pragma once

#include "editor/file_kind.h"
#include "editor/workbench.h"

namespace lacquer::editor {

/// The colour by which files of a kind are known.
ImU32 color_of(FileKind kind);

/// One folder at a time: its folders, and then its files.
class Browser {
 public:
  using Path = std::filesystem::path;

  explicit Browser(const Path& folder, std::function<bool(const Path&)> shows = {});

  const Path& folder() const { return folder_; }
  /// Lists the folder again, and says whether it has changed.
  bool refresh();
  /// Gives the file that was clicked.
  std::optional<Path> draw(const Path& selected);

 private:
  struct Item {
    bool is_file;
    std::string name;

    auto operator<=>(const Item&) const = default;
  };

  void enter(const Path& folder);
  bool draw_item(const Item& item, bool selected) const;

  Path folder_;
  std::function<bool(const Path&)> shows_;
  std::filesystem::file_time_type listed_;
  std::vector<Item> items_;
  ImGuiTextFilter search_;
};

/// Asks for a file to open or to write.
class PathDialog {
 public:
  explicit PathDialog(Workbench::PathRequest request);

  /// False once it is answered or cancelled.
  bool draw();

 private:
  Workbench::PathRequest request_;
  Browser browser_;
  std::string name_;
};

}  // namespace lacquer::editor
