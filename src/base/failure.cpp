#include "base/failure.h"

#include <algorithm>

#include "base/text.h"

namespace lacquer {
namespace {

/// How much of a long line is quoted on each side of the fault, in bytes.
constexpr std::size_t excerpt_reach = 100;

std::size_t count_code_points(std::string_view text) { return std::ranges::count_if(text, starts_code_point); }

std::string quote(std::string_view line, std::size_t at, std::size_t length) {
  std::size_t first = at - std::min(at, excerpt_reach);
  std::size_t last = std::min(line.size(), at + excerpt_reach);
  while (first < at && !starts_code_point(line[first])) ++first;
  while (last > at && last < line.size() && !starts_code_point(line[last])) --last;

  std::string shown(line.substr(first, last - first));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  const std::size_t marked = count_code_points(line.substr(at, std::min(length, last - at)));
  return fmt::format("{}\n{:{}}{:~<{}}", shown, "", count_code_points(line.substr(first, at - first)), '^', marked);
}

}  // namespace

Diagnostic diagnose(Code code, const Location& where, std::string message, std::string hint) {
  Diagnostic diagnostic{.code = code, .message = std::move(message), .hint = std::move(hint)};
  if (!where.source) return diagnostic;

  const std::string_view text = where.source->text;
  const std::size_t offset = std::min<std::size_t>(where.offset, text.size());
  std::size_t line_start = 0;
  diagnostic.line = 1;
  for (std::size_t at = 0; at < offset; ++at) {
    if (!ends_line(text, at)) continue;
    ++diagnostic.line;
    line_start = at + 1;
  }
  const std::string_view line = text.substr(line_start, text.find_first_of("\r\n", offset) - line_start);
  diagnostic.file = where.source->name;
  diagnostic.column = static_cast<int>(count_code_points(line.substr(0, offset - line_start))) + 1;
  diagnostic.excerpt = quote(line, offset - line_start, where.length);
  return diagnostic;
}

void fail(Code code, const Location& where, std::string message, std::string hint) {
  throw Failure(diagnose(code, where, std::move(message), std::move(hint)));
}

void fail_in(Code code, std::string file, std::string message, std::string hint) {
  throw Failure({.code = code, .message = std::move(message), .hint = std::move(hint), .file = std::move(file)});
}

std::string to_string(const Diagnostic& diagnostic) {
  std::string text = diagnostic.file;
  if (diagnostic.line > 0) text += fmt::format(":{}:{}", diagnostic.line, diagnostic.column);
  text += fmt::format("{}error: {}", text.empty() ? "" : ": ", diagnostic.message);
  if (!diagnostic.excerpt.empty())
    for (const std::string_view line : split(diagnostic.excerpt, '\n')) text += fmt::format("\n  | {}", line);
  if (!diagnostic.hint.empty()) text += fmt::format("\n  hint: {}", diagnostic.hint);
  return text;
}

}  // namespace lacquer
