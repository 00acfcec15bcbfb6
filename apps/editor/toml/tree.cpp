#include "editor/toml/tree.h"

#include <safe_toml.h>

#include <algorithm>
#include <cctype>

namespace lacquer::editor {
namespace {

using Form = TomlNode::Form;

class Converter {
 public:
  explicit Converter(std::string_view text) : text_(text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if ((text[at] & 0xC0) != 0x80) offsets_.push_back(at);
      if (text[at] == '\n') lines_.push_back(offsets_.size());
    }
    offsets_.push_back(text.size());
  }

  TomlNode convert(const toml::node& from, std::string_view key) const {
    TomlNode node{
        .key = std::string(key), .begin = offset_of(from.source().begin), .end = offset_of(from.source().end)};
    if (const toml::table* table = from.as_table()) {
      for (const auto& [name, member] : *table) node.parts.push_back(convert(member, name.str()));
      std::ranges::stable_sort(node.parts, {}, &TomlNode::begin);
      node.form = form_of_table(node);
    } else if (const toml::array* array = from.as_array()) {
      for (const toml::node& item : *array) node.parts.push_back(convert(item, key));
      node.form = node.parts.empty() || node.parts[0].is_inline() ? Form::array : Form::sections;
      for (const TomlNode& item : node.parts) node.value.numbers.append_range(item.value.numbers);
    } else if (const auto* text = from.as_string()) {
      node.value = text->get();
    } else if (const auto* flag = from.as_boolean()) {
      node.value = flag->get() ? 1 : 0;
    } else if (const auto* whole = from.as_integer()) {
      node.value = static_cast<double>(whole->get());
    } else if (const auto* number = from.as_floating_point()) {
      node.value = number->get();
    }
    return node;
  }

 private:
  Form form_of_table(const TomlNode& table) const {
    const std::string_view opening = text_.substr(table.begin, 1);
    if (opening != "[") return opening == "{" ? Form::braces : Form::dotted;
    // A table with no header of its own is said to be where its first child's is.
    return std::ranges::contains(table.parts, table.begin, &TomlNode::begin) ? Form::implied : Form::section;
  }

  std::size_t offset_of(toml::source_position position) const {
    if (position.line == 0) return 0;
    const std::size_t first = lines_[std::min<std::size_t>(position.line, lines_.size()) - 1];
    return offsets_[std::min<std::size_t>(first + std::max(position.column, 1U) - 1, offsets_.size() - 1)];
  }

  std::string_view text_;
  std::vector<std::size_t> offsets_;   ///< Of each code point, which is what columns count.
  std::vector<std::size_t> lines_{0};  ///< The first code point of each.
};

}  // namespace

const TomlNode* TomlNode::find(const TomlPath::Step& step) const {
  if (step.index) return is_list() && *step.index < parts.size() ? &parts[*step.index] : nullptr;
  if (is_list()) return nullptr;
  const std::string& wanted = step.key;
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  auto found = std::ranges::find(parts, wanted, &TomlNode::key);
  if (found == parts.end())
    found = std::ranges::find_if(
        parts, [&](const TomlNode& part) { return std::ranges::equal(part.key, wanted, {}, lower, lower); });
  return found == parts.end() ? nullptr : &*found;
}

std::optional<TomlNode> parse_toml_tree(std::string_view text) {
  try {
    TomlNode root = Converter(text).convert(toml::parse(text), "");
    root.form = Form::section;
    return root;
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

}  // namespace lacquer::editor
