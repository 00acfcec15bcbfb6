#include <cmath>

#include "base/failure.h"
#include "effects/program.h"
#include "film.h"
#include "scenes.h"

namespace lacquer::cli {
namespace {

/// Each is drawn, so a slip in --time should not take days.
constexpr double most_frames_before = 1e6;

bool reads_its_input(const Effect& effect) {
  for (const EffectPass& pass : effect.program->passes)
    for (std::size_t i = 0; i < pass.inputs.size(); ++i)
      if (pass.inputs[i] == PassInput{} && pass.kernel->inputs[i].reads.any()) return true;
  return false;
}

void warn_of_missing_images(const RenderArgs& args, const Entry& entry) {
  if (reads_its_input(*entry.effect()))
    fmt::println(stderr, "{}: warning: it reads a frame, which is black here; `lacquer apply` gives it one", args.file);
  for (std::size_t i = 0; i < entry.held().size(); ++i) {
    if (const Param& param = entry.effect()->params[i]; param.type == ParamType::image && !entry.held()[i].image)
      fmt::println(stderr, "{0}: warning: '{1}' has no image; give it one with --set {1}=FILE", args.file, param.name);
  }
}

/// Makes the frames that are not drawn count, and gives the first one its length.
void skip_frames(Entry& entry, double count, double frame_rate) {
  for (const Param& param : entry.effect()->params) {
    if (param.feed == Feed::delta_time) unwrap(entry.set(param.name, 1 / frame_rate));
    if (param.feed == Feed::frame)
      unwrap(entry.set(param.name, std::min<double>(unwrap(entry.get(param.name)).numbers[0] + count, INT32_MAX)));
  }
}

void render_shader(const RenderArgs& args, Film& film) {
  Stack stack = make_stack(args.context);
  Entry& entry = *unwrap(stack.add(args.file, settings_of(args)));
  const Effect& effect = *entry.effect();
  if (!args.alpha) make_opaque(stack, effect.encoding);
  warn_of_missing_images(args, entry);

  const double rate = args.film.frame_rate;
  const double before = std::max(0.0, std::round(args.time * rate));
  if (effect.has_history && before > most_frames_before)
    fail(Code::limit, {},
         fmt::format("the shader remembers its frames, so --time can be at most {} frames in", most_frames_before));
  const auto first = static_cast<double>(args.film.frames ? args.film.frames->begin : 0);
  skip_frames(entry, effect.has_history ? 0 : before + first, rate);

  const Image source = blank_image(args.size.value_or(Size{1920, 1080}));
  Image unseen;
  const auto warm_up = static_cast<std::size_t>(effect.has_history ? before : 0);
  for (std::size_t i = 0; i < warm_up; ++i) {
    film.progress.show(i, warm_up);
    film.paint(stack, source, unseen, args.time - static_cast<double>(warm_up - i) / rate);
  }
  film.write(
      source.size, {.has_alpha = args.alpha}, effect.has_history,
      [&](const media::FrameInfo& frame, Image& out) { film.paint(stack, source, out, args.time + frame.time); });
}

}  // namespace

std::vector<Setting> settings_of(const RenderArgs& args) {
  std::vector<Setting> settings;
  for (const std::string& text : args.settings) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) fail(Code::bad_value, {}, fmt::format("--set needs KEY=VALUE, not '{}'", text));
    settings.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  }
  return settings;
}

void render(const RenderArgs& args) {
  if (!std::isfinite(args.time)) fail(Code::bad_value, {}, "--time needs a number of seconds");
  if (args.mesh || is_scene_file(args.file) || is_model_file(args.file) || is_material_file(args.file))
    return render_scene(args);
  if (is_ui_file(args.file)) return render_ui(args);
  if (is_stage_file(args.file)) return render_stage(args);
  Film film(args.film);
  render_shader(args, film);
}

}  // namespace lacquer::cli
