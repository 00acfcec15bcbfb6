#pragma once

// What keeps the memory that the JSON and TOML readers take in step with their input.

#include "base/failure.h"

namespace lacquer {

/// Counts a document's values before any of them is stored.
class ValueCount {
 public:
  static constexpr std::size_t most = std::size_t{1} << 21;

  void add(const SourceRef& source) {
    if (++count_ > most) fail_in(Code::limit, source->name, fmt::format("a file can have {} values", most));
  }

 private:
  std::size_t count_ = 0;
};

/// Each item of an array has a copy of the array's key, for messages, unless that is long.
inline std::string_view key_of_items(std::string_view key) { return key.size() <= 64 ? key : ""; }

}  // namespace lacquer
