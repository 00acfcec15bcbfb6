// `render` and `check` for 2D stages, and for their atlases and lists of shaders.

#include <lacquer/stage.h>

#include <algorithm>
#include <set>

#include "base/field.h"
#include "base/text.h"
#include "film.h"
#include "sprites/regions.h"

namespace lacquer::cli {
namespace {

bool is_toml_with(const std::string& file, std::string_view key) {
  return to_lower(file).ends_with(".toml") &&
         capture([&] { return parse_toml(read_source(file)).has(key); }).value_or(false);
}

std::size_t count_members(const std::vector<Troupe>& troupes) {
  std::size_t count = 0;
  for (const Troupe& troupe : troupes) count += troupe.members.size();
  return count;
}

}  // namespace

bool is_stage_file(const std::string& file) { return to_lower(file).ends_with(".stage.toml"); }

std::optional<std::string> check_stage(const std::string& file, const Library& library) {
  if (is_stage_file(file)) {
    const StageFile loaded = unwrap(StageFile::load(file, library));
    const Stage& stage = loaded.stage();
    return fmt::format("a stage (sprites: {}, quads: {}, lanterns: {})",
                       count_members(stage.scene) + count_members(stage.ui), count_members(stage.effects),
                       stage.lanterns.size());
  }
  if (is_toml_with(file, "regions")) {
    sprites::Assets read;
    return "an atlas with " + count(sprites::Regions({parse_toml(read_source(file))}, library, read).size(), "region");
  }
  if (!to_lower(file).ends_with("shaders.toml") && !is_toml_with(file, "shader")) return std::nullopt;
  std::vector<std::string> shaders;
  for (const QuadShaderRef& shader : unwrap(load_quad_shaders(file, library)))
    shaders.push_back(fmt::format("{}: {}", shader->id, shader->blend == QuadBlend::alpha ? "alpha" : "additive"));
  return fmt::format("a list of shaders ({})", shaders.empty() ? "empty" : join(shaders));
}

void render_stage(const RenderArgs& args) {
  StageFile file = unwrap(StageFile::load(args.file, make_stack(args.context).library()));
  for (const auto& [key, value] : settings_of(args)) unwrap(file.set(key, value));
  const Stage& stage = file.stage();
  FilmArgs film_args = args.film;
  if (!args.duration_given) film_args.duration = stage.duration;
  Film film(film_args);

  const Size size = checked_size(args.size.value_or(stage.size));
  const bool has_history = std::ranges::any_of(
      stage.grade.effects.order(), [](const Stack::Placed& each) { return each.entry->effect()->has_history; });
  StageRenderer renderer(unwrap(Device::create()), {.offline = true});
  std::set<std::string> told;
  film.write(size, {.has_alpha = false}, has_history, [&](const media::FrameInfo& frame, Image& out) {
    if (film.progress.interrupted()) fail(Code::io, {}, "interrupted");
    out.size = size;
    for (const std::string& reason : unwrap(renderer.render(stage, out, args.time + frame.time)).fallbacks)
      if (told.insert(reason).second) fmt::println(stderr, "{}: warning: {}", args.file, reason);
  });
}

}  // namespace lacquer::cli
