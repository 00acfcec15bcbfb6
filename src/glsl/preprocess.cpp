#include "glsl/preprocess.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "glsl/condition.h"
#include "glsl/limits.h"
#include "glsl/macros.h"

namespace lacquer::glsl {
namespace {

using Line = std::span<const Token>;

class Preprocessor {
 public:
  explicit Preprocessor(const Includer& includer) : includer_(includer) {
    for (const char* line : {"GL_ES 1", "GL_FRAGMENT_PRECISION_HIGH 1", "GL_OES_standard_derivatives 1",
                             "__VERSION__ 300", "__FILE__ 0", "HW_PERFORMANCE 1"})
      macros_.define(generated(line, {}));
  }

  void read(const SourceRef& source) {
    unit.start = {source};
    read_lines(source);
    if (!branches_.empty()) fail(Code::syntax, branches_.back().where, "this has no #endif");
    flush();
  }

  Unit unit;

 private:
  void read_lines(const SourceRef& source) {
    Tokens line;
    int line_number = 1;
    std::size_t counted = 0;
    for (Token& token : lex(whole(source))) {
      if (token.opens_line) read_line(std::exchange(line, {}));
      if (token == "__LINE__") {
        for (; counted < token.where.offset; ++counted) line_number += ends_line(source->text, counted) ? 1 : 0;
        token = {Token::Kind::number, std::to_string(line_number), token.where};
      }
      if (token.kind != Token::Kind::comment)
        line.push_back(std::move(token));
      else if (is_on())
        unit.comments.push_back(std::move(token));
    }
    read_line(std::move(line));
  }

  void include(const Token& directive, Line rest) {
    if (!includer_)
      fail(Code::unsupported, directive.where, "GLSL has no #include",
           "paste the file's text here; only the shaders that a shaders.toml lists can include");
    const std::string_view text = directive.where.source->text;
    const std::string_view path = rest.empty() ? "" : text.substr(rest[0].where.offset + 1);
    const std::size_t end = path.find_first_of("\">\r\n");
    if (end == path.npos || (rest[0] != "\"" && rest[0] != "<") || path[end] != (rest[0] == "<" ? '>' : '"'))
      fail(Code::syntax, directive.where, "#include needs a file's name in quotes");
    if (const SourceRef source = includer_(directive.where.of(path.substr(0, end)))) read_lines(source);
  }

  struct Branch {
    Location where;
    bool is_on = false;
    bool is_settled = false;  ///< No later branch can be taken.
    bool has_else = false;
  };

  bool is_on() const { return branches_.empty() || branches_.back().is_on; }

  void read_line(Tokens line) {
    if (line.empty() || line[0] != "#") {
      if (is_on()) waiting_.append_range(line);
    } else if (line.size() > 1 && !read_conditional(line[1], Line(line).subspan(2)) && is_on()) {
      read_directive(line[1], Line(line).subspan(2));
    }
  }

  void flush() {
    for (Token& token : macros_.expand(std::exchange(waiting_, {}))) {
      if (!token.where.source) token.where = unit.start;
      if (token.kind == Token::Kind::stray || token.text[0] == '#')
        fail(Code::syntax, token.where, "this character has no meaning in GLSL");
      if (unit.tokens.size() == limits::tokens)
        fail(Code::limit, token.where, fmt::format("a shader can have {} tokens", limits::tokens));
      unit.tokens.push_back(std::move(token));
    }
  }

  static const std::string& macro_name(const Token& directive, Line rest) {
    if (rest.empty() || !rest[0].is_word())
      fail(Code::syntax, directive.where, fmt::format("'{}' needs a macro's name", directive.text));
    return rest[0].text;
  }

  bool holds(const Token& directive, Line rest) {
    if (directive == "ifdef" || directive == "ifndef")
      return macros_.has(macro_name(directive, rest)) == (directive == "ifdef");
    Tokens condition;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      condition.push_back(rest[i]);
      if (rest[i] != "defined") continue;
      const std::size_t brackets = i + 1 < rest.size() && rest[i + 1] == "(" ? 1 : 0;
      const bool is_defined = macros_.has(macro_name(rest[i], rest.subspan(i + 1 + brackets)));
      condition.back() = {Token::Kind::number, is_defined ? "1" : "0", rest[i].where};
      i += 1 + 2 * brackets;
    }
    return evaluate_condition(macros_.expand(std::move(condition)), directive.where);
  }

  bool read_conditional(const Token& directive, Line rest) {
    if (directive == "if" || directive == "ifdef" || directive == "ifndef")
      branches_.push_back({.where = directive.where, .is_settled = !is_on()});
    else if (directive != "elif" && directive != "else" && directive != "endif")
      return false;
    if (branches_.empty()) fail(Code::syntax, directive.where, fmt::format("#{} has no #if", directive.text));
    if (directive == "endif") {
      branches_.pop_back();
      return true;
    }
    Branch& branch = branches_.back();
    if (std::exchange(branch.has_else, directive == "else"))
      fail(Code::syntax, directive.where, fmt::format("#{} cannot follow #else", directive.text));
    branch.is_on = !branch.is_settled && (branch.has_else || holds(directive, rest));
    branch.is_settled |= branch.is_on;
    return true;
  }

  void read_directive(const Token& directive, Line rest) {
    if (directive == "define" || directive == "undef") {
      const std::string& name = macro_name(directive, rest);
      flush();
      directive == "define" ? macros_.define(rest) : macros_.undefine(name);
    } else if (directive == "version") {
      const std::optional<double> number = rest.empty() ? std::nullopt : parse_number(rest[0].text);
      if (!number || *number < 100 || *number > 460)
        fail(Code::syntax, directive.where, "#version needs a number from 100 to 460");
      unit.version = static_cast<int>(*number);
      unit.is_es = unit.version == 100 || std::ranges::contains(rest, "es", &Token::text);
      macros_.define(generated("__VERSION__ " + rest[0].text, rest[0].where));
      if (!unit.is_es) macros_.undefine("GL_ES");
    } else if (directive == "error") {
      fail(Code::syntax, directive.where, "the shader stops at this #error");
    } else if (directive == "include") {
      include(directive, rest);
    } else if (directive != "pragma" && directive != "extension" && directive != "line") {
      fail(Code::syntax, directive.where, fmt::format("there is no directive #{}", directive.text));
    }
  }

  const Includer& includer_;
  Macros macros_;
  std::vector<Branch> branches_;
  Tokens waiting_;  ///< Not expanded yet, since a macro's arguments may span lines.
};

}  // namespace

Unit preprocess(std::span<const SourceRef> sources, const Includer& includer) {
  Preprocessor preprocessor(includer);
  for (const SourceRef& source : sources) preprocessor.read(source);
  return std::move(preprocessor.unit);
}

const Token* find_function(const Tokens& tokens, std::string_view name) {
  int depth = 0;
  for (std::size_t i = 0; i + 2 < tokens.size(); depth += bracket_step(tokens[i++])) {
    const bool is_type = tokens[i].is_word() && tokens[i] != "fn";
    if (depth == 0 && is_type && tokens[i + 1] == name && tokens[i + 2] == "(") return &tokens[i + 1];
  }
  return nullptr;
}

}  // namespace lacquer::glsl
