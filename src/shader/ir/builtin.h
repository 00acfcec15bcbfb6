#pragma once

#include <string_view>

namespace lacquer::ir {

/// One of WGSL's built-in functions. There is one of these for each name, so they compare by address.
struct Builtin {
  enum class Family {
    arithmetic,      ///< A few cheap instructions for each component.
    transcendental,  ///< Powers, logarithms, roots and trigonometry, and what is built on them, such as `normalize`.
    derivative,
    texture_query,  ///< Sizes and counts.
    texture_read,
    texture_write,
    atomic,
    synchronization,
    subgroup,
  };

  std::string_view name;
  Family family;
};

/// Null if WGSL has no such function.
const Builtin* find_builtin(std::string_view name);

}  // namespace lacquer::ir
