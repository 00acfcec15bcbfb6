#pragma once

#include <lacquer/param.h>

namespace lacquer::editor {

/// Keys, and indices of arrays, from the top of a TOML text.
class TomlPath {
 public:
  struct Step {
    Step(std::string name) : key(std::move(name)) {}
    Step(const char* name) : key(name) {}
    Step(std::size_t place) : index(place) {}

    std::string key;
    std::optional<std::size_t> index;  ///< In the place of a key.
  };

  TomlPath() = default;
  TomlPath(const char* key) : steps{Step(key)} {}

  friend TomlPath operator/(TomlPath path, Step step) {
    path.steps.push_back(std::move(step));
    return path;
  }

  std::vector<Step> steps;
};

/// A value, with how and where it is written.
struct TomlNode {
  enum class Form {
    plain,     ///< A number, a string or the like.
    array,     ///< In brackets.
    braces,    ///< An inline table.
    dotted,    ///< A table that is made by `table.key = ...`.
    section,   ///< A table under `[table]` or `[[list]]`, or the whole text.
    implied,   ///< A table that is only named by `[table.child]`.
    sections,  ///< A list of `[[list]]` tables.
  };

  /// Whether it is one run of text, after an `=` or in an array.
  bool is_inline() const { return form <= Form::braces; }
  bool is_list() const { return form == Form::array || form == Form::sections; }
  /// A key matches in any letter case, if none does exactly. Null if there is none.
  const TomlNode* find(const TomlPath::Step& step) const;

  Form form = Form::plain;
  std::string key;
  Value value;                  ///< Of a plain value, or of an array of numbers.
  std::size_t begin = 0;        ///< In bytes: of an inline value, or of a section's header.
  std::size_t end = 0;          ///< Of an inline value.
  std::vector<TomlNode> parts;  ///< In the order written.
};

/// Nothing if it is not TOML. Give it only text that the library has read, since that limits how deep it goes.
std::optional<TomlNode> parse_toml_tree(std::string_view text);

}  // namespace lacquer::editor
