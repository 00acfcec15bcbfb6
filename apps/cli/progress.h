#pragma once

#include <memory>
#include <optional>
#include <string>

namespace lacquer::cli {

/// A bar with the time left, on standard error if that is a terminal. While it lives, Ctrl-C asks the work to stop, so
/// that no half-written file stays behind.
class Progress {
 public:
  explicit Progress(std::string unit);
  ~Progress();

  void show(std::size_t done, std::optional<std::size_t> total);
  /// Makes room for a message.
  void clear();
  bool interrupted() const;

 private:
  struct Bar;
  std::unique_ptr<Bar> bar_;
  std::string unit_;
  void (*earlier_handler_)(int);
};

}  // namespace lacquer::cli
