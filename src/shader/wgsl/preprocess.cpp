#include "shader/wgsl/preprocess.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "shader/limits.h"

namespace lacquer::wgsl {
namespace {

using Kind = Token::Kind;

class Preprocessor {
 public:
  Preprocessor(const SourceRef& source, Defines& defines)
      : origin_{source}, defines_(defines), tokens_(tokenize(source->text)) {}

  Preprocessed run() && {
    out_.tokens.reserve(tokens_.size());
    while (tokens_[at_].kind != Kind::end) {
      const Token& token = tokens_[at_++];
      if (token.is("#") && token.opens_line && peek().kind == Kind::word && !defines_.contains(peek().text)) {
        directive();
      } else if (!is_on()) {
        if (token.kind == Kind::invalid && token.span.starts_with("/*")) fail_expected(origin_.source, token, "");
      } else if (token.is("#")) {
        substitute(token);
      } else if (token.kind == Kind::comment) {
        out_.comments.push_back(origin_.of(token.text));
      } else {
        out_.tokens.push_back(token);
      }
    }
    if (!conditions_.empty()) fail(Code::syntax, origin_.of(conditions_.back().span), "this has no #endif");
    out_.tokens.push_back(tokens_[at_]);
    return std::move(out_);
  }

 private:
  struct Condition {
    std::string_view span;
    bool is_on = false;
    bool is_settled = false;  ///< No later branch can be taken.
    bool has_else = false;
  };

  bool is_on() const { return conditions_.empty() || conditions_.back().is_on; }

  /// A directive ends with its line, unless a brace is open.
  Token peek() {
    while (braces_ > 0 && tokens_[at_].kind == Kind::comment) ++at_;
    if (braces_ > 0 || !tokens_[at_].opens_line) return tokens_[at_];
    const std::string_view last = tokens_[at_ - 1].span;
    return {.span = last.substr(last.size())};
  }

  bool accept(std::string_view text) { return peek().is(text) && ++at_; }

  void expect(std::string_view text) {
    if (!accept(text)) fail_expected(origin_.source, peek(), fmt::format("'{}'", text));
  }

  const Token& word(std::string_view what) {
    if (peek().kind != Kind::word) fail_expected(origin_.source, peek(), what);
    return tokens_[at_++];
  }

  std::string_view span_from(const Token& first) const { return span_of(first, tokens_[at_ - 1]); }

  std::string_view rest_of_line() {
    const Token first = peek();
    while (peek().kind != Kind::end) ++at_;
    return first.kind == Kind::end ? "" : span_from(first);
  }

  void directive() {
    const Token& name = tokens_[at_++];
    if (name.is("if") || name.is("ifdef") || name.is("ifndef")) {
      conditions_.push_back({.span = name.span, .is_settled = !is_on()});
      branch(name);
    } else if (name.is("else") || name.is("endif")) {
      close_branch(name);
    } else if (!is_on() || name.is("define_import_path")) {
      rest_of_line();
    } else if (name.is("define")) {
      const std::string_view defined = word("a name").text;
      defines_[defined] = rest_of_line();
    } else if (name.is("import")) {
      do import_tree({});
      while (accept(",") && peek().kind != Kind::end);
      accept(";");
    } else {
      const std::vector<std::string> known{"import", "define", "define_import_path", "if", "ifdef", "ifndef",
                                           "else",   "endif"};
      fail(Code::unknown_name, origin_.of(name.span), fmt::format("there is no directive #{}", name.text),
           suggest(name.text, known));
    }
    if (peek().kind != Kind::end) fail_expected(origin_.source, peek(), "the end of the line");
  }

  void close_branch(const Token& name) {
    if (conditions_.empty() || (name.is("else") && conditions_.back().has_else))
      fail(Code::syntax, origin_.of(name.span), fmt::format("this #{} has no #if or #ifdef of its own", name.text));
    if (name.is("endif")) return conditions_.pop_back();
    conditions_.back().has_else = !(peek().is("if") || peek().is("ifdef") || peek().is("ifndef"));
    branch(conditions_.back().has_else ? name : tokens_[at_++]);
  }

  void branch(const Token& test) {
    Condition& condition = conditions_.back();
    if (condition.is_settled) {
      condition.is_on = false;
      if (!test.is("else")) rest_of_line();
    } else if (test.is("if")) {
      condition.is_on = comparison();
    } else {
      condition.is_on = test.is("else") || defines_.contains(word("a name").text) == test.is("ifdef");
    }
    condition.is_settled |= condition.is_on;
  }

  /// A name defined with no value is true.
  std::string_view value_of(const Token& name) const {
    const auto found = defines_.find(name.text);
    if (found == defines_.end()) {
      std::vector<std::string> known;
      for (const auto& [defined, value] : defines_) known.emplace_back(defined);
      fail(Code::unknown_name, origin_.of(name.span), fmt::format("'{}' is not defined", name.text),
           suggest(name.text, known));
    }
    if (found->second.size() > limits::define_bytes)
      fail(Code::limit, origin_.of(name.span), fmt::format("a defined value may have {} bytes", limits::define_bytes));
    return found->second.empty() ? "true" : found->second;
  }

  double number_in(std::string_view text, const Token& place) const {
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    if (text.ends_with('u') || text.ends_with('i')) text.remove_suffix(1);
    const std::optional<double> number = parse_number(text);
    if (!number) fail(Code::bad_value, origin_.of(place.span), "#if compares numbers, true and false");
    return *number;
  }

  bool comparison() {
    const Token& name = word("a name");
    const double left = number_in(value_of(name), name);
    const Token op = peek();
    if (op.kind == Kind::end) return left != 0;
    if (!std::ranges::any_of(std::array{"==", "!=", "<", "<=", ">", ">="},
                             [&](const char* each) { return accept(each); }))
      fail_expected(origin_.source, op, "a comparison");
    const Token place = peek();
    const double right = number_in(rest_of_line(), place);
    if (op.is("!=")) return left != right;
    return op.text.contains(left < right ? '<' : left > right ? '>' : '=');
  }

  /// `#{NAME}` or `#NAME`.
  void substitute(const Token& hash) {
    const bool braced = accept("{");
    const std::string_view value = value_of(word("a defined name after '#'"));
    if (braced) expect("}");
    for (Token token : tokenize(value)) {
      if (token.kind == Kind::end || token.kind == Kind::comment) continue;
      token.span = span_from(hash);
      out_.tokens.push_back(token);
    }
    if (out_.tokens.size() > max_source_bytes)
      fail(Code::limit, origin_.of(hash.span), fmt::format("the file expands to over {} tokens", max_source_bytes));
  }

  void import_tree(Path path) {
    const Token first = peek();
    do {
      if (path.size() >= limits::path_segments)
        fail(Code::limit, origin_.of(first.span), fmt::format("a path may have {} segments", limits::path_segments));
      if (!path.empty() && path.size() > static_cast<std::size_t>(braces_) && accept("{")) return import_list(path);
      const bool quoted = path.empty() && peek().kind == Kind::string;
      path.push_back(quoted ? tokens_[at_++].text : word("a name to import").text);
    } while (accept("::"));

    const std::string_view span = span_from(first);
    if (braces_ == 0 && peek().kind == Kind::word && !peek().is("as")) {
      // The older form: `#import module first, second`.
      do import_tree(path);
      while (accept(","));
    } else {
      out_.imports.push_back({std::move(path), accept("as") ? word("a name").text : "", span});
    }
  }

  void import_list(const Path& prefix) {
    ++braces_;
    while (!peek().is("}")) {
      import_tree(prefix);
      if (!accept(",")) break;
    }
    expect("}");
    --braces_;
  }

  Location origin_;
  Defines& defines_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int braces_ = 0;
  std::vector<Condition> conditions_;
  Preprocessed out_;
};

}  // namespace

Preprocessed preprocess(const SourceRef& source, Defines& defines) { return Preprocessor(source, defines).run(); }

std::vector<std::string> import_paths_of(std::string_view text) {
  std::vector<std::string> paths;
  if (!text.contains("define_import_path")) return paths;
  const std::vector<Token> tokens = tokenize(text);
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (!tokens[at].opens_line || !tokens[at].is("#") || !tokens[at + 1].is("define_import_path")) continue;
    std::string& path = paths.emplace_back();
    for (std::size_t i = at + 2; !tokens[i].opens_line && !tokens[i].is(";"); ++i) path += tokens[i].span;
  }
  return paths;
}

}  // namespace lacquer::wgsl
