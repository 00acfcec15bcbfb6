#include "editor/code/syntax.h"

#include <utility>

#include "editor/code/text_buffer.h"

namespace lacquer::editor {
namespace {

using Family = Syntax::Family;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

class LineScanner {
 public:
  LineScanner(const Syntax& syntax, std::string_view line, int& depth) : syntax_(syntax), line_(line), depth_(depth) {}

  std::vector<Token> scan() && {
    tokens_.reserve(line_.size());
    while (at_ < line_.size()) mark(next());
    return std::move(tokens_);
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < line_.size() ? line_[at_ + ahead] : '\0'; }
  char next_visible() const {
    const std::size_t found = line_.find_first_not_of(" \t", at_);
    return found == line_.npos ? '\0' : line_[found];
  }
  bool take(std::string_view text) {
    const bool found = !text.empty() && line_.substr(at_).starts_with(text);
    if (found) at_ += text.size();
    return found;
  }
  std::string_view take_word() {
    const std::size_t start = at_;
    while (is_word_byte(peek())) ++at_;
    return line_.substr(start, at_ - start);
  }
  void skip_spaces() { at_ = std::min(line_.find_first_not_of(" \t", at_), line_.size()); }
  /// All that has been taken since the last mark.
  void mark(Token token) { tokens_.resize(at_, token); }

  Token next() {
    const bool is_shader = syntax_.family == Family::shader;
    if (depth_ > 0) return block_comment();
    if (peek() == ' ' || peek() == '\t') return skip_spaces(), Token::plain;
    const bool is_first = !std::exchange(has_code_, true);
    if (take(syntax_.line_comment())) return line_comment();
    if (is_shader && take("/*")) return ++depth_, Token::comment;
    if (is_shader && take("@")) return take_word(), Token::attribute;
    if (is_shader && take("#")) return skip_spaces(), take_word(), Token::directive;
    if (syntax_.family == Family::toml && is_first && take("[") && (peek() == '[' || is_word_byte(peek())))
      if (!is_digit(peek()) && !is_digit(peek(1))) return table_header();
    if (at_ > tokens_.size()) return Token::punctuation;
    if (peek() == '"' || (peek() == '\'' && syntax_.family == Family::toml)) return string();
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
    if (is_word_byte(peek())) return word();
    return ++at_, Token::punctuation;
  }

  Token block_comment() {
    while (depth_ > 0 && at_ < line_.size()) {
      if (take("*/")) {
        --depth_;
      } else if (syntax_.comments_nest && take("/*")) {
        ++depth_;
      } else {
        ++at_;
      }
    }
    return Token::comment;
  }

  Token line_comment() {
    while (take("/") || take(" ")) continue;
    mark(Token::comment);
    if (syntax_.family == Family::shader && take("@")) annotation();
    at_ = line_.size();
    return Token::comment;
  }

  /// Its tag, any name, type and default, and then numbers and `key=value` up to where the description starts.
  void annotation() {
    const std::string_view tag = take_word();
    const int names = tag == "param" ? 3 : tag == "filter" || tag == "morph" || tag == "effect" ? 0 : 1;
    mark(Token::annotation);
    for (int field = 0; skip_spaces(), at_ < line_.size(); ++field) {
      const std::string_view text = line_.substr(at_, line_.find_first_of(" \t", at_) - at_);
      const std::size_t equals = text.find('=');
      const bool is_named = field < names && equals == text.npos;
      if (!is_named && equals == text.npos && text.find_first_not_of("+-.,0123456789e") != text.npos) return;
      const std::size_t end = at_ + text.size();
      if (equals != text.npos) at_ += equals + 1, mark(Token::key);
      at_ = end;
      mark(is_named && field == 0 ? Token::plain : is_named && field == 1 ? Token::type : Token::number);
    }
  }

  Token table_header() {
    at_ = std::min(line_.find(']', at_), line_.size());
    while (take("]")) continue;
    return Token::keyword;
  }

  Token string() {
    const char quote = line_[at_++];
    while (at_ < line_.size() && peek() != quote) at_ += quote == '"' && peek() == '\\' ? 2 : 1;
    at_ = std::min(at_ + 1, line_.size());
    return names_a_value() ? Token::key : Token::string;
  }

  Token number() {
    const bool is_hexadecimal = take("0x") || take("0X");
    const std::string_view exponents = is_hexadecimal ? "pP" : "eE";
    while (is_word_byte(peek()) || peek() == '.' ||
           ((peek() == '-' || peek() == '+') && exponents.contains(line_[at_ - 1])))
      ++at_;
    return Token::number;
  }

  Token word() {
    const auto known = syntax_.words.find(take_word());
    if (names_a_value()) return Token::key;
    const bool is_call = next_visible() == '(' || next_visible() == '<';
    // `step` and `length` are good names for values too.
    if (known != syntax_.words.end() && (known->second != Token::builtin || is_call)) return known->second;
    return next_visible() == '(' ? Token::call : Token::plain;
  }

  bool names_a_value() const {
    return syntax_.family != Family::shader && next_visible() == (syntax_.family == Family::json ? ':' : '=');
  }

  const Syntax& syntax_;
  std::string_view line_;
  int& depth_;
  std::size_t at_ = 0;
  bool has_code_ = false;
  std::vector<Token> tokens_;
};

}  // namespace

Syntax Syntax::of(const ShaderBackend& backend) {
  Syntax syntax{.family = Family::shader};
  for (const BuiltinUniform& uniform : backend.builtin_uniforms()) syntax.words[uniform.name] = Token::key;
  for (const SyntaxRule& rule : backend.syntax_tokens()) {
    constexpr Token tokens[] = {Token::keyword, Token::type, Token::builtin};
    for (const std::string& word : rule.words) syntax.words.emplace(word, tokens[std::to_underlying(rule.kind)]);
  }
  syntax.comments_nest = syntax.words.contains("fn");  // They do in WGSL, and not in the family of C.
  return syntax;
}

Syntax Syntax::of_data(const std::filesystem::path& path) {
  const std::string ending = path.extension().string();
  const bool is_json = find_text(ending, ".json") || find_text(ending, ".material");
  return {.family = is_json                      ? Family::json
                    : find_text(ending, ".toml") ? Family::toml
                                                 : Family::plain,
          .words = {{"true", Token::number}, {"false", Token::number}, {"null", Token::number}}};
}

std::string_view Syntax::line_comment() const {
  return family == Family::shader ? "//" : family == Family::toml ? "#" : "";
}

std::vector<Token> Syntax::highlight(std::string_view line, int& depth) const {
  return family == Family::plain ? std::vector<Token>(line.size()) : LineScanner(*this, line, depth).scan();
}

}  // namespace lacquer::editor
