#include "editor/toml/layout.h"

#include <algorithm>

namespace lacquer::editor {
namespace {

using Form = TomlNode::Form;

void gather_sections(const TomlNode& node, std::vector<const TomlNode*>& sections) {
  if (node.is_inline()) return;
  if (node.form == Form::section) sections.push_back(&node);
  for (const TomlNode& part : node.parts) gather_sections(part, sections);
}

std::vector<const TomlNode*> headers_under(const TomlNode& node, const TomlNode& root) {
  std::vector<const TomlNode*> sections;
  gather_sections(node, sections);
  std::erase(sections, &root);
  std::ranges::sort(sections, {}, &TomlNode::begin);
  return sections;
}

}  // namespace

TomlLayout::TomlLayout(std::string_view text, const TomlNode& root) : text_(text), root_(root) {
  const std::vector<const TomlNode*> top = pairs_of(root);
  std::size_t taken = top.empty() ? 0 : next_line(top.back()->end);
  for (const TomlNode* table : headers_under(root, root)) {
    std::size_t begin = line_start(table->begin);
    while (begin > taken && opening(line_start(begin - 1)) == '#') begin = line_start(begin - 1);
    if (begin == 0) begin = line_start(table->begin);
    const std::vector<const TomlNode*> pairs = pairs_of(*table);
    taken = next_line(pairs.empty() ? table->begin : pairs.back()->end);
    sections_.push_back({table->begin, {begin, taken}});
  }
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    const std::size_t limit = i + 1 < sections_.size() ? sections_[i + 1].lines.begin : text.size();
    for (std::size_t& end = sections_[i].lines.end; end < limit && opening(end) == '#';) end = next_line(end);
  }
}

char TomlLayout::opening(std::size_t at) const {
  const std::size_t first = text_.find_first_not_of(" \t", at);
  return first == std::string_view::npos ? '\n' : text_[first];
}

std::size_t TomlLayout::line_start(std::size_t at) const { return text_.substr(0, at).rfind('\n') + 1; }

std::size_t TomlLayout::next_line(std::size_t at) const {
  const std::size_t found = text_.find('\n', at);
  return found == std::string_view::npos ? text_.size() : found + 1;
}

std::size_t TomlLayout::next_token(std::size_t at) const {
  while ((at = text_.find_first_not_of(" \t\r\n", at)) < text_.size() && text_[at] == '#') at = next_line(at);
  return std::min(at, text_.size());
}

Span TomlLayout::with_blank_lines(Span lines) const {
  Span wide = lines;
  while (wide.end < text_.size() && is_blank(wide.end)) wide.end = next_line(wide.end);
  while (wide.begin > 0 && is_blank(line_start(wide.begin - 1))) wide.begin = line_start(wide.begin - 1);
  if (wide.end == text_.size()) return wide;
  // What comes before and after must stay apart, or a comment would change hands.
  return wide.begin < lines.begin || lines.begin == 0 ? Span{lines.begin, wide.end} : lines;
}

std::vector<const TomlNode*> TomlLayout::pairs_of(const TomlNode& table) {
  std::vector<const TomlNode*> pairs;
  for (const TomlNode& part : table.parts) {
    if (part.is_inline()) pairs.push_back(&part);
    if (part.form == Form::dotted) pairs.append_range(pairs_of(part));
  }
  std::ranges::sort(pairs, {}, &TomlNode::begin);
  return pairs;
}

std::vector<Span> TomlLayout::sections_of(const TomlNode& node) const {
  std::vector<Span> spans;
  auto last = sections_.end();
  for (const TomlNode* table : headers_under(node, root_)) {
    const auto section = std::ranges::lower_bound(sections_, table->begin, {}, &Section::header);
    if (spans.empty() || section != last + 1) spans.push_back(section->lines);
    spans.back().end = section->lines.end;
    last = section;
  }
  return spans;
}

}  // namespace lacquer::editor
