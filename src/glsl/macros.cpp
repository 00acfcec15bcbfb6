#include "glsl/macros.h"

#include <algorithm>
#include <ranges>

#include "base/failure.h"
#include "glsl/limits.h"
#include "shader/limits.h"

namespace lacquer::glsl {
namespace {

Token paste(const Token& left, const Token& right) {
  const std::string text = left.text + right.text;
  if (text.size() > lacquer::limits::name_bytes)
    fail(Code::limit, left.where, fmt::format("a name can have {} letters", lacquer::limits::name_bytes));
  const Tokens joined = text == "/*" ? Tokens{} : generated(text, left.where);
  if (joined.size() != 1) fail(Code::syntax, left.where, fmt::format("'##' makes '{}', which is not one token", text));
  return joined[0];
}

}  // namespace

void Macros::define(std::span<const Token> line) {
  const Location& name = line[0].where;
  Macro macro;
  auto body = line.begin() + 1;
  if (body != line.end() && *body == "(" && body->where.offset == name.offset + name.length) {
    const auto close = std::find(body, line.end(), ")");
    if (close == line.end()) fail(Code::syntax, body->where, "the macro's parameters need a ')'");
    macro.parameters.emplace();
    for (const auto& [i, token] : std::views::enumerate(std::span(body + 1, close))) {
      if (i % 2 == 0 ? !token.is_word() : token != ",")
        fail(Code::syntax, token.where, "a macro's parameters are names with commas between them");
      if (macro.parameters->size() == lacquer::limits::parameters)
        fail(Code::limit, token.where, fmt::format("a macro can have {} parameters", lacquer::limits::parameters));
      if (token.is_word()) macro.parameters->push_back(token.text);
    }
    body = close + 1;
  }
  macro.body.assign(body, line.end());
  macros_[line[0].text] = std::move(macro);
}

void Macros::spend(std::size_t tokens) {
  work_ += tokens;
  if (work_ > limits::expansion_work)
    fail(Code::limit, outermost_, fmt::format("expanding the macros takes over {} tokens", limits::expansion_work));
}

Token Macros::next(Input& input) {
  for (; !input.open.empty() && input.open.back().first >= input.rest.size(); input.open.pop_back())
    input.open.back().second->is_open = false;
  Token token = std::move(input.rest.back());
  input.rest.pop_back();
  if (const auto macro = token.is_word() ? macros_.find(token.text) : macros_.end(); macro != macros_.end())
    token.is_spent |= macro->second.is_open;
  return token;
}

std::vector<Tokens> Macros::read_arguments(Input& input, const Token& name, std::size_t wanted) {
  next(input);
  std::vector<Tokens> arguments(1);
  for (int depth = 0;;) {
    if (input.rest.empty()) fail(Code::syntax, name.where, fmt::format("the arguments of '{}' need a ')'", name.text));
    spend(1);
    Token token = next(input);
    if (token == "(") ++depth;
    if (token == ")" && depth-- == 0) break;
    if (token == "," && depth == 0)
      arguments.emplace_back();
    else
      arguments.back().push_back(std::move(token));
  }
  if (wanted == 0 && arguments.size() == 1 && arguments[0].empty()) return {};
  if (arguments.size() != wanted)
    fail(Code::syntax, name.where,
         fmt::format("'{}' takes {} argument{}, not {}", name.text, wanted, wanted == 1 ? "" : "s", arguments.size()));
  return arguments;
}

Tokens Macros::substitute(const Macro& macro, const std::vector<Tokens>& arguments, int depth) {
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  bool left_is_empty = true;
  for (auto token = macro.body.begin(); token != macro.body.end(); ++token) {
    if (*token == "##") continue;
    const bool joins_left = token != macro.body.begin() && token[-1] == "##";
    const bool joins = joins_left || (token + 1 != macro.body.end() && token[1] == "##");
    std::span<const Token> piece(&*token, 1);
    const std::size_t i =
        arguments.empty() ? 0 : std::ranges::find(*macro.parameters, token->text) - macro.parameters->begin();
    if (i < arguments.size()) {
      if (!joins && !expanded[i]) expanded[i] = expand(arguments[i], depth + 1);
      piece = joins ? arguments[i] : *expanded[i];
    }
    spend(piece.size() + 1);
    const bool pastes = joins_left && !left_is_empty && !piece.empty();
    left_is_empty = piece.empty() && (left_is_empty || !joins_left);
    if (pastes) result.back() = paste(result.back(), piece[0]);
    result.append_range(piece.subspan(pastes ? 1 : 0));
  }
  return result;
}

Tokens Macros::expand(Tokens tokens, int depth) {
  if (depth > limits::macro_depth)
    fail(Code::limit, outermost_, fmt::format("macros nest more than {} deep", limits::macro_depth));
  std::ranges::reverse(tokens);
  Input input{std::move(tokens)};
  Tokens output;
  while (!input.rest.empty()) {
    Token token = next(input);
    if (depth == 0 && input.open.empty()) outermost_ = token.where;
    const auto found = token.is_word() && !token.is_spent ? macros_.find(token.text) : macros_.end();
    if (found == macros_.end() || (found->second.parameters && (input.rest.empty() || input.rest.back() != "("))) {
      if (output.size() == limits::tokens)
        fail(Code::limit, outermost_,
             fmt::format("with its macros expanded, a shader can have {} tokens", limits::tokens));
      output.push_back(std::move(token));
      continue;
    }
    Macro& macro = found->second;
    const auto arguments =
        macro.parameters ? read_arguments(input, token, macro.parameters->size()) : std::vector<Tokens>{};
    Tokens made = substitute(macro, arguments, depth);
    macro.is_open = true;
    input.open.emplace_back(input.rest.size(), &macro);
    input.rest.append_range(made | std::views::reverse | std::views::as_rvalue);
  }
  for (const auto& [end, macro] : input.open) macro->is_open = false;
  return output;
}

}  // namespace lacquer::glsl
