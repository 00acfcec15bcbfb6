#pragma once

// Which bytes of a TOML text belong to what.

#include "editor/toml/tree.h"

namespace lacquer::editor {

struct Span {
  std::size_t begin = 0, end = 0;
};

class TomlLayout {
 public:
  TomlLayout(std::string_view text, const TomlNode& root);

  std::size_t line_start(std::size_t at) const;
  /// After the line break, if there is one.
  std::size_t next_line(std::size_t at) const;
  /// Past spaces, line breaks and comments.
  std::size_t next_token(std::size_t at) const;
  /// With the blank lines after it, or else those before it if the text ends there.
  Span with_blank_lines(Span lines) const;

  /// The values that are written `key = value` straight in a table, with dotted keys too, in order.
  static std::vector<const TomlNode*> pairs_of(const TomlNode& table);
  /// Whole lines: each header at or under the node, with its pairs and the comments that touch them. Those that follow
  /// one another are one span. A comment that opens the text is about all of it, and is in none.
  std::vector<Span> sections_of(const TomlNode& node) const;

 private:
  struct Section {
    std::size_t header;
    Span lines;
  };

  /// The first character of the line that starts at `at`, other than a space.
  char opening(std::size_t at) const;
  bool is_blank(std::size_t at) const { return opening(at) == '\n' || opening(at) == '\r'; }

  std::string_view text_;
  const TomlNode& root_;
  std::vector<Section> sections_;  ///< In order.
};

}  // namespace lacquer::editor
