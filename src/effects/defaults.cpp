#include <lacquer/shader_file.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/failure.h"
#include "base/schema.h"
#include "base/text.h"
#include "effects/declarations.h"
#include "effects/library_state.h"
#include "effects/load_effect.h"

namespace lacquer {
namespace {

std::string hexadecimal(std::span<const double> color, ColorSpace space) {
  std::string text = "#";
  for (const auto [i, number] : std::views::enumerate(color)) {
    const double code = i < 3 && space == ColorSpace::linear ? linear_to_srgb(number) : number;
    if (i < 3 || number < 1) text += fmt::format("{:02x}", std::lround(code * 255));
  }
  return text;
}

/// In the manner of the default that it replaces, where that can say it.
std::string spelled(const Param& param, const std::vector<double>& numbers, std::string_view before) {
  if (param.type == ParamType::boolean) return numbers[0] != 0 ? "true" : "false";
  if (before.starts_with('#') && std::ranges::all_of(numbers, [](double each) { return each >= 0 && each <= 1; }))
    return hexadecimal(numbers, param.space);
  const auto spell = [&](double number) {
    return param.type == ParamType::integer ? fmt::format("{:.0f}", number) : fmt::format("{:.6g}", number);
  };
  return join(numbers | std::views::transform(spell) | std::ranges::to<std::vector>(), " ");
}

/// Takes all the words of a default.
Location take_default(Annotation& line, ParamType type) {
  Location words = line.peek();
  for (int i = 0; i < components_of(type); ++i) {
    const Location next = line.peek();
    if (!line.number()) break;
    words.length = next.offset + next.length - words.offset;
  }
  return words;
}

}  // namespace

Result<NewDefaults> with_defaults(const ShaderText& text, const Library& library, const std::vector<Setting>& values) {
  return capture([&] {
    const SourceRef source = source_of(text);
    const wgsl::Shader shader = read_shader(source, library.state().desc);
    const ColorSpace space = read_declarations(shader.comments).effect.encoding.space;
    std::vector<Annotation> lines = Annotation::find_all(shader.comments);
    std::erase_if(
        lines, [&](const Annotation& line) { return !line.is("param") || line.where().source->text != source->text; });
    std::ranges::sort(lines, std::greater(), [](const Annotation& line) { return line.where().offset; });

    NewDefaults result{source->text};
    for (Annotation& line : lines) {
      const std::string name(line.word("a name").text());
      const auto given = std::ranges::find(values, name, &Setting::name);
      if (given == values.end() || !param_type_named(line.peek().text())) continue;
      Annotation described = line;
      Param param = read_param(described, name);
      param.space = space;
      line.word("a type");
      const Location before = take_default(line, param.type);
      result.text.replace(before.offset, before.length,
                          spelled(param, unwrap(coerce(param, given->value)).numbers, before.text()));
      result.written.push_back(name);
    }
    return result;
  });
}

}  // namespace lacquer
