#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lacquer::fuzz {

/// Gives any bytes to one of the readers. It may throw a Failure; anything else that stops it is a finding.
struct Target {
  std::string_view name;
  void (*run)(const std::string& input);
};

/// Some of them write files in the working folder.
std::span<const Target> targets();

}  // namespace lacquer::fuzz
