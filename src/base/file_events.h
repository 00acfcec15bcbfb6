#pragma once

#include <lacquer/diagnostic.h>

#include <chrono>
#include <memory>
#include <vector>

namespace lacquer {

/// The system's word that some files may have changed. It does not say which, and it cries wolf: compare FileStamps.
/// It follows paths, not files: any part of one may be missing, be a symbolic link, or be replaced.
class FileEvents {
 public:
  FileEvents();
  ~FileEvents();

  /// In the place of those watched so far.
  void watch(std::vector<std::string> paths);
  /// Whether anything has happened since the last call. If not yet, waits up to `timeout` for it.
  bool wait(std::chrono::milliseconds timeout);
  /// Why something is not watched. Each trouble is given once.
  std::vector<Diagnostic> take_errors();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace lacquer
