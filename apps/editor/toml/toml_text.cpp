#include "editor/toml/toml_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace lacquer::editor {
namespace {

using Form = TomlNode::Form;
using Nodes = std::span<const TomlNode* const>;

/// The table whose lines or braces hold the pairs of the last one.
std::size_t owner_in(Nodes trail) {
  std::size_t owner = trail.size() - 1;
  while (trail[owner]->form == Form::dotted) --owner;
  return owner;
}

/// Such as `volume.effect`, for a header or a dotted key.
std::string dotted(Nodes trail, std::optional<std::string_view> last = {}) {
  std::vector<std::string> keys;
  for (std::size_t i = 1; i < trail.size(); ++i)
    if (!trail[i - 1]->is_list()) keys.push_back(key_text(trail[i]->key));
  if (last) keys.push_back(key_text(*last));
  return fmt::to_string(fmt::join(keys, "."));
}

std::string joined(const TomlText::Pairs& pairs, std::string_view separator) {
  std::vector<std::string> texts;
  for (const auto& [key, value] : pairs) texts.push_back(fmt::format("{} = {}", key_text(key), value.text));
  return fmt::to_string(fmt::join(texts, separator));
}

}  // namespace

std::optional<TomlText> TomlText::parse(std::string text) {
  return parse_toml_tree(text).transform([&](TomlNode root) { return TomlText(std::move(text), std::move(root)); });
}

TomlText::Trail TomlText::follow(const TomlPath& path) const {
  Trail trail{&root_};
  for (const TomlPath::Step& step : path.steps) {
    const TomlNode* next = trail.back()->find(step);
    if (!next) break;
    trail.push_back(next);
  }
  return trail;
}

const TomlNode* TomlText::find(const TomlPath& path) const {
  const Trail trail = follow(path);
  return trail.size() > path.steps.size() ? trail.back() : nullptr;
}

Value TomlText::value(const TomlPath& path) const {
  const TomlNode* node = find(path);
  return node ? node->value : Value();
}

std::size_t TomlText::count(const TomlPath& list) const {
  const TomlNode* node = find(list);
  return node && node->is_list() ? node->parts.size() : 0;
}

void TomlText::apply(std::vector<Splice> splices) {
  std::ranges::sort(splices, {}, [](const Splice& splice) { return splice.span.begin; });
  std::string edited;
  std::size_t copied = 0;
  for (const auto& [span, text] : splices) {
    if (span.begin > copied) edited += text_.substr(copied, span.begin - copied);
    edited += text;
    copied = span.end;
  }
  if (std::optional<TomlText> next = parse(edited + text_.substr(copied))) *this = *std::move(next);
}

TomlText::Splice TomlText::new_lines(std::size_t at, std::string lines) const {
  if (at > 0 && text_[at - 1] != '\n') lines.insert(0, "\n");
  return {{at, at}, std::move(lines)};
}

TomlText::Splice TomlText::new_section(std::size_t at, const std::string& lines) const {
  const bool has_room_before = at == 0 || std::string_view(text_).substr(0, at).ends_with("\n\n");
  const bool has_room_after = at == text_.size() || text_[at] == '\n';
  return new_lines(at, (has_room_before ? "" : "\n") + lines + (has_room_after ? "" : "\n"));
}

TomlText::Splice TomlText::add_item(const TomlNode& brackets, const std::string& item) const {
  if (brackets.parts.empty() && !brackets.is_list()) return {{brackets.begin, brackets.end}, "{ " + item + " }"};
  if (brackets.parts.empty()) return {{brackets.begin + 1, brackets.begin + 1}, item};
  const std::size_t end = brackets.is_list() ? brackets.parts.back().end : TomlLayout::pairs_of(brackets).back()->end;
  return {{end, end}, ", " + item};
}

TomlText::Splice TomlText::add_pair(const Trail& trail, const std::string& key, const std::string& value) const {
  const TomlLayout layout(text_, root_);
  const TomlNode& table = *trail.back();
  const std::size_t owner = owner_in(trail);
  const std::string pair = fmt::format("{} = {}", dotted(Nodes(trail).subspan(owner), key), value);
  if (trail[owner]->form == Form::braces) return add_item(*trail[owner], pair);

  if (const Trail pairs = TomlLayout::pairs_of(table); !pairs.empty()) {
    const std::size_t start = layout.line_start(pairs.back()->begin);
    return new_lines(layout.next_line(pairs.back()->end),
                     text_.substr(start, layout.next_token(start) - start) + pair + '\n');
  }
  if (table.form == Form::section && &table != &root_) return new_lines(layout.next_line(table.begin), pair + '\n');
  const std::vector<Span> below = layout.sections_of(table);
  const std::string header = &table == &root_ ? "" : fmt::format("[{}]\n", dotted(trail));
  return new_section(below.empty() ? text_.size() : below[0].begin, header + pair + '\n');
}

void TomlText::set(const TomlPath& path, const Literal& value) {
  const Trail trail = follow(path);
  const TomlNode& last = *trail.back();
  if (trail.size() > path.steps.size()) {
    if (last.is_inline()) apply({{{last.begin, last.end}, value.text}});
    return;
  }

  std::vector<std::string> keys;
  for (const TomlPath::Step& step : path.steps | std::views::drop(trail.size() - 1)) {
    if (step.index || last.form == Form::plain || last.is_list()) return;
    keys.push_back(step.key);
  }
  // At the top a new table gets a header, and anywhere else braces.
  const bool gets_header = &last == &root_ && keys.size() > 1;
  std::string text = value.text;
  for (; keys.size() > (gets_header ? 2 : 1); keys.pop_back())
    text = fmt::format("{{ {} = {} }}", key_text(keys.back()), text);
  if (!gets_header) return apply({add_pair(trail, keys[0], text)});
  const std::vector<Span> sections = TomlLayout(text_, root_).sections_of(root_);
  apply({new_section(sections.empty() ? text_.size() : sections[0].begin,
                     fmt::format("[{}]\n{} = {}\n", key_text(keys[0]), key_text(keys[1]), text))});
}

TomlText::Splice TomlText::cut_pair(const TomlNode& owner, const TomlNode& pair) const {
  const TomlLayout layout(text_, root_);
  if (owner.form != Form::braces) {
    const std::size_t start = layout.line_start(pair.begin), end = layout.next_line(pair.end);
    const std::size_t comment = text_.find('#', pair.end);
    return {comment < end ? Span{layout.next_token(start), comment} : Span{start, end}, ""};
  }
  const Trail pairs = TomlLayout::pairs_of(owner);
  const auto found = std::ranges::find(pairs, &pair);
  if (found != pairs.begin()) return {{found[-1]->end, pair.end}, ""};
  if (pairs.size() == 1) return {{owner.begin, owner.end}, "{}"};
  return {{layout.next_token(owner.begin + 1), layout.next_token(layout.next_token(pair.end) + 1)}, ""};
}

std::vector<TomlText::Splice> TomlText::cut_item(const TomlNode& array, std::size_t index) const {
  const TomlLayout layout(text_, root_);
  const TomlNode& item = array.parts[index];
  const std::size_t comma = layout.next_token(item.end);
  const bool has_comma = text_[comma] == ',';
  if (!has_comma && index > 0 && layout.line_start(item.begin) <= array.parts[index - 1].end)
    return {{{array.parts[index - 1].end, item.end}, ""}};

  const std::size_t after = text_.find_first_not_of(" \t", has_comma ? comma + 1 : item.end);
  if (has_comma && comma >= layout.next_line(item.end)) return {{{item.begin, item.end}, ""}, {{comma, after}, ""}};
  const std::size_t start = layout.line_start(item.begin);
  const bool fills_line = text_.find_first_not_of(" \t", start) == item.begin && text_[after] == '\n';
  return {{fills_line ? Span{start, after + 1} : Span{item.begin, after}, ""}};
}

void TomlText::remove(const TomlPath& path) {
  const Trail trail = follow(path);
  if (trail.size() <= path.steps.size() || path.steps.empty()) return;
  const TomlNode &node = *trail.back(), &parent = *trail[trail.size() - 2];
  const TomlLayout layout(text_, root_);

  if (parent.form == Form::array) {
    apply(cut_item(parent, &node - parent.parts.data()));
  } else if (node.form == Form::dotted) {
    std::vector<std::string> keys;  // The nodes do not outlive the first edit.
    keys.append_range(node.parts | std::views::transform(&TomlNode::key));
    for (const std::string& key : keys) remove(path / key);
  } else if (!node.is_inline()) {
    std::vector<Splice> cuts;
    for (const Span& span : layout.sections_of(node)) cuts.push_back({layout.with_blank_lines(span), ""});
    apply(std::move(cuts));
  } else {
    const std::size_t owner = owner_in(Nodes(trail).first(trail.size() - 1));
    const bool is_last = trail[owner]->form == Form::braces && TomlLayout::pairs_of(*trail[owner]).size() == 1;
    if (!is_last || trail[owner - 1]->is_list()) return apply({cut_pair(*trail[owner], node)});
    TomlPath emptied = path;
    while (emptied.steps.size() > owner) emptied.steps.pop_back();
    remove(emptied);
  }
}

void TomlText::append(const TomlPath& list, const Pairs& pairs) {
  const Trail trail = follow(list);
  const TomlNode& last = *trail.back();
  const bool exists = trail.size() > list.steps.size();
  const std::string in_braces = fmt::format("{{ {} }}", joined(pairs, ", "));
  if (exists && last.form == Form::array) return apply({add_item(last, in_braces)});
  if (exists && last.form != Form::sections) return;
  const TomlPath::Step& step = list.steps.back();
  if (!exists && (last.form != Form::section || trail.size() < list.steps.size() || step.index))
    return set(list, {"[" + in_braces + "]"});

  const std::size_t at = &last == &root_ ? text_.size() : TomlLayout(text_, root_).sections_of(last).back().end;
  const std::string name = exists ? dotted(trail) : dotted(trail, step.key);
  apply({new_section(at, fmt::format("[[{}]]\n{}\n", name, joined(pairs, "\n")))});
}

void TomlText::move(const TomlPath& list, std::size_t from, std::size_t to) {
  if (from == to || std::max(from, to) >= count(list)) return;
  const TomlNode& items = *find(list);
  const TomlLayout layout(text_, root_);

  // Each item's text goes to the place of another, so that what lies between them stays.
  std::vector<Splice> splices;
  std::vector<Span> places;
  std::vector<std::string> texts;
  for (std::size_t i = std::min(from, to); i <= std::max(from, to); ++i) {
    const TomlNode& item = items.parts[i];
    const std::vector<Span> spans =
        item.is_inline() ? std::vector{Span{item.begin, item.end}} : layout.sections_of(item);
    std::string& text = texts.emplace_back();
    for (const Span& span : spans) text += text_.substr(span.begin, span.end - span.begin);
    if (!item.is_inline() && !text.ends_with('\n')) text += '\n';
    places.push_back(spans[0]);
    for (const Span& span : spans | std::views::drop(1)) splices.push_back({span, ""});
  }
  std::ranges::rotate(texts, from < to ? texts.begin() + 1 : texts.end() - 1);
  for (std::size_t i = 0; i < texts.size(); ++i) splices.push_back({places[i], std::move(texts[i])});
  apply(std::move(splices));
}

}  // namespace lacquer::editor
