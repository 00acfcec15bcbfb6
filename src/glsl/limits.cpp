#include "glsl/limits.h"

#include <algorithm>
#include <unordered_map>

#include "base/failure.h"

namespace lacquer::glsl {
namespace {

bool opens_statement(const Token& token) {
  return token == "if" || token == "for" || token == "while" || token == "do" || token == "switch";
}

/// An upper bound on the depth of the syntax tree: any operator may be a level, until its statement or argument ends.
void check_nesting(const Tokens& tokens) {
  struct Level {
    int outer = 0;  ///< The depth at its bracket.
    bool is_list = false;
    int deepest = 0;  ///< Of what has been closed in it. Operators that follow are above that.
    int operators = 0;
    int finished = 0;  ///< The deepest of its earlier statements or arguments.
  };
  std::vector<Level> open(1);
  std::size_t functions = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const auto finish = [&] {
      Level& level = open.back();
      level.finished = std::max(level.finished, std::exchange(level.deepest, 0) + std::exchange(level.operators, 0));
    };
    if (bracket_step(token) > 0) {
      const Token& before = tokens[std::max<std::size_t>(i, 1) - 1];
      const bool is_call =
          (before.is_word() && !opens_statement(before) && before != "return" && before != "else") || before == "]";
      if (token == "{" && open.size() == 1 && ++functions > limits::functions)
        fail(Code::limit, token.where, fmt::format("a shader can have {} functions", limits::functions));
      ++open.back().operators;
      open.push_back({open.back().outer + open.back().operators,
                      token == "{" ? before == "=" || open.back().is_list : token == "(" && is_call});
    } else if (bracket_step(token) < 0 && open.size() > 1) {
      finish();
      const int inner = open.back().finished;
      open.pop_back();
      open.back().deepest = std::max(open.back().deepest, inner);
    } else if (token == "," && open.back().is_list) {
      finish();
    } else if (token.kind == Token::Kind::symbol || opens_statement(token)) {
      ++open.back().operators;
    }
    if (open.back().outer + open.back().operators + open.back().deepest > limits::nesting)
      fail(Code::limit, token.where, fmt::format("more than {} operators and brackets nest here", limits::nesting),
           "split it into several statements");
    const bool goes_on = i + 1 < tokens.size() && tokens[i + 1] == "else";
    if ((token == ";" || (token == "}" && !open.back().is_list)) && !goes_on) finish();
  }
}

/// Each struct or constant table can be many times the one before it.
void check_growth(const Tokens& tokens) {
  std::unordered_map<std::string_view, std::size_t> weights;
  const auto weight_of = [&](const Token& token) { return weights.contains(token.text) ? weights[token.text] : 1; };
  for (auto start = tokens.begin(); start != tokens.end(); ++start) {
    const bool is_struct = *start == "struct";
    if (!is_struct && *start != "const") continue;
    std::size_t total = 0;
    std::size_t member = 1;
    bool is_table = is_struct;
    const Token* name = nullptr;
    int depth = 0;
    const auto record = [&] {
      if (name && is_table) weights[name->text] = std::max(weight_of(*name), total);
    };
    auto at = start + 1;
    for (bool in_value = false; at != tokens.end() && (depth > 0 || *at != ";") && (depth += bracket_step(*at)) >= 0;
         ++at) {
      in_value |= *at == "=" || *at == "{";
      if (!in_value) is_table |= *at == "[" || weight_of(*at) > 1;
      if (!in_value && depth == 0 && at->is_word()) name = &*at;
      member = *at == ";" ? 1 : std::max(member, weight_of(*at));
      if (in_value && is_table) total += is_struct && *at == "," ? member : weight_of(*at);
      if (total > limits::written_out)
        fail(Code::limit, start->where,
             fmt::format("written out, this would take over {} tokens", limits::written_out));
      if (depth > 0 || *at != ",") continue;
      record();
      total = 0;
      in_value = false;
    }
    record();
    start = at - 1;
  }
}

}  // namespace

void check_limits(const Tokens& tokens) {
  check_nesting(tokens);
  check_growth(tokens);
}

}  // namespace lacquer::glsl
