#pragma once

#include <span>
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
  /// In the notation of signature.cpp. Empty where they follow from a texture, pointer or matrix argument.
  std::string_view overloads;

  /// Whether its result depends on its arguments alone, so that it folds.
  bool is_pure() const { return family == Family::arithmetic || family == Family::transcendental; }
  /// Whether it compares neighbouring fragments, as `dpdx` and `textureSample` do.
  bool takes_derivatives() const;
};

/// Null if WGSL has no such function.
const Builtin* find_builtin(std::string_view name);

std::span<const Builtin> all_builtins();

}  // namespace lacquer::ir
