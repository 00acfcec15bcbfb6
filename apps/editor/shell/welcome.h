#pragma once

#include "editor/file_kind.h"
#include "editor/routes.h"

namespace lacquer::editor {

/// What shows while no file is open: new files, unsaved work of an earlier run, and the examples.
class Welcome {
 public:
  explicit Welcome(const std::filesystem::path& journal);

  /// Gives the kind of new file that was asked for, or null.
  const Starter* draw(Workbench& bench) const;

 private:
  struct Example {
    FileKind kind;
    std::filesystem::path path;

    auto operator<=>(const Example&) const = default;
  };

  std::vector<std::filesystem::path> unsaved_;
  std::vector<Example> examples_;
};

}  // namespace lacquer::editor
