#include "glsl/compile.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/failure.h"
#include "base/text.h"
#include "glsl/limits.h"

namespace lacquer::glsl {
namespace {

/// Version 330 with these takes all that WebGL does, and glslang starts in a third of the time that it needs for 450.
constexpr const char* extensions =
    "#extension GL_ARB_shading_language_420pack : enable\n"
    "#extension GL_ARB_shading_language_packing : enable\n"
    "#extension GL_ARB_separate_shader_objects : enable\n"
    "#extension GL_ARB_gpu_shader5 : enable\n"
    "#extension GL_EXT_samplerless_texture_functions : enable\n";

/// glslang is given each token on a line of its own, so a line number names a token.
Location place_of(const Unit& unit, std::size_t line) {
  return line == 0 || unit.tokens.empty() ? unit.start : unit.tokens[std::min(line, unit.tokens.size()) - 1].where;
}

std::string similar_name(const Unit& unit, std::string_view unknown) {
  std::set<std::string> words;
  for (const Token& token : unit.tokens)
    if (token.is_word() && token != unknown) words.insert(token.text);
  const std::string hint = suggest(unknown, std::vector(words.begin(), words.end()));
  return hint.starts_with("did you mean") ? hint : "";
}

/// Its first error has the form `ERROR: 0:LINE: 'TOKEN' : MESSAGE`, or else is about the whole shader.
[[noreturn]] void refuse(const Unit& unit, std::string_view log) {
  const auto take = [&](std::string_view separator) {
    const std::size_t at = std::min(log.find(separator), log.size());
    return std::exchange(log, log.substr(std::min(at + separator.size(), log.size()))).substr(0, at);
  };
  take("ERROR: ");
  log = take("\n");
  if (!log.starts_with("0:")) {
    take("stage: ");
    fail(Code::type, unit.start, std::string(trim(log)));
  }
  take(":");
  const std::string_view digits = take(": '");
  std::size_t line = 0;
  std::from_chars(digits.begin(), digits.end(), line);
  const std::string_view subject = take("' : ");
  const std::string_view message = trim(log);

  // It may have read on past the token that it names.
  for (std::size_t back = std::min(line, unit.tokens.size()); back > 0 && unit.tokens[back - 1] != "{"; --back) {
    if (unit.tokens[back - 1] == ";" && back + 1 < line) break;
    if (unit.tokens[back - 1] != subject) continue;
    line = back;
    break;
  }
  const Location where = place_of(unit, line);
  if (message.starts_with("syntax error"))
    fail(Code::syntax, where,
         line > unit.tokens.size() ? "the shader ends too soon" : fmt::format("unexpected '{}'", where.text()),
         message.contains("SEMICOLON") && message.contains("expecting") ? "is a ';' missing before it?" : "");
  if (message.starts_with("undeclared identifier"))
    fail(Code::unknown_name, where, fmt::format("'{}' is not declared", subject),
         subject == "gl_Position" ? "an effect is a fragment shader; list a vertex shader in a shaders.toml"
                                  : similar_name(unit, subject));
  fail(Code::type, where, subject.empty() ? std::string(message) : fmt::format("'{}': {}", subject, message));
}

/// The linker finds these too, but does not say where.
void check_calls(const Unit& unit, std::string_view log) {
  const bool recurses = log.contains("Recursion detected");
  if (!recurses && !log.contains("No function definition")) return;
  const std::string_view detail = log.substr(log.find('\n', log.find("ERROR")));
  const std::string_view name = trim(detail.substr(0, detail.find('(')));
  const Token* function = find_function(unit.tokens, name);
  fail(Code::type, function ? function->where : unit.start,
       fmt::format("'{}' {}", name,
                   recurses ? "calls itself, which GLSL does not allow" : "is called, but has no body"));
}

}  // namespace

spirv::Shader compile(const Unit& unit) {
  check_limits(unit.tokens);
  [[maybe_unused]] static const bool started = glslang::InitializeProcess();
  std::string text;
  for (const Token& token : unit.tokens) (text += token.text) += '\n';
  const char* const strings = text.c_str();

  glslang::TShader shader(EShLangFragment);
  shader.setStrings(&strings, 1);
  shader.setPreamble(extensions);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  shader.setDebugInfo(true);  // Only this tells where a variable with no initialiser is declared.
  const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgSuppressWarnings);
  const int version = unit.version > (unit.is_es ? 300 : 330) ? 450 : 330;
  if (!shader.parse(GetDefaultResources(), version, ECoreProfile, true, false, messages))
    refuse(unit, shader.getInfoLog());

  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(messages)) {
    check_calls(unit, program.getInfoLog());
    refuse(unit, program.getInfoLog());
  }
  std::vector<std::uint32_t> words;
  glslang::SpvOptions options{.generateDebugInfo = true, .emitNonSemanticShaderDebugInfo = true};
  spv::SpvBuildLogger logger;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), words, &logger, &options);
  if (const std::string trouble = logger.getAllMessages(); !trouble.empty())
    fail(Code::unsupported, unit.start, std::string(trim(trouble)));
  return spirv::read(words, [&](std::uint32_t line) { return place_of(unit, line); });
}

}  // namespace lacquer::glsl
