#pragma once

#include <string_view>

namespace lacquer::wgsl {

inline constexpr char32_t invalid_code_point = 0x110000;

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 0;
};

/// The first code point of `text`, which is not empty. A byte that is not UTF-8 gives `invalid_code_point`.
CodePoint decode(std::string_view text);

bool starts_name(char32_t c);
bool continues_name(char32_t c);

}  // namespace lacquer::wgsl
