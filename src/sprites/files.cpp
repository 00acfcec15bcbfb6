#include "sprites/files.h"

#include <algorithm>
#include <filesystem>

#include "effects/library_state.h"

namespace lacquer::sprites {
namespace fs = std::filesystem;

SourceRef toml_source(const Library& library, const std::string& path) {
  return library.state().cached(Library::State::Kind::look, path,
                                [&](FileVersions& files) { return files.read_source(path); });
}

std::string find_near(const std::string& from, std::string_view written) {
  std::string path(written);
  std::ranges::replace(path, '\\', '/');
  const fs::path folder = fs::path(from).parent_path();
  std::error_code ignored;
  for (const char* up : {"", "..", "../..", "../../.."})
    if (const fs::path near = folder / up / path; fs::is_regular_file(near, ignored)) return near.string();
  return (folder / path).string();
}

}  // namespace lacquer::sprites
