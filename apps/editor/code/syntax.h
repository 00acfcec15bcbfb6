#pragma once

#include <lacquer/shader_backend.h>

#include <filesystem>
#include <map>

namespace lacquer::editor {

enum class Token : unsigned char {
  plain,
  punctuation,
  comment,
  keyword,
  type,
  builtin,
  call,
  number,
  string,
  attribute,
  directive,
  annotation,  ///< `@param` and the like, in a comment.
  key,
};

/// How a language is coloured. By default, not at all.
struct Syntax {
  enum class Family { plain, shader, toml, json };

  Family family = Family::plain;
  std::map<std::string, Token, std::less<>> words;
  bool comments_nest = false;

  static Syntax of(const ShaderBackend& backend);
  static Syntax wgsl() { return of(*all_backends().front()); }
  /// TOML or JSON, by the file's name, or else plain.
  static Syntax of_data(const std::filesystem::path& path);

  /// Empty if it has none.
  std::string_view line_comment() const;
  /// Gives each byte of a line its token. `depth` is that of block comments where it starts, and then where it ends.
  std::vector<Token> highlight(std::string_view line, int& depth) const;
};

}  // namespace lacquer::editor
