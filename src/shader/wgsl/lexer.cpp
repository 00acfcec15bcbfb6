#include "shader/wgsl/lexer.h"

#include <algorithm>
#include <charconv>

#include "base/failure.h"
#include "shader/ir/checked.h"
#include "shader/ir/number.h"
#include "shader/limits.h"
#include "shader/wgsl/unicode.h"

namespace lacquer::wgsl {
namespace {

using Kind = Token::Kind;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_hex_digit(char c) { return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F'); }
bool is_hex(std::string_view text) { return text.starts_with("0x") || text.starts_with("0X"); }
bool breaks_line(char32_t c) { return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029; }
bool is_blank(char32_t c) { return c == ' ' || c == '\t' || c == 0x200E || c == 0x200F || breaks_line(c); }

/// Where the parts of a number end.
struct NumberShape {
  std::size_t end = 0;  ///< Before any suffix.
  bool is_float = false;
  bool negative_exponent = false;

  explicit NumberShape(std::string_view text) {
    const bool hex = is_hex(text);
    const auto at = [&](std::size_t i) { return i < text.size() ? text[i] : '\0'; };
    const auto skip = [&](auto is_wanted) {
      while (is_wanted(at(end))) ++end;
    };
    end = hex ? 2 : 0;
    skip(hex ? is_hex_digit : is_digit);
    if (at(end) == '.') {
      is_float = true;
      ++end;
      skip(hex ? is_hex_digit : is_digit);
    }
    const std::size_t exponent = end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1);
    if ((at(end) | 0x20) != (hex ? 'p' : 'e') || !is_digit(at(exponent))) return;
    is_float = true;
    negative_exponent = at(end + 1) == '-';
    end = exponent;
    skip(is_digit);
  }
};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : rest_(text) { tokens_.reserve(text.size() / 4); }

  std::vector<Token> run() && {
    while (!rest_.empty()) step();
    opens_line_ = true;
    emit(Kind::end, 0);
    return std::move(tokens_);
  }

 private:
  void step() {
    const auto [c, bytes] = decode(rest_);
    if (is_blank(c)) {
      opens_line_ |= breaks_line(c);
      rest_.remove_prefix(bytes);
    } else if (starts_name(c)) {
      const std::size_t length = end_of(0, continues_name);
      if (length <= limits::name_bytes) return emit(Kind::word, length);
      emit_invalid(length, too_long);
    } else if (rest_.starts_with("//")) {
      comment(end_of(2, [](char32_t each) { return !breaks_line(each); }), 0);
    } else if (rest_.starts_with("/*")) {
      block_comment();
    } else if (is_digit(rest_[0]) || (c == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
      emit(Kind::number, end_of(NumberShape(rest_).end, continues_name));
    } else if (c == '"') {
      const std::size_t length =
          end_of(1, [](char32_t each) { return each != '"' && each != 0 && !breaks_line(each); });
      if (rest_.substr(length, 1) == "\"") return emit(Kind::string, length + 1);
      emit_invalid(length, "this quote is never closed");
    } else if (const std::size_t length = symbol_length()) {
      emit(Kind::symbol, length);
    } else {
      emit_invalid(bytes, c == invalid_code_point ? "this text is not UTF-8" : "this character has no meaning in WGSL");
    }
  }

  template <class Predicate>
  std::size_t end_of(std::size_t at, const Predicate& continues) const {
    while (at < rest_.size()) {
      const auto [c, bytes] = decode(rest_.substr(at));
      if (!continues(c)) break;
      at += bytes;
    }
    return at;
  }

  std::size_t symbol_length() const {
    const char c = rest_[0];
    const char next = rest_.size() > 1 ? rest_[1] : '\0';
    const auto is_among = [&](std::string_view set) { return set.contains(c); };
    if (is_among("(){}[],;.@#~")) return 1;
    if (rest_.starts_with("<<=") || rest_.starts_with(">>=")) return 3;
    if ((next == c && is_among("<>&|+-:")) || (next == '=' && is_among("<>&|+-*/%^!=")) || rest_.starts_with("->"))
      return 2;
    return is_among("<>&|+-*/%^!=:") ? 1 : 0;
  }

  void block_comment() {
    std::size_t at = 2;
    for (int depth = 1; depth > 0;) {
      if (at >= rest_.size()) return emit_invalid(rest_.size(), "this comment is never closed");
      const std::string_view pair = rest_.substr(at, 2);
      const int change = pair == "/*" ? 1 : pair == "*/" ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    }
    const bool spans_lines = rest_.substr(0, at).find_first_of("\r\n") != std::string_view::npos;
    comment(at, 2);
    opens_line_ |= spans_lines;
  }

  void comment(std::size_t length, std::size_t closer) {
    if (opens_line_)
      tokens_.push_back({Kind::comment, true, rest_.substr(2, length - 2 - closer), rest_.substr(0, length)});
    rest_.remove_prefix(length);
  }

  void emit(Kind kind, std::size_t length) {
    const std::string_view text = rest_.substr(0, length);
    tokens_.push_back({kind, std::exchange(opens_line_, false), text, text});
    rest_.remove_prefix(length);
  }

  void emit_invalid(std::size_t length, std::string_view problem) {
    emit(Kind::invalid, length);
    tokens_.back().text = problem;
  }

  static constexpr std::string_view too_long = "this name is too long";

  std::string_view rest_;
  bool opens_line_ = true;
  std::vector<Token> tokens_;
};

template <class Float>
std::errc parse_float(std::string_view digits, bool hex, double& value) {
  Float parsed = 0;
  const auto format = hex ? std::chars_format::hex : std::chars_format::general;
  const std::errc error = std::from_chars(digits.data(), digits.data() + digits.size(), parsed, format).ec;
  value = parsed;
  return error;
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) { return Lexer(text).run(); }

void fail_expected(const SourceRef& source, const Token& token, std::string_view expected) {
  const Location where = Location{source}.of(token.span);
  if (token.kind == Kind::invalid) {
    if (!starts_name(decode(token.span).value)) fail(Code::syntax, where, std::string(token.text));
    fail(Code::limit, where, std::string(token.text), fmt::format("a name may have {} bytes", limits::name_bytes));
  }
  const std::string found = token.kind != Kind::end ? fmt::format("'{:.40}'", token.text)
                            : token.opens_line      ? "the end of the file"
                                                    : "the end of the line";
  fail(Code::syntax, where, fmt::format("expected {}, found {}", expected, found));
}

ir::ExprRef parse_literal(std::string_view text, const Location& where) {
  using ir::Scalar;
  const NumberShape shape(text);
  const bool hex = is_hex(text);
  const std::string_view suffix = text.substr(shape.end);
  const std::string_view digits = text.substr(0, shape.end).substr(hex ? 2 : 0);
  const bool is_float = shape.is_float || suffix == "f" || suffix == "h";
  if (!suffix.empty() && (suffix.size() > 1 || !std::string_view(is_float ? "fh" : "iu").contains(suffix)))
    fail(Code::syntax, where, "this is not a number", "the suffixes are i and u for integers, and f and h for floats");
  if (!hex && !shape.is_float && digits.size() > 1 && digits[0] == '0')
    fail(Code::syntax, where, "a whole number cannot start with 0");

  std::errc error{};
  std::int64_t integer = 0;
  double real = 0;
  if (is_float) {
    error = suffix == "f" ? parse_float<float>(digits, hex, real) : parse_float<double>(digits, hex, real);
    if (error == std::errc::result_out_of_range && shape.negative_exponent) error = {};
  } else {
    error = std::from_chars(digits.data(), digits.data() + digits.size(), integer, hex ? 16 : 10).ec;
  }
  if (error == std::errc::invalid_argument) fail(Code::syntax, where, "this is not a number");
  if (error != std::errc()) fail(Code::bad_value, where, "this number is too large for its type");

  const Scalar plain = is_float ? Scalar::abstract_float : Scalar::abstract_int;
  const Scalar scalar = suffix.empty()  ? plain
                        : suffix == "f" ? Scalar::f32
                        : suffix == "h" ? Scalar::f16
                        : suffix == "i" ? Scalar::i32
                                        : Scalar::u32;
  return ir::checked::literal(scalar, ir::convert_number(is_float ? ir::Number(real) : integer, plain, scalar, where),
                              where);
}

}  // namespace lacquer::wgsl
