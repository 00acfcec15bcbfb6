#include "glsl/shader_json.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/failure.h"
#include "base/schema.h"
#include "base/text.h"
#include "effects/load_effect.h"
#include "glsl/json.h"
#include "glsl/lexer.h"

namespace lacquer::glsl {
namespace {

ShaderBackendRef backend_named(const std::string& language, const SourceRef& code, const ShaderBackends& languages) {
  if (language.empty()) return find_backend({code->name, code->text}, languages);
  std::vector<std::string> names;
  for (const ShaderBackendRef& backend : all_backends(languages)) {
    if (equal_ignoring_case(backend->name(), language)) return backend;
    names.push_back(backend->name());
  }
  fail_in(Code::unknown_name, code->name, fmt::format("there is no language '{}'", language), suggest(language, names));
}

/// A number, a bool or a list of numbers, bare or tagged with its type. Empty for anything else.
std::vector<double> numbers_of(const Field& value) {
  if (value.is_number()) return {value.number(-HUGE_VAL, HUGE_VAL)};
  if (value.is_boolean()) return {value.boolean() ? 1.0 : 0.0};
  std::vector<double> numbers;
  for (const Field& part : parts_of(value)) numbers.append_range(numbers_of(part));
  return numbers;
}

/// The annotation, with the file's value in place of its default.
Location with_saved_value(Annotation line, const Field& params, const Source& file) {
  if (!line.is("param") || line.peek().length == 0) return line.where();
  const std::string_view name = line.word("a name").text();
  const std::vector<double> saved = numbers_of(member(member(params, name), "default_value"));
  const std::optional<ParamType> type = param_type_named(line.peek().text());
  if (saved.empty() || !type) return line.where();
  line.word("a type");
  unwrap(coerce({.name = std::string(name), .type = *type, .components = components_of(*type)}, saved), line.where());
  if (!line.number()) line.word("a default value");
  for (int i = 1; i < components_of(*type) && line.number();) ++i;
  return whole(make_source(
      file.name, fmt::format("@param {} {} {} {}", name, to_string(*type), fmt::join(saved, " "), line.rest())));
}

}  // namespace

wgsl::Shader read_shader_json(const SourceRef& source, const ShaderBackends& languages) {
  const Field file = parse_json(source);
  if (!member(file, "shader_source").is_string())
    fail_in(Code::contract, source->name, "the file has no \"shader_source\"");
  const SourceRef code =
      make_source(source->name + " (shader_source)", text_of(member(file, "shader_source")), source->on_disk);
  wgsl::Shader shader = read_shader(code, *backend_named(text_of(member(file, "language")), code, languages), {});
  for (const Annotation& line : Annotation::find_all(std::exchange(shader.comments, {})))
    shader.comments.push_back(with_saved_value(line, member(file, "params"), *source));
  return shader;
}

}  // namespace lacquer::glsl
