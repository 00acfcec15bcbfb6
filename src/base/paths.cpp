#include "base/paths.h"

#include <algorithm>

namespace lacquer {

namespace fs = std::filesystem;

std::string portable(std::string_view written) {
  std::string path(written);
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::vector<fs::path> folders_at_and_above(const fs::path& folder) {
  std::error_code ignored;
  std::vector folders{folder};
  fs::path at = fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder, ignored), ignored);
  while (at.has_relative_path()) folders.push_back(at = at.parent_path());
  return folders;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return !path.string().contains('\0') && fs::is_regular_file(path, ignored);
}

std::string find_near(const std::string& from, std::string_view written) {
  const std::string path = portable(written);
  const std::vector<fs::path> folders = folders_at_and_above(fs::path(from).parent_path());
  const auto found = std::ranges::find_if(folders, [&](const fs::path& folder) { return is_file(folder / path); });
  return ((found == folders.end() ? folders.front() : *found) / path).string();
}

std::string file_named(const Field& path) {
  fs::path plain;
  for (const fs::path& part : fs::path(path.path()))
    if (part != ".") plain /= part;
  return plain.empty() ? "." : plain.string();
}

}  // namespace lacquer
