#pragma once

#include <optional>
#include <unordered_map>

#include "glsl/lexer.h"

namespace lacquer::glsl {

class Macros {
 public:
  /// `line` is what follows `#define`, and starts with the name.
  void define(std::span<const Token> line);
  void undefine(const std::string& name) { macros_.erase(name); }
  bool has(const std::string& name) const { return macros_.contains(name); }

  /// Each token keeps the place where it is written, even if that is in a macro.
  Tokens expand(Tokens input, int depth = 0);

 private:
  struct Macro {
    std::optional<std::vector<std::string>> parameters;
    Tokens body;
    bool is_open = false;
  };

  /// What is left to read, last first, and the macros that it came from.
  struct Input {
    Tokens rest;
    std::vector<std::pair<std::size_t, Macro*>> open;  ///< Each ends when that many tokens are left.
  };

  Token next(Input& input);
  std::vector<Tokens> read_arguments(Input& input, const Token& name, std::size_t wanted);
  Tokens substitute(const Macro& macro, const std::vector<Tokens>& arguments, int depth);
  void spend(std::size_t tokens);

  std::unordered_map<std::string, Macro> macros_;
  std::size_t work_ = 0;
  Location outermost_;  ///< The use that is being expanded.
};

}  // namespace lacquer::glsl
