// `check`, `compile`, `types` and `new`.

#include <lacquer/shader_file.h>

#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"
#include "commands.h"
#include "effects/cube.h"
#include "effects/program.h"
#include "scenes.h"

namespace lacquer::cli {
namespace fs = std::filesystem;
namespace {

/// What the file turns out to be.
std::string check_file(const std::string& file, const StackArgs& context, const Library& library) {
  if (const auto found = check_stage(file, library)) return *found;
  if (const auto found = check_scene_part(file, context, library)) return *found;
  if (to_lower(file).ends_with(".toml"))
    return "a look with " + count(make_stack({.looks = {file}}, library).order().size(), "effect");
  if (is_ui_file(file)) return "a UI tree with " + count(check_ui(file, library), "node");
  if (is_cube_path(file) && unwrap(library.image(file))) return "a colour table";
  const EffectRef effect = unwrap(compile_shader(file, library_desc(context.import_folders))).effect;
  if (!effect) return "valid WGSL, but not an effect";
  if (effect->program->filter) {
    const FilterRef filter = unwrap(FilterRegistry(library).add(file));
    return fmt::format("a {} with {}", filter->family == FilterFamily::morph ? "morph" : "filter",
                       count(filter->params.size(), "parameter"));
  }
  unwrap(make_stack({}).add(effect));  // Reads the images that it names.
  return "an effect with " + count(effect->params.size(), "parameter");
}

}  // namespace

Outcome check(const std::vector<std::string>& files, const StackArgs& context) {
  Outcome outcome = Outcome::success;
  const auto tell = [&](const std::string& file, const Result<std::string>& found) {
    if (found) return fmt::println("{}: ok, {}", file, *found);
    report(found.error());
    outcome = Outcome::failure;
  };
  Library library = make_library(context);
  for (const std::string& plugin : context.plugins)
    tell(plugin,
         capture([&] { return "a plugin with " + count(unwrap(library.load_plugin(plugin)).size(), "effect"); }));
  for (const std::string& file : files) tell(file, capture([&] { return check_file(file, context, library); }));
  return outcome;
}

void compile(const std::string& file, const std::string& output, const StackArgs& context) {
  const std::string wgsl = is_material_file(file)
                               ? to_wgsl(*unwrap(make_materials(context, make_library(context)).find(file)))
                               : unwrap(compile_shader(file, library_desc(context.import_folders))).wgsl;
  if (output.empty()) return fmt::print("{}", wgsl);
  if (std::error_code ignored; fs::equivalent(file, output, ignored))
    fail_in(Code::io, output, "the output would replace the source, and lose its comments", "choose another name");
  write_file(output, wgsl);
}

void write_types(const std::vector<std::string>& shaders, const std::string& output, const StackArgs& context) {
  const std::string types = make_registry(shaders, make_library(context)).typescript();
  output.empty() ? fmt::print("{}", types) : write_file(output, types);
}

void new_shader(std::string_view kind, const std::string& name) {
  const StarterShader starter = unwrap(starter_shader(kind));
  const std::string file = to_lower(name).ends_with(starter.ending) ? name : name + std::string(starter.ending);
  if (std::error_code ignored; fs::exists(file, ignored)) fail_in(Code::io, file, "the file already exists");
  write_file(file, starter.text);
  if (kind == "node") return fmt::println("wrote {}; materials in its folder can use its node, custom/ripples", file);
  const std::string_view trial = kind == "morph"       ? "morph a.jpg b.jpg -o out.mp4 --with"
                                 : kind == "filter"    ? "filter photo.jpg -o out.png"
                                 : kind == "shadertoy" ? "render -o out.png"
                                                       : "apply photo.jpg -o out.png -e";
  fmt::println("wrote {}; try it with: lacquer {} {}", file, trial, shell_word(file));
}

}  // namespace lacquer::cli
