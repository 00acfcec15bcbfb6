#include <lacquer/glsl.h>

#include <algorithm>
#include <ranges>

#include "base/failure.h"
#include "base/text.h"
#include "effects/load_effect.h"
#include "glsl/builtin_uniforms.h"
#include "glsl/dialects.h"
#include "glsl/json.h"
#include "glsl/shader_json.h"

namespace lacquer {
namespace {

using namespace glsl;
using Scope = KnownUniform::Scope;

/// In code that does not preprocess, all that is not a comment counts, so that the right language reports the fault.
Tokens code_of(const ShaderText& text) {
  return capture([&] { return preprocess({{source_of(text)}}).tokens; })
      .or_else([&](const Diagnostic&) { return capture([&] { return lex(whole(source_of(text))); }); })
      .value_or(Tokens{});
}

bool is_plain(const ShaderText& text) { return find_function(code_of(text), "main") != nullptr; }

bool is_toy(const ShaderText& text) {
  return is_json(text.text) || find_function(code_of(text), "mainImage") != nullptr;
}

/// A toy may have a helper called `transition`, and a transition that was once a toy may still have its `mainImage`.
bool is_transition(const ShaderText& text) {
  const Tokens code = code_of(text);
  const bool reads_images =
      std::ranges::any_of(code, [](const Token& word) { return word == "getFromColor" || word == "getToColor"; });
  return find_function(code, "transition") && (reads_images || !find_function(code, "mainImage"));
}

std::vector<std::string> words(std::string_view text) {
  return std::ranges::to<std::vector<std::string>>(split(text, ' '));
}

struct Language {
  std::string name;
  std::vector<std::string> extensions;
  std::function<wgsl::Shader(const SourceRef&)> read;
  std::function<bool(const ShaderText&)> recognizes;
  std::vector<BuiltinUniform> uniforms;
};

std::vector<BuiltinUniform> uniforms_of(Scope scope, std::vector<BuiltinUniform> more = {}) {
  for (const KnownUniform& known : known_uniforms())
    if (known.scope == scope)
      more.emplace_back(std::string(known.name), std::string(known.type), std::string(known.description));
  return more;
}

class Backend : public ShaderBackend {
 public:
  explicit Backend(Language language) : language_(std::move(language)) {}

  std::string name() const override { return language_.name; }
  std::vector<std::string> extensions() const override { return language_.extensions; }
  bool recognizes(const ShaderText& source) const override {
    return language_.recognizes && language_.recognizes(source);
  }
  std::vector<BuiltinUniform> builtin_uniforms() const override { return language_.uniforms; }

  Result<Translation> translate(const ShaderText& source) const override {
    return capture(
        [&] { return Translation{.shader = std::make_shared<const wgsl::Shader>(language_.read(source_of(source)))}; });
  }

  std::vector<SyntaxRule> syntax_tokens() const override {
    return {
        {SyntaxRule::Kind::keyword,
         words("break case const continue default discard do else false flat for highp if in inout layout lowp mediump "
               "out precision return smooth struct switch true uniform varying while")},
        {SyntaxRule::Kind::type, words("bool bvec2 bvec3 bvec4 float int ivec2 ivec3 ivec4 mat2 mat2x2 mat2x3 mat2x4 "
                                       "mat3 mat3x2 mat3x3 mat3x4 mat4 "
                                       "mat4x2 mat4x3 mat4x4 sampler2D uint uvec2 uvec3 uvec4 vec2 vec3 vec4 void")},
        {SyntaxRule::Kind::function,
         words("abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross dFdx dFdy degrees determinant "
               "distance dot equal exp exp2 faceforward floatBitsToInt floatBitsToUint floor fract fwidth greaterThan "
               "greaterThanEqual intBitsToFloat inverse inversesqrt isinf isnan length lessThan lessThanEqual log log2 "
               "matrixCompMult max min mix mod modf normalize not notEqual outerProduct pow radians reflect refract "
               "round "
               "roundEven sign sin sinh smoothstep sqrt step tan tanh texelFetch texture texture2D textureGrad "
               "textureLod textureOffset textureProj textureSize transpose trunc uintBitsToFloat")}};
  }

 private:
  Language language_;
};

}  // namespace

ShaderBackends glsl_backends() {
  const auto make = [](Language language) { return std::make_shared<const Backend>(std::move(language)); };
  std::vector<BuiltinUniform> channels;
  for (const int i : {0, 1, 2, 3})
    channels.emplace_back(fmt::format("iChannel{}", i), "sampler2D", i == 0 ? "The frame" : "An image parameter");

  // Later ones are asked first: a shader with a `main` of its own may well have a `mainImage` too.
  ShaderBackends backends{
      make({"ShaderToy",
            {"shadertoy", "json", "glsl", "frag"},
            [](const SourceRef& source) { return is_json(source->text) ? read_toy_export(source) : read_toy(source); },
            is_toy,
            uniforms_of(Scope::everywhere, channels)}),
      make({"gl-transitions",
            {"glsl", "frag"},
            read_transition,
            is_transition,
            uniforms_of(Scope::transition, {{"progress", "float", "From 0 to 1"}})}),
      make({"GLSL", {"glsl", "frag", "vert"}, read_plain, is_plain, uniforms_of(Scope::declared)}),
  };
  backends.push_back(make(
      {"Shader JSON", {"shader"}, [backends](const SourceRef& source) { return read_shader_json(source, backends); }}));
  return backends;
}

}  // namespace lacquer
