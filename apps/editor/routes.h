#pragma once

#include <span>

#include "editor/tab.h"

namespace lacquer::editor {

/// The editor for the file's kind. A file that is broken still opens, so that it can be mended.
Result<std::unique_ptr<Tab>> open_tab(Workbench& bench, const std::filesystem::path& path,
                                      const std::filesystem::path& journal);

/// What File > New offers.
struct Starter {
  const char* label;
  const char* file_name;
  std::string (*text)();
};
std::span<const Starter> starters();

/// The editor for a document, by its path.
std::unique_ptr<Tab> make_tab(Workbench& bench, Document document);

}  // namespace lacquer::editor
