#pragma once

// naga_oil's `#` directives, on tokens.

#include <map>
#include <string>

#include "shader/wgsl/lexer.h"

namespace lacquer::wgsl {

/// The values are views into text that must outlive the tokens.
using Defines = std::map<std::string_view, std::string_view>;

/// Such as `a::b::c`. The first segment may be a file's path, with its quotes.
using Path = std::vector<std::string_view>;

struct Import {
  Path path;
  std::string_view alias;  ///< Empty if there is no `as`.
  std::string_view span;
};

struct Preprocessed {
  std::vector<Token> tokens;  ///< With no directives or comments.
  std::vector<Import> imports;
  std::vector<Location> comments;
};

/// `defines` gains those of the file.
Preprocessed preprocess(const SourceRef& source, Defines& defines);

/// What a file calls itself with `#define_import_path`. Never fails, whatever is in the file.
std::vector<std::string> import_paths_of(std::string_view text);

}  // namespace lacquer::wgsl
