#include "targets.h"

#include <lacquer/explain.h>
#include <lacquer/material.h>

#include <fstream>
#include <stdexcept>

#include "base/field.h"
#include "base/text.h"
#include "effects/cube.h"
#include "effects/look.h"
#include "glsl/compile.h"
#include "layers/filter/chain.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/writer.h"

namespace lacquer::fuzz {
namespace {

/// What Lacquer writes, it reads. Writing spells more out, so only a limit may stand in the way.
void expect_readable(const std::string& text) {
  const auto read = capture([&] { return wgsl::read(make_source("written.wgsl", text)); });
  if (!read && read.error().code != Code::limit) throw std::logic_error(to_string(read.error()));
}

void run_wgsl(const std::string& input) {
  expect_readable(wgsl::write(wgsl::read(make_source("input.wgsl", input)).module));
}

/// Form feeds part the input into a.wgsl, b.wgsl and c.wgsl.
void run_imports(const std::string& input) {
  std::vector<std::string_view> files = split(input, '\f');
  files.resize(3);
  for (char letter = 'a'; const std::string_view text : files) std::ofstream(fmt::format("{}.wgsl", letter++)) << text;
  expect_readable(wgsl::write(wgsl::read(read_source("a.wgsl"), {.defines = {{"ON", "1"}}}).module));
}

void expect_runnable(const Stack& stack) {
  for (const PassInfo& pass : unwrap(explain(stack, {.size = {64, 64}}))) expect_readable(pass.wgsl);
}

void run_annotations(const std::string& input) {
  Library library;
  Stack stack(library);
  unwrap(stack.add(unwrap(library.add("input", input))));
  expect_runnable(stack);
}

void run_preprocessor(const std::string& input) { glsl::preprocess({{make_source("input.frag", input)}}); }

/// The reader is only ever given what glslang writes, so the way to it is through GLSL.
void run_spirv(const std::string& input) {
  const spirv::Shader shader = glsl::compile(glsl::preprocess({{make_source("input.frag", input)}}));
  wgsl::write({.functions = {shader.main}});
}

void run_css(const std::string& input) {
  static const FilterRegistry registry;
  std::vector<StyleWarning> warnings;
  const filter::Chain chain =
      filter::resolve(registry, unwrap(parse_filter_chain(input)), FilterSlot::filter, warnings);
  filter::margin_of(filter::interpolate({}, chain, 0.5), 2);
}

void run_cube(const std::string& input) { read_cube(make_source("input.cube", input)); }

void run_graphs(const std::string& input) {
  static const MaterialLibrary materials;
  const MaterialFile file = unwrap(parse_material_file(input, "input.material"));
  if (const auto saved = parse_material_file(to_json(file), "saved.material"); !saved)
    throw std::logic_error(to_string(saved.error()));
  expect_readable(to_wgsl(*unwrap(materials.compile(file.graph))));
}

void run_looks(const std::string& input) {
  static const Library library;
  Stack stack(library);
  read_look(make_source("input.look.toml", input), stack);
}

}  // namespace

std::span<const Target> targets() {
  static constexpr Target all[] = {
      {"wgsl", run_wgsl},   {"imports", run_imports}, {"annotations", run_annotations},
      {"spirv", run_spirv}, {"css", run_css},         {"preprocessor", run_preprocessor},
      {"cube", run_cube},   {"graphs", run_graphs},   {"looks", run_looks},
  };
  return all;
}

}  // namespace lacquer::fuzz
