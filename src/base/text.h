#pragma once

#include <lacquer/image.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lacquer {

constexpr bool starts_code_point(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

/// Whether `text[at]` is the last byte of a line ending: LF, CRLF or CR.
constexpr bool ends_line(std::string_view text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n");
}

std::string_view trim(std::string_view text);
/// Changes ASCII letters only, whatever the locale.
std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
/// The pieces between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> words, std::string_view separator = ", ");

/// `text` as one word of a POSIX shell, in quotes if it needs them.
std::string shell_word(std::string_view text);

/// The finite number that is all of `text`, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// "WxH", in whole numbers from 1 up.
std::optional<Size> parse_size(std::string_view text);

/// A hint for an unknown name: "did you mean 'x'?" if one of `known` is close to it, or else a short list of them.
std::string suggest(std::string_view unknown, std::span<const std::string> known);

}  // namespace lacquer
