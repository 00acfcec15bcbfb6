#pragma once

#include <memory>
#include <string>

namespace lacquer {

/// Native code, loaded from a private copy of a file. The file can then be rebuilt, and loaded again beside this.
class SharedLibrary {
 public:
  /// Runs the library's initialisers. Fails, before that, for a file that is incomplete.
  explicit SharedLibrary(const std::string& path);
  ~SharedLibrary();

  /// Null if it exports no such thing.
  void* find(const char* symbol) const;

 private:
  struct Handle;
  std::unique_ptr<Handle> handle_;
};

}  // namespace lacquer
