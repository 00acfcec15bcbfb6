#pragma once

// Values as TOML writes them.

#include <lacquer/param.h>

#include <filesystem>
#include <span>

namespace lacquer::editor {

/// TOML text for one value. Nothing but these functions makes one of a user's text.
struct Literal {
  std::string text;
};

Literal literal(std::string_view text);
/// With the fewest digits that give the same 32-bit float.
Literal literal(double number);
Literal literal(std::span<const float> numbers);
Literal boolean_literal(bool value);
/// A coerced value as a person would write it: `true`, an option's name, or "#rrggbb" if that is exact.
Literal literal(const Param& param, const Value& value);
/// The way from `folder` to a file.
Literal path_literal(const std::filesystem::path& file, const std::filesystem::path& folder);

/// In quotes, if it has to be.
std::string key_text(std::string_view key);

}  // namespace lacquer::editor
