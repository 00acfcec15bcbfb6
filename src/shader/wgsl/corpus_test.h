#pragma once

// The shaders that the reader, Dawn and wgpu are all tried on.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/failure.h"
#include "base/text.h"
#include "shader/ir/builtin.h"
#include "shader/wgsl/lexer.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/words.h"
#include "shader/wgsl/writer.h"
#include "testing/files.h"

namespace lacquer::wgsl {

inline std::string test_data(std::string_view name) {
  return testing::contents_of(testing::project_path("src/shader/wgsl/testdata") / name);
}

inline ir::Module read_text(std::string text, const ReadOptions& options = {}) {
  return read(make_source("test.wgsl", std::move(text)), options).module;
}

inline Result<std::string> compile(const std::string& text, const ReadOptions& options = {}) {
  return capture([&] { return write(read_text(text, options), {.for_wgpu = false}); });
}

/// A line of cases.txt.
struct Case {
  char mark = '+';
  std::string line;
  std::string text;
  int column = 0;
  std::string message;

  bool is_read() const { return mark == '+' || mark == '~'; }
  bool is_standard() const { return mark == '+' || mark == '!'; }
};

inline std::vector<Case> written_cases() {
  const std::string prelude = test_data("prelude.wgsl");
  const std::string file = test_data("cases.txt");
  std::vector<Case> cases;
  for (const std::string_view line : split(file, '\n')) {
    if (line.size() < 2 || line[1] != ' ' || !std::string_view("+~-!").contains(line[0])) continue;
    const std::size_t end = line.find(" ## ");
    Case each{line[0], std::string(line), std::string(line.substr(0, end).substr(2))};
    if (each.text.starts_with('{')) each.text = fmt::format("@fragment fn main() {}\n{}", each.text, prelude);
    if (!each.is_read()) {
      each.column = static_cast<int>(each.text.find('$')) + 1;
      each.text.erase(each.column - 1, 1);
      each.message = line.substr(end + 4);
    }
    cases.push_back(std::move(each));
  }
  return cases;
}

/// A valid shader with one token dropped, doubled or replaced by another of its own.
inline std::vector<std::string> mutants(int count) {
  std::vector<std::string> originals{compile(test_data("tour.wgsl")).value()};
  for (const Case& each : written_cases())
    if (each.mark == '+') originals.push_back(each.text);
  std::mt19937 random(1);
  std::vector<std::string> all;
  while (std::ssize(all) < count) {
    const std::string& original = originals[random() % 8 == 0 ? 0 : random() % originals.size()];
    const std::vector<Token> tokens = tokenize(original);
    const Token& token = tokens[random() % tokens.size()];
    const Token& other = tokens[random() % tokens.size()];
    if (other.kind != token.kind && random() % 4 != 0) continue;
    const auto how = random() % 6;
    const std::string replacement = fmt::format(" {} {} ", how == 0 ? token.span : "", how == 1 ? "" : other.span);
    all.emplace_back(original).replace(token.span.data() - original.data(), token.span.size(), replacement);
  }
  return all;
}

/// A function that evaluates `pattern`, in which each `{}` is a parameter of the next of `types`.
inline std::string function_of(std::string pattern, std::span<const std::string_view> types) {
  std::vector<std::string> parameters;
  for (const std::string_view type : types) {
    const std::string name = fmt::format("p{}", parameters.size());
    pattern.replace(pattern.find("{}"), 2, name);
    parameters.push_back(fmt::format("{}: {}", name, type));
  }
  const std::string text = fmt::format("fn f({}) {{ {}; }}", join(parameters), pattern);
  const bool uses_subgroups = text.contains("subgroup") || text.contains("quad");
  return fmt::format("enable f16{}; {}", uses_subgroups ? ", subgroups" : "", text);
}

/// Each operator, conversion and function on values, with right and wrong types.
inline std::vector<std::string> value_overloads() {
  const std::vector<std::string_view> types =
      split("bool i32 u32 f32 f16 vec2f vec3f vec4f vec3h vec4i vec4u vec3<bool> mat3x3f mat2x3f", ' ');
  std::vector<std::string> shaders;
  const auto add = [&](const std::string& pattern, std::initializer_list<std::string_view> args) {
    shaders.push_back(function_of("_ = " + pattern, args));
  };
  for (const std::string_view a : types) {
    for (const std::string_view op : split("- ! ~", ' ')) add(fmt::format("{}{{}}", op), {a});
    for (const std::string_view b : types) {
      for (const std::string_view op : split("+ * % & ^ << && == <", ' ')) add(fmt::format("{{}} {} {{}}", op), {a, b});
      const bool is_lenient_fill = b.starts_with("vec") && !a.starts_with("vec") && !a.starts_with("mat");
      if (!is_lenient_fill) add(fmt::format("{}({{}})", b), {a});
      add(fmt::format("bitcast<{}>({{}})", b), {a});
    }
    for (const ir::Builtin& builtin : ir::all_builtins()) {
      if (builtin.name.starts_with("texture") || builtin.family == ir::Builtin::Family::atomic) continue;
      const std::string name(builtin.name);
      add(name + "({})", {a});
      if (std::ranges::count(builtin.overloads, ' ') <= 3) continue;
      add(name + "({}, {})", {a, a});
      add(name + "({}, 1)", {a});
      add(name + "({}, {}, {})", {a, a, a});
      add(name + "({}, {}, {})", {a, a, name == "select" ? "bool" : "f32"});
      add(name + (name == "insertBits" ? "({}, {}, 1, 2)" : "({}, 1, 2) + {}"), {a, a});
    }
  }
  return shaders;
}

/// Each texture function on each type of texture, with and without each optional argument.
inline std::vector<std::string> texture_overloads() {
  const std::vector<std::string_view> forms = split(
      "Dimensions(T) Dimensions(T,1u) NumLayers(T) NumLevels(T) NumSamples(T) Load(T,I) Load(T,I,1) Store(T,I,vec4(1)) "
      "Sample(T,s,F) Sample(T,s,F,O) SampleBias(T,s,F,1) SampleBias(T,s,F,1,O) SampleLevel(T,s,F,1) "
      "SampleLevel(T,s,F,0.5,O) "
      "SampleGrad(T,s,F,G,G) SampleGrad(T,s,F,G,G,O) SampleCompare(T,c,F,1) SampleCompareLevel(T,c,F,1,O) "
      "SampleBaseClampToEdge(T,s,F) Gather(T,s,F) Gather(1,T,s,F) Gather(1u,T,s,F,O) GatherCompare(T,c,F,1,O)",
      ' ');
  std::vector<std::string> shaders;
  for (const auto& [name, predeclared] : predeclared_types()) {
    if (!predeclared.type.is(ir::Type::Kind::texture)) continue;
    const int width = name.contains("1d") ? 1 : name.contains("3d") || name.contains("cube") ? 3 : 2;
    const auto one = [&](ir::Scalar scalar) { return to_string(ir::vector_type(scalar, width)) + "(1)"; };
    const std::string layer = name.contains("array") ? ",1u" : "";
    const std::map<char, std::string> words{{'T', "t"},
                                            {'I', one(ir::Scalar::u32) + layer},
                                            {'F', one(ir::Scalar::f32) + layer},
                                            {'G', one(ir::Scalar::f32)},
                                            {'O', one(ir::Scalar::i32)}};
    const std::string_view variants = !predeclared.is_template ? ""
                                      : name.contains("storage")
                                          ? "<r32uint,read> <rgba8unorm,write> <r32sint,read_write>"
                                          : "<f32> <i32>";
    for (const std::string_view variant : split(variants, ' ')) {
      for (const std::string_view form : forms) {
        std::string call(form.substr(0, form.find('(')));
        for (const char c : form.substr(call.size())) call += words.contains(c) ? words.at(c) : std::string(1, c);
        shaders.push_back(
            fmt::format("@group(0) @binding(0) var t: {}{}; @group(0) @binding(1) var s: sampler; "
                        "@group(0) @binding(2) var c: sampler_comparison; fn f() {{ {}texture{}; }}",
                        name, variant, form.starts_with("Store") ? "" : "_ = ", call));
      }
    }
  }
  return shaders;
}

}  // namespace lacquer::wgsl
