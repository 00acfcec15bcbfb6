#include "editor/code/text_buffer.h"

#include <cctype>
#include <utility>

namespace lacquer::editor {
namespace {

constexpr std::string_view opening = "([{", closing = ")]}";
/// In bytes: how far away a bracket's partner is looked for.
constexpr std::size_t bracket_reach = 1 << 16;

bool is_continuation(char c) { return (c & 0xC0) == 0x80; }

enum class Run { space, word, other };
Run run_of(char c) { return is_word_byte(c) ? Run::word : c == ' ' || c == '\t' ? Run::space : Run::other; }

std::string_view indent_of(std::string_view line) { return line.substr(0, line.find_first_not_of(" \t")); }
bool is_blank(std::string_view line) { return indent_of(line) == line; }

}  // namespace

bool is_word_byte(char c) { return (c & 0x80) != 0 || c == '_' || std::isalnum(c); }

std::size_t after_character(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && is_continuation(text[at]);) ++at;
  return std::min(at, text.size());
}

std::size_t cells_of(std::string_view line) {
  std::size_t cell = 0;
  for (std::size_t at = 0; at < line.size(); at = after_character(line, at)) cell = next_cell(cell, line[at]);
  return cell;
}

std::optional<std::size_t> find_text(std::string_view text, std::string_view needle, std::size_t from) {
  if (needle.empty() || from > text.size()) return std::nullopt;
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  const auto found = std::ranges::search(text.substr(from), needle, {}, lower, lower);
  return found.empty() ? std::nullopt : std::optional<std::size_t>(found.begin() - text.begin());
}

void TextBuffer::assign(std::string text) {
  const std::size_t line = line_of(std::ranges::mismatch(text_, text).in1 - text_.begin());
  changed_line_ = std::min(line, changed_line_.value_or(line));
  text_ = std::move(text);
  starts_.resize(line + 1);
  for (std::size_t at = starts_.back(); (at = text_.find('\n', at)) != std::string::npos;) starts_.push_back(++at);
  select(anchor_, cursor_);
}

std::optional<std::size_t> TextBuffer::take_changed_line() { return std::exchange(changed_line_, {}); }

std::size_t TextBuffer::line_of(std::size_t at) const {
  return std::ranges::upper_bound(starts_, at) - starts_.begin() - 1;
}

TextRange TextBuffer::line_range(std::size_t line) const {
  return {starts_[line], line + 1 < starts_.size() ? before(starts_[line + 1]) : text_.size()};
}

std::size_t TextBuffer::before(std::size_t at) const {
  if (at >= 2 && view({at - 2, at}) == "\r\n") return at - 2;
  if (at > 0) --at;
  while (at > 0 && is_continuation(text_[at]) && text_[at - 1] != '\n') --at;
  return at;
}

std::size_t TextBuffer::after(std::size_t at) const {
  if (view({at, at + 2}) == "\r\n") return at + 2;
  return text_[at] == '\n' ? at + 1 : after_character(text_, at);
}

std::size_t TextBuffer::cell_of(std::size_t at) const { return cells_of(view({starts_[line_of(at)], at})); }

std::size_t TextBuffer::at_cell(std::size_t line, double cell) const {
  auto [at, end] = line_range(line);
  for (std::size_t here = 0; at < end; at = after(at)) {
    const std::size_t next = next_cell(here, text_[at]);
    if (2 * cell < here + next) break;
    here = next;
  }
  return at;
}

std::size_t TextBuffer::at_place(int line, int column) const {
  auto [at, end] = line_range(std::min<std::size_t>(std::max(line, 1), line_count()) - 1);
  for (; column > 1 && at < end; --column) at = after(at);
  return at;
}

TextRange TextBuffer::word_at(std::size_t at) const {
  const TextRange line = line_range(line_of(at));
  if (line.size() == 0) return line;
  if (at > line.begin && (at == line.end || (!is_word_byte(text_[at]) && is_word_byte(text_[at - 1])))) --at;
  TextRange word{at, at};
  while (word.begin > line.begin && run_of(text_[word.begin - 1]) == run_of(text_[at])) --word.begin;
  while (word.end < line.end && run_of(text_[word.end]) == run_of(text_[at])) ++word.end;
  return word;
}

TextRange TextBuffer::whole_lines(TextRange range) const {
  const std::size_t last = line_of(range.size() > 0 ? range.end - 1 : range.end);
  return {starts_[line_of(range.begin)], after(line_range(last).end)};
}

std::optional<std::size_t> TextBuffer::partner(std::size_t at, char bracket) const {
  const bool opens = opening.contains(bracket);
  if (!opens && !closing.contains(bracket)) return std::nullopt;
  const char other = opens ? closing[opening.find(bracket)] : opening[closing.find(bracket)];
  const std::size_t room = std::min(opens ? text_.size() - at - 1 : at, bracket_reach);
  for (std::size_t distance = 1, depth = 1; distance <= room; ++distance) {
    const std::size_t place = opens ? at + distance : at - distance;
    if (text_[place] == bracket) ++depth;
    if (text_[place] == other && --depth == 0) return place;
  }
  return std::nullopt;
}

std::optional<std::pair<std::size_t, std::size_t>> TextBuffer::brackets() const {
  for (const std::size_t at : {cursor_, before(cursor_)})
    if (const auto other = partner(at, text_[at])) return std::pair(at, *other);
  return std::nullopt;
}

void TextBuffer::select(std::size_t anchor, std::size_t cursor) {
  const auto whole = [&](std::size_t at) { return at >= text_.size() ? text_.size() : before(after(at)); };
  anchor_ = whole(anchor);
  cursor_ = whole(cursor);
  goal_cell_.reset();
}

std::size_t TextBuffer::target(Motion motion) const {
  const TextRange line = line_range(line_of(cursor_));
  const std::size_t code = line.begin + indent_of(view(line)).size();
  std::size_t at = cursor_;
  switch (motion) {
    case Motion::left: return before(at);
    case Motion::right: return after(at);
    case Motion::word_left:
      if (at <= code) return at == line.begin ? before(at) : line.begin;
      while (run_of(text_[at - 1]) == Run::space) --at;
      for (const Run run = run_of(text_[at - 1]); at > line.begin && run_of(text_[at - 1]) == run;) --at;
      return at;
    case Motion::word_right:
      if (at == line.end) return after(at);
      while (at < line.end && run_of(text_[at]) == Run::space) ++at;
      for (const Run run = run_of(text_[at]); at < line.end && run_of(text_[at]) == run;) ++at;
      return at;
    case Motion::line_start: return at == code ? line.begin : code;
    case Motion::line_end: return line.end;
    case Motion::text_start: return 0;
    case Motion::text_end: break;
  }
  return text_.size();
}

void TextBuffer::move(Motion motion, bool extends) {
  const bool collapses = !extends && anchor_ != cursor_;
  if (collapses && motion == Motion::left) return move_to(selection().begin);
  if (collapses && motion == Motion::right) return move_to(selection().end);
  move_to(target(motion), extends);
}

void TextBuffer::move_lines(std::ptrdiff_t count, bool extends) {
  const std::size_t goal = goal_cell_.value_or(cell_of(cursor_));
  const std::ptrdiff_t line = static_cast<std::ptrdiff_t>(line_of(cursor_)) + count;
  move_to(line < 0 ? 0 : line >= std::ssize(starts_) ? text_.size() : at_cell(line, goal), extends);
  goal_cell_ = goal;
}

bool TextBuffer::find(std::string_view needle, bool backwards) {
  std::optional<std::size_t> found = find_text(text_, needle, backwards ? 0 : selection().end);
  if (!found) found = find_text(text_, needle);
  if (!found) return false;
  if (backwards) {
    const std::size_t limit = *found < selection().begin ? selection().begin : text_.size();
    for (auto next = found; next && *next < limit; next = find_text(text_, needle, *next + needle.size())) found = next;
  }
  select(*found, *found + needle.size());
  return true;
}

void TextBuffer::replace(TextRange range, std::string_view text) {
  assign(std::string(text_).replace(range.begin, range.size(), text));
  move_to(range.begin + text.size());
}

void TextBuffer::insert(std::string_view text) {
  std::string plain(text);
  std::erase(plain, '\r');
  replace(selection(), plain);
}

void TextBuffer::type(std::string_view character) {
  if (anchor_ == cursor_ && character.size() == 1 && closing.contains(character) && is_blank(before_cursor()))
    if (const auto opened = partner(cursor_, character[0]))
      replace({starts_[line_of(cursor_)], cursor_}, indent_of(line(line_of(*opened))));
  insert(character);
}

std::string_view TextBuffer::indent_unit() const {
  constexpr std::size_t most_lines = 500;
  for (std::size_t index = 0; index < std::min(line_count(), most_lines); ++index) {
    const std::string_view indent = indent_of(line(index));
    if (indent.starts_with('\t')) return "\t";
    if (indent == "  ") return "  ";
    if (indent == "    ") break;
  }
  return "    ";
}

void TextBuffer::break_line() {
  insert("");
  const std::string_view head = before_cursor(), code = head.substr(0, head.find_last_not_of(" \t") + 1);
  const std::string same = "\n" + std::string(indent_of(head));
  const bool opens = !code.empty() && opening.contains(code.back());
  const std::string tail = opens && closing.contains(text_[cursor_]) ? same : "";
  replace({cursor_ - head.size() + code.size(), cursor_}, same + std::string(opens ? indent_unit() : "") + tail);
  move_to(cursor_ - tail.size());
}

void TextBuffer::erase(Motion motion) {
  if (anchor_ == cursor_) {
    const std::string_view head = before_cursor();
    const bool in_indent = motion == Motion::left && !head.empty() && head.find_first_not_of(' ') == head.npos;
    move_to(in_indent ? cursor_ - 1 - (head.size() - 1) % indent_unit().size() : target(motion), true);
  }
  insert("");
}

template <class Edit>
void TextBuffer::edit_lines(const Edit& edit_of) {
  const TextRange lines = whole_lines(selection());
  std::size_t anchor = anchor_, cursor = cursor_;
  std::string edited;
  for (std::size_t start = lines.begin; start == lines.begin || start < lines.end;) {
    const TextRange whole = whole_lines({start, start});
    const LineEdit edit = edit_of(line(line_of(start)));
    const std::size_t at = lines.begin + edited.size() + edit.column;
    // A selection that starts with a line still does.
    for (std::size_t* place : {&anchor, &cursor})
      if (*place > at || (*place == at && anchor_ == cursor_))
        *place = std::max(*place, at + edit.erased) - edit.erased + edit.text.size();
    edited += std::string(view(whole)).replace(edit.column, edit.erased, edit.text);
    start = std::max(whole.end, start + 1);
  }
  replace(lines, edited);
  select(anchor, cursor);
}

void TextBuffer::indent() {
  const std::string unit(indent_unit());
  if (anchor_ == cursor_) return insert(unit.substr(cell_of(cursor_) % unit.size()));
  edit_lines([&](std::string_view line) { return LineEdit{.text = line.empty() ? "" : unit}; });
}

void TextBuffer::outdent() {
  const std::size_t most = indent_unit().size();
  edit_lines([&](std::string_view line) {
    return LineEdit{.erased = line.starts_with('\t') ? 1 : std::min(most, indent_of(line).size())};
  });
}

void TextBuffer::toggle_comment(std::string_view marker) {
  if (marker.empty()) return;
  const TextRange lines = whole_lines(selection());
  std::size_t column = std::string::npos;
  bool commented = true;
  for (std::size_t index = line_of(lines.begin); index < line_count() && starts_[index] < lines.end; ++index) {
    const std::string_view text = line(index);
    if (is_blank(text)) continue;
    column = std::min(column, indent_of(text).size());
    commented = commented && text.substr(indent_of(text).size()).starts_with(marker);
  }
  edit_lines([&](std::string_view line) {
    if (is_blank(line)) return LineEdit();
    if (!commented) return LineEdit{.column = column, .text = std::string(marker) + ' '};
    const std::size_t at = indent_of(line).size();
    return LineEdit{.column = at, .erased = marker.size() + line.substr(at + marker.size()).starts_with(' ')};
  });
}

}  // namespace lacquer::editor
