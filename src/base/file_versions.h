#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "base/source.h"

namespace lacquer {

/// Tells one version of a file from the next without reading it. All zeros if there is no such file.
struct FileStamp {
  std::uint64_t identity = 0;  ///< A file's inode. For a folder, a digest of the names in it that are not hidden.
  std::uint64_t size = 0;
  std::chrono::nanoseconds changed{};

  bool operator==(const FileStamp&) const = default;
};
using FileStamps = std::map<std::string, FileStamp>;

/// Follows symbolic links.
FileStamp stamp_of(const std::string& path);

/// The files that something was made from, as they were then. Make it before reading any of them.
class FileVersions {
 public:
  /// A file, which need not exist, or a folder. It may have been read already.
  void add(const std::string& path);
  /// For a file that its writer may fill in any order, so that nothing shows whether it is finished.
  void add_opaque(const std::string& path);
  /// Adds the file, even if it cannot be read, and keeps the text to compare later versions with.
  SourceRef read_source(const std::string& path, std::size_t max_bytes = max_source_bytes);

  std::vector<std::string> paths() const;
  /// The files that may differ now, with their new stamps.
  FileStamps changes() const;
  /// Whether one of `changed` has the look of a save under way: it is gone, empty, or text that stops short.
  bool may_be_unfinished(const FileStamps& changed) const;

 private:
  struct Version {
    FileStamp stamp;
    bool certain = true;  ///< If not, the file may have changed since it was read, under this very stamp.
    bool opaque = false;
    SourceRef source;
  };

  std::chrono::system_clock::time_point began_ = std::chrono::system_clock::now();
  std::map<std::string, Version> versions_;
};

}  // namespace lacquer
