#pragma once

#include <lacquer/stack.h>

namespace lacquer {

/// The command line's `NAME` or `FILE`, and its `:key=value,key=value`.
struct Spec {
  std::string use;
  std::vector<Setting> settings;
};

Spec read_spec(std::string_view text);

/// As opposed to a name.
inline bool is_path(std::string_view use) { return use.find_first_of("./\\") != std::string_view::npos; }

}  // namespace lacquer
