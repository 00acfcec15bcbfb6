#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lacquer::testing {

/// A file or folder of the project, by its path from the root.
std::filesystem::path project_path(std::string_view relative);

std::string contents_of(const std::filesystem::path& file);

/// A new, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  /// Writes a file, and any folders above it, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace lacquer::testing
