#pragma once

#include "editor/toml/layout.h"
#include "editor/toml/literal.h"

namespace lacquer::editor {

/// TOML that can be edited, and keeps its comments, order and spacing. An edit that makes no sense for the text, or
/// would break it, changes nothing. Any edit makes earlier nodes invalid.
class TomlText {
 public:
  using Pairs = std::vector<std::pair<std::string, Literal>>;

  /// As for parse_toml_tree.
  static std::optional<TomlText> parse(std::string text);

  const std::string& text() const { return text_; }
  /// Null if there is none.
  const TomlNode* find(const TomlPath& path) const;
  /// Empty if there is none.
  Value value(const TomlPath& path) const;
  /// Of a list's items.
  std::size_t count(const TomlPath& list) const;

  /// Makes the tables that the path needs.
  void set(const TomlPath& path, const Literal& value);
  /// A key or an item. A table with a header goes with its comments. One in braces that is left empty goes too.
  void remove(const TomlPath& path);
  /// Adds a table to the end of a list, which it starts if there is none.
  void append(const TomlPath& list, const Pairs& pairs);
  /// The item then has the index `to`.
  void move(const TomlPath& list, std::size_t from, std::size_t to);

 private:
  struct Splice {
    Span span;
    std::string text;
  };
  /// The nodes along a path from the root, as far as it exists.
  using Trail = std::vector<const TomlNode*>;

  TomlText(std::string text, TomlNode root) : text_(std::move(text)), root_(std::move(root)) {}
  Trail follow(const TomlPath& path) const;
  void apply(std::vector<Splice> splices);
  Splice new_lines(std::size_t at, std::string lines) const;
  Splice new_section(std::size_t at, const std::string& lines) const;
  Splice add_pair(const Trail& trail, const std::string& key, const std::string& value) const;
  Splice add_item(const TomlNode& brackets, const std::string& item) const;
  Splice cut_pair(const TomlNode& owner, const TomlNode& pair) const;
  std::vector<Splice> cut_item(const TomlNode& array, std::size_t index) const;

  std::string text_;
  TomlNode root_;
};

}  // namespace lacquer::editor
