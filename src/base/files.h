#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lacquer {

/// Fails, without reading it, for a file over `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// An output file that appears whole or not at all. Write to `temporary_path()`, then `commit()`.
class PendingFile {
 public:
  /// Fails if `path` cannot be written, so make this before any long work.
  explicit PendingFile(std::filesystem::path path);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  /// A hidden, empty file beside the destination, with the same extension.
  const std::filesystem::path& temporary_path() const { return temporary_; }
  void commit();

 private:
  [[noreturn]] void refuse(std::string_view reason) const;

  std::filesystem::path path_;         ///< As the user named it.
  std::filesystem::path destination_;  ///< With links followed.
  std::filesystem::path temporary_;
};

void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace lacquer
