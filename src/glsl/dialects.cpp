#include "glsl/dialects.h"

#include <algorithm>

#include "base/failure.h"

namespace lacquer::glsl {
namespace {

Tokens boilerplate(std::string_view file, const Location& where) {
  return generated(embedded_source(fmt::format("glsl/{}.glsl", file))->text, where);
}

bool mentions(const Unit& unit, std::string_view word) {
  return std::ranges::contains(unit.tokens, word, &Token::text);
}

}  // namespace

wgsl::Shader read_plain(const SourceRef& source) {
  Unit unit = preprocess({{source}});
  if (!find_function(unit.tokens, "main"))
    fail(Code::contract, unit.start, "the shader has no entry point",
         "GLSL has `void main()`, ShaderToy `void mainImage(out vec4, in vec2)`, and a transition `vec4 "
         "transition(vec2)`");
  Assembler assembler(source, unit.comments);
  assembler.add({std::move(unit)});
  return assembler.finish();
}

wgsl::Shader read_transition(const SourceRef& source) {
  PassCode pass{preprocess({{source}}), PassCode::Dialect::transition};
  const Token* function = find_function(pass.unit.tokens, "transition");
  if (!function) fail(Code::contract, pass.unit.start, "the shader has no function `vec4 transition(vec2 uv)`");
  pass.before = boilerplate("transition_inputs", function->where);
  pass.after = boilerplate("transition_main", function->where);
  pass.channels["from"].image = "input";

  // A morph has both parameters even if its code uses neither.
  Tokens comments = lex(whole(embedded_source("glsl/transition_inputs.glsl")));
  std::erase_if(comments, [](const Token& token) { return token.kind != Token::Kind::comment; });
  comments.append_range(pass.unit.comments);
  Assembler assembler(source, comments);
  assembler.add(std::move(pass));
  return assembler.finish();
}

PassCode toy_pass(Unit unit) {
  PassCode pass{std::move(unit), PassCode::Dialect::toy};
  const Token* function = find_function(pass.unit.tokens, "mainImage");
  if (!function && !mentions(pass.unit, "fragColor"))
    fail(Code::contract, pass.unit.start,
         "the shader has no function `void mainImage(out vec4 fragColor, in vec2 fragCoord)`");
  const Location where = function ? function->where : pass.unit.start;
  if (!function) {
    pass.unit.tokens.insert_range(pass.unit.tokens.begin(),
                                  generated("void mainImage(out vec4 fragColor, vec2 fragCoord) {", where));
    pass.unit.tokens.append_range(generated("}", where));
  }
  pass.after = boilerplate("shadertoy_main", where);
  return pass;
}

wgsl::Shader read_toy(const SourceRef& source) {
  PassCode pass = toy_pass(preprocess({{source}}));
  Assembler assembler(source, pass.unit.comments);
  assembler.add(std::move(pass));
  return assembler.finish();
}

}  // namespace lacquer::glsl
