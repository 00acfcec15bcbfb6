#include "editor/routes.h"

#include "editor/code/text_tab.h"

namespace lacquer::editor {

std::unique_ptr<Tab> make_tab(Workbench& bench, Document document) {
  return std::make_unique<TextTab>(bench, std::move(document));
}

Result<std::unique_ptr<Tab>> open_tab(Workbench& bench, const std::filesystem::path& path,
                                      const std::filesystem::path& journal) {
  return Document::open(path, journal).transform([&](Document opened) { return make_tab(bench, std::move(opened)); });
}

std::span<const Starter> starters() {
  static constexpr Starter all[] = {
      {"Look", "untitled.look.toml", [] { return std::string(); }},
  };
  return all;
}

}  // namespace lacquer::editor
