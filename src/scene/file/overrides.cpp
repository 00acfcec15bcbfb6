#include "scene/file/overrides.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace lacquer::scene {
namespace {

using Node = Field::Node;

constexpr std::size_t max_path_parts = 16;

std::string text_of(const Value& value) {
  return value.numbers.empty() ? value.text : fmt::format("{}", fmt::join(value.numbers, ","));
}

/// Numbers with commas between them, or a TOML value, or else the text itself.
Node node_of(const std::string& text) {
  Node list{.value = Node::Array()};
  const std::vector<std::string_view> pieces = split(text, ',');
  for (const std::string_view piece : pieces)
    if (const auto number = parse_number(trim(piece))) list.parts.emplace_back().value = *number;
  if (list.parts.size() == pieces.size()) return pieces.size() == 1 ? list.parts.front() : list;

  const auto parsed = capture([&] { return parse_toml(make_source("", "value = " + text)); });
  return parsed && parsed->node().parts.size() == 1 ? parsed->node().parts.front() : Node{.value = text};
}

void place(Node& node, const std::string& key, const Location& where) {
  node.key = key;
  node.offset = where.offset;
  node.length = where.length;
  for (Node& part : node.parts) place(part, std::holds_alternative<Node::Array>(node.value) ? key : part.key, where);
}

std::optional<std::size_t> index_in(std::string_view word) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), index);
  return error == std::errc() && end == word.end() ? std::optional(index) : std::nullopt;
}

bool is_called(const Node& item, std::string_view name) {
  return std::ranges::any_of(item.parts, [&](const Node& member) {
    const auto* text = std::get_if<std::string>(&member.value);
    const bool names = equal_ignoring_case(member.key, "name") || equal_ignoring_case(member.key, "use");
    return names && text && equal_ignoring_case(*text, name);
  });
}

/// Makes it, with no value, if it is a table's missing member or an array's next item.
Node& part_of(Node& parent, std::string_view word, const Location& where) {
  const auto add = [&](std::string key) -> Node& {
    return parent.parts.emplace_back(Node{.key = std::move(key), .offset = where.offset, .length = where.length});
  };
  const std::optional<std::size_t> index = index_in(word);
  if (std::holds_alternative<std::monostate>(parent.value)) {
    parent.value = Node::Table();
    if (index) parent.value = Node::Array();
  }
  if (std::holds_alternative<Node::Table>(parent.value)) {
    const auto found =
        std::ranges::find_if(parent.parts, [&](auto& each) { return equal_ignoring_case(each.key, word); });
    return found != parent.parts.end() ? *found : add(std::string(word));
  }
  if (!std::holds_alternative<Node::Array>(parent.value))
    fail(Code::unknown_name, where, fmt::format("'{}' is one value, and has no '{}'", parent.key, word));
  if (index && *index <= parent.parts.size())
    return *index < parent.parts.size() ? parent.parts[*index] : add(parent.key);
  const auto found = std::ranges::find_if(parent.parts, [&](const Node& item) { return is_called(item, word); });
  if (found == parent.parts.end())
    fail(Code::unknown_name, where, fmt::format("there is no {} '{}'", parent.key, word),
         fmt::format("there are {}, which go by name or by number from 0", parent.parts.size()));
  return *found;
}

void apply(Node& root, const Setting& setting, const Location& where) {
  const std::vector<std::string_view> words = split(trim(setting.name), '.');
  if (std::ranges::contains(words, "") || words.size() > max_path_parts)
    fail(Code::syntax, where, "this is not a path such as camera.fov or light.0.intensity");
  Node* node = &root;
  for (const std::string_view word : words) node = &part_of(*node, word, where);
  const std::string key = node->key;
  *node = node_of(text_of(setting.value));
  place(*node, key, where);
}

}  // namespace

void read_with_overrides(const Field& root, std::span<const Setting> overrides,
                         const std::function<void(const Field&)>& read) {
  if (overrides.empty()) return read(root);

  // Each override gets a line after the file's own, so that errors have a place which tells it from the rest.
  const auto source = std::make_shared<Source>(*root.where().source);
  std::vector<Location> places;
  for (const Setting& setting : overrides) {
    source->text += fmt::format("\n{} {} =", quoted_json(setting.name), quoted_json(text_of(setting.value)));
    places.push_back({source, static_cast<std::uint32_t>(source->text.size() - 1), 1});
  }
  try {
    Node changed = root.node();
    for (std::size_t at = 0; at < overrides.size(); ++at) apply(changed, overrides[at], places[at]);
    read(Field({source, std::move(changed), true}));
  } catch (const Failure& failure) {
    const Diagnostic& error = failure.diagnostic;
    const int at = error.line - diagnose(error.code, places.front(), {}).line;
    if (error.file != source->name || at < 0) throw;
    fail_in(error.code, error.file,
            fmt::format("cannot set {}={}: {}", overrides[at].name, text_of(overrides[at].value), error.message),
            error.hint);
  }
}

}  // namespace lacquer::scene
