#include <safe_toml.h>

#include <algorithm>

#include "base/field.h"
#include "base/field_bounds.h"
#include "base/text.h"

namespace lacquer {
namespace {

using Node = Field::Node;

constexpr int max_key_parts = 16;

/// Where the string or comment that opens at `at` ends.
std::size_t skip_text(std::string_view text, std::size_t at) {
  const char opening = text[at];
  if (opening == '#') return std::min(text.find('\n', at), text.size());
  const std::string triple(3, opening);
  const std::size_t quotes = text.substr(at).starts_with(triple) ? 3 : 1;
  for (at += quotes; at < text.size() && !text.substr(at).starts_with(triple.substr(0, quotes)); ++at)
    at += opening == '"' && text[at] == '\\';
  while (quotes == 3 && at + 3 < text.size() && text[at + 3] == opening) ++at;
  return std::min(at + quotes, text.size());
}

/// The library follows dotted keys by recursion, and stores every value, with no limits of its own.
void check_limits(const SourceRef& source) {
  const std::string_view text = source->text;
  int parts = 1;
  ValueCount values;
  for (std::size_t at = 0; at < text.size();) {
    const char next = text[at];
    if (next == '=' || next == ',' || next == '\n') parts = 1;
    if (next == '=' || next == ',' || next == '[') values.add(source);
    if (next == '.' && ++parts > max_key_parts)
      fail(Code::limit, Location(source, at, 1), fmt::format("a key can have {} parts", max_key_parts));
    at = next == '"' || next == '\'' || next == '#' ? skip_text(text, at) : at + 1;
  }
}

class Converter {
 public:
  explicit Converter(const SourceRef& source) : source_(source) {
    const std::string& text = source->text;
    for (std::uint32_t at = 0; at < text.size(); ++at) {
      if (starts_code_point(text[at])) offsets_.push_back(at);
      if (text[at] == '\n') lines_.push_back(offsets_.size());
    }
    offsets_.push_back(text.size());
  }

  Location place(const toml::source_region& region) const {
    const std::uint32_t begin = offset_of(region.begin);
    return {source_, begin, std::max(offset_of(region.end), begin) - begin};
  }

  Node convert(const toml::node& from, std::string_view key, std::size_t depth = 0) const {
    const Location where = place(from.source());
    if (depth > max_document_depth)
      fail(Code::limit, where, fmt::format("tables can nest {} deep", max_document_depth));
    Node node{.key = std::string(key), .offset = where.offset, .length = where.length};
    if (const auto* flag = from.as_boolean()) {
      node.value = flag->get();
    } else if (const auto* whole = from.as_integer()) {
      node.value = static_cast<double>(whole->get());
      if (whole->get() >= 0) node.value = static_cast<std::uint64_t>(whole->get());
    } else if (const auto* number = from.as_floating_point()) {
      node.value = number->get();
    } else if (const auto* text = from.as_string()) {
      node.value = text->get();
    } else if (const auto* array = from.as_array()) {
      node.value = Node::Array();
      node.parts.reserve(array->size());
      for (const toml::node& item : *array) node.parts.push_back(convert(item, key_of_items(key), depth + 1));
    } else if (const auto* table = from.as_table()) {
      node.value = Node::Table();
      for (const auto& [name, member] : *table) node.parts.push_back(convert(member, name.str(), depth + 1));
      std::ranges::stable_sort(node.parts, {}, &Node::offset);
    } else {
      node.value = std::string(where.text());  // A date or a time.
    }
    return node;
  }

 private:
  std::uint32_t offset_of(toml::source_position position) const {
    if (position.line == 0) return 0;
    const std::size_t first = lines_[std::min<std::size_t>(position.line, lines_.size()) - 1];
    return offsets_[std::min<std::size_t>(first + std::max(position.column, 1U) - 1, offsets_.size() - 1)];
  }

  SourceRef source_;
  std::vector<std::uint32_t> offsets_;  ///< Of each code point, which is what columns count.
  std::vector<std::size_t> lines_{0};   ///< The first code point of each.
};

}  // namespace

Field parse_toml(const SourceRef& source) {
  check_limits(source);
  const Converter converter(source);
  try {
    return Field({source, converter.convert(toml::parse(source->text), ""), true});
  } catch (const toml::parse_error& error) {
    fail(Code::syntax, converter.place(error.source()), std::string(error.description()));
  }
}

}  // namespace lacquer
