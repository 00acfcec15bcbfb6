#include "glsl/condition.h"

#include <algorithm>
#include <charconv>

#include "base/failure.h"
#include "glsl/limits.h"

namespace lacquer::glsl {
namespace {

/// Wide enough that no operation on two 32-bit values overflows.
using Number = std::int64_t;

struct Operator {
  std::string_view symbol;
  int strength;
  Number (*apply)(Number, Number);
};

constexpr Operator operators[] = {
    {"||", 1, [](Number a, Number b) -> Number { return a || b; }},
    {"&&", 2, [](Number a, Number b) -> Number { return a && b; }},
    {"|", 3, [](Number a, Number b) { return a | b; }},
    {"^", 4, [](Number a, Number b) { return a ^ b; }},
    {"&", 5, [](Number a, Number b) { return a & b; }},
    {"==", 6, [](Number a, Number b) -> Number { return a == b; }},
    {"!=", 6, [](Number a, Number b) -> Number { return a != b; }},
    {"<", 7, [](Number a, Number b) -> Number { return a < b; }},
    {">", 7, [](Number a, Number b) -> Number { return a > b; }},
    {"<=", 7, [](Number a, Number b) -> Number { return a <= b; }},
    {">=", 7, [](Number a, Number b) -> Number { return a >= b; }},
    {"<<", 8, [](Number a, Number b) { return a << (b & 31); }},
    {">>", 8, [](Number a, Number b) { return a >> (b & 31); }},
    {"+", 9, [](Number a, Number b) { return a + b; }},
    {"-", 9, [](Number a, Number b) { return a - b; }},
    {"*", 10, [](Number a, Number b) { return a * b; }},
    {"/", 10, [](Number a, Number b) { return b == 0 ? 0 : a / b; }},
    {"%", 10, [](Number a, Number b) { return b == 0 ? 0 : a % b; }},
};

class Evaluator {
 public:
  Evaluator(std::span<const Token> tokens, Location directive) : rest_(tokens), directive_(std::move(directive)) {}

  Number all() {
    const Number value = binary(0, 0);
    if (!rest_.empty()) refuse(rest_[0], "an operator");
    return value;
  }

 private:
  [[noreturn]] static void refuse(const Token& token, std::string_view wanted) {
    fail(Code::syntax, token.where, fmt::format("expected {} in this condition, not '{}'", wanted, token.text));
  }

  const Token& next() {
    if (rest_.empty()) fail(Code::syntax, directive_, "this condition is not complete");
    return std::exchange(rest_, rest_.subspan(1))[0];
  }

  Number binary(int weakest, int depth) {
    Number left = unary(depth);
    while (!rest_.empty()) {
      const auto* op = std::ranges::find(operators, rest_[0].text, &Operator::symbol);
      if (op == std::end(operators) || op->strength <= weakest) break;
      next();
      left = static_cast<std::int32_t>(op->apply(left, binary(op->strength, depth)));
    }
    return left;
  }

  Number unary(int depth) {
    const Token& token = next();
    if (depth > limits::macro_depth)
      fail(Code::limit, token.where, fmt::format("this condition nests more than {} deep", limits::macro_depth));
    if (token == "(") {
      const Number inner = binary(0, depth + 1);
      if (const Token& close = next(); close != ")") refuse(close, "')'");
      return inner;
    }
    if (token == "+") return unary(depth + 1);
    if (token == "-") return -unary(depth + 1);
    if (token == "~") return ~unary(depth + 1);
    if (token == "!") return !unary(depth + 1);
    return token.is_word() ? 0 : literal(token);
  }

  static Number literal(const Token& token) {
    std::string_view text = token.text;
    if (text.ends_with('u') || text.ends_with('U')) text.remove_suffix(1);
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.begin() + (is_hex ? 2 : 0), text.end(), value,
                                              is_hex                  ? 16
                                              : text.starts_with('0') ? 8
                                                                      : 10);
    if (error != std::errc() || end != text.end()) refuse(token, "a whole number");
    return static_cast<std::int32_t>(value);
  }

  std::span<const Token> rest_;
  Location directive_;
};

}  // namespace

bool evaluate_condition(std::span<const Token> tokens, const Location& directive) {
  return Evaluator(tokens, directive).all() != 0;
}

}  // namespace lacquer::glsl
