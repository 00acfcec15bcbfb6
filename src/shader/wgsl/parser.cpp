#include "shader/wgsl/parser.h"

#include <algorithm>

#include "base/text.h"
#include "shader/limits.h"
#include "shader/wgsl/words.h"

namespace lacquer::wgsl::syntax {

Unit parse(const SourceRef& source, const std::vector<Token>& tokens) { return Parser(source, tokens).unit(); }

Parser::Parser(const SourceRef& source, const std::vector<Token>& tokens)
    : origin_{source}, tokens_(mark_templates(tokens)) {}

bool Parser::accept(std::string_view text) { return peek().is(text) && ++at_; }

void Parser::expect(std::string_view text) {
  if (accept(text)) return;
  Token found = peek();
  if (found.is(template_open) || found.is(template_close)) found.text = found.span;
  // What is missing from the end of a line is reported there, and not at the start of the next.
  if (text == ";" && found.opens_line && found.kind != Token::Kind::invalid) {
    const std::string_view last = tokens_[at_ - 1].span;
    found.span = last.substr(last.size());
  }
  fail_expected(origin_.source, found, fmt::format("'{}'", text == template_close ? ">" : text));
}

const Token& Parser::name(std::string_view what) {
  const Token& token = peek();
  if (token.kind != Token::Kind::word || token.text == "_" || is_keyword(token.text))
    fail_expected(origin_.source, token, what);
  if (token.text.starts_with("__")) refuse(Code::syntax, token.span, "a name cannot start with two underscores");
  return tokens_[at_++];
}

std::string_view Parser::span_from(std::size_t first) const { return span_of(tokens_[first], tokens_[at_ - 1]); }

void Parser::refuse(Code code, std::string_view span, std::string message, std::string hint) const {
  fail(code, origin_.of(span), std::move(message), std::move(hint));
}

std::string_view Parser::one_of(std::string_view what, std::initializer_list<std::string_view> choices) {
  const Token& word = name();
  if (std::ranges::contains(choices, word.text)) return word.text;
  refuse(Code::unknown_name, word.span, fmt::format("there is no {} '{}'", what, word.text),
         suggest(word.text, std::vector<std::string>(choices.begin(), choices.end())));
}

Unit Parser::unit() {
  Unit unit;
  while (directive(unit)) expect(";");
  while (peek().kind != Token::Kind::end) {
    if (accept(";")) continue;
    declaration();
    unit.declarations.push_back(std::exchange(current_, {}));
  }
  return unit;
}

bool Parser::directive(Unit& unit) {
  if (accept("diagnostic")) {
    diagnostic_control();
    return true;
  }
  const bool enables = accept("enable");
  if (!enables && !accept("requires")) return false;
  do {
    const std::string_view feature =
        enables
            ? one_of("extension", {"f16", "subgroups", "dual_source_blending", "clip_distances"})
            : one_of("language feature", {"readonly_and_readwrite_storage_textures", "packed_4x8_integer_dot_product",
                                          "unrestricted_pointer_parameters", "pointer_composite_access"});
    unit.enables_f16 |= feature == "f16";
    unit.enables_dual_source_blending |= feature == "dual_source_blending";
    unit.enables_clip_distances |= feature == "clip_distances";
  } while (accept(",") && !peek().is(";"));
  return true;
}

/// Checked and dropped: nothing that it could switch off is reported here, and the writer adds what its output needs.
void Parser::diagnostic_control() {
  expect("(");
  one_of("severity", {"off", "info", "warning", "error"});
  expect(",");
  name();
  if (accept(".")) name();
  accept(",");
  expect(")");
}

Attributes Parser::attributes() {
  Attributes all;
  while (accept("@")) {
    const std::size_t first = at_ - 1;
    if (accept("diagnostic")) {
      diagnostic_control();
      all.push_back({"diagnostic", span_from(first)});
      continue;
    }
    Attribute attribute{name("an attribute").text};
    const bool takes_words = attribute.name == "builtin" || attribute.name == "interpolate";
    if (accept("(")) list(")", [&] { attribute.args.push_back(takes_words ? plain_word() : expression()); });
    attribute.span = span_from(first);
    all.push_back(std::move(attribute));
  }
  return all;
}

Binding Parser::named(Attributes attributes) {
  const Token& token = name();
  return {.name = token.text, .span = token.span, .attributes = std::move(attributes)};
}

Binding Parser::part() {
  Binding binding = named(attributes());
  expect(":");
  binding.type = reference();
  return binding;
}

Binding Parser::variable(Attributes attributes) {
  const std::string_view keyword = tokens_[at_++].text;
  std::vector<Expr> templates;
  if (accept(template_open)) {
    if (peek().is(template_close)) name();
    list(template_close, [&] { templates.push_back(plain_word()); });
  }
  Binding binding = named(std::move(attributes));
  binding.keyword = keyword;
  binding.templates = std::move(templates);
  if (accept(":")) binding.type = reference();
  if (peek().is("=") || keyword == "const" || keyword == "let" || !binding.type) {
    expect("=");
    binding.value = expression();
  }
  return binding;
}

void Parser::declaration() {
  Binding& head = current_.head;
  Attributes leading = attributes();
  const Token& keyword = peek();
  if (keyword.is("var") || keyword.is("const") || keyword.is("override")) {
    head = variable(std::move(leading));
  } else if (accept("const_assert")) {
    head = {.span = keyword.span, .attributes = std::move(leading), .value = expression()};
  } else if (accept("alias") || accept("struct") || accept("fn")) {
    head = named(std::move(leading));
  } else if (keyword.is("enable") || keyword.is("requires") || keyword.is("diagnostic")) {
    refuse(Code::syntax, keyword.span, fmt::format("'{}' must come before all declarations", keyword.text));
  } else if (keyword.is("let")) {
    refuse(Code::syntax, keyword.span, "'let' is only for use inside functions", "write 'const'");
  } else {
    fail_expected(origin_.source, keyword, "a declaration");
  }
  head.keyword = keyword.text;

  if (keyword.is("fn")) return function();
  if (keyword.is("struct")) {
    expect("{");
    list("}", [&] { current_.parts.push_back(part()); });
    if (current_.parts.empty()) refuse(Code::syntax, head.span, "a struct needs at least one member");
    if (current_.parts.size() > limits::struct_members)
      refuse(Code::limit, head.span, fmt::format("a struct may have {} members", limits::struct_members));
    return;
  }
  if (keyword.is("alias")) {
    expect("=");
    head.type = reference();
  }
  expect(";");
}

void Parser::function() {
  expect("(");
  list(")", [&] { current_.parts.push_back(part()); });
  if (current_.parts.size() > limits::parameters)
    refuse(Code::limit, current_.head.span, fmt::format("a function may have {} parameters", limits::parameters));
  if (accept("->")) {
    current_.result_attributes = attributes();
    current_.head.type = reference();
  }
  open_scope();
  for (Binding& parameter : current_.parts) declare(parameter);
  statement_attributes();
  expect("{");
  statements(current_.body);
  expect("}");
  close_scope();
}

}  // namespace lacquer::wgsl::syntax
