#include "layers/filter/stages.h"

#include <lacquer/morph.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/failure.h"
#include "base/schema.h"
#include "effects/compose.h"
#include "effects/filter_shader.h"
#include "effects/param_values.h"
#include "layers/filter/builtins.h"
#include "shader/ir/interpret.h"

namespace lacquer::filter {
namespace {

using graph::Colored;
using graph::ImageId;

/// In physical pixels. Far beyond any image, and far from overflowing in a shader.
constexpr double longest = 1e9;

/// One effect of an entry, with its settings packed.
struct Step {
  EffectRef effect;
  std::vector<std::byte> settings;
  bool entry_as_capture = false;
};

Step make_step(const EffectRef& effect, std::span<const Param> params, std::span<const Value> values, bool css,
               const Canvas& canvas) {
  Step step{effect, std::vector<std::byte>(effect->program->settings_bytes)};
  for (const auto& [param, value] : std::views::zip(params, values)) {
    std::vector<double> numbers = value.numbers;
    if (param.type == ParamType::length) numbers[0] = std::clamp(numbers[0] * canvas.scale, -longest, longest);
    if (css && param.name.starts_with("offset")) numbers[0] = std::floor(numbers[0]);  // As a browser does.
    if (param.type == ParamType::color && css)
      for (double& channel : std::span(numbers).first(3)) channel = linear_to_srgb(channel);
    if (param.clock) numbers[0] = clock_at(*param.clock, numbers[0], canvas.time, params, values);
    pack(param, numbers, step.settings);
  }
  for (const Param& param : effect->params) {
    if (param.feed == Feed::time) pack(param, std::array{canvas.time}, step.settings);
    if (param.name == filter_inset) pack(param, std::vector<double>(2, canvas.inset), step.settings);
  }
  return step;
}

Step make_step(const EffectRef& effect, std::span<const Setting> settings, bool css, const Canvas& canvas) {
  return make_step(effect, effect->params, values_of(effect->params, settings, effect->name), css, canvas);
}

std::vector<Step> steps_of(const Resolved& entry, const Canvas& canvas) {
  const Filter& filter = *entry.filter;
  if (!filter.desc.passes) return {make_step(filter.effects[0], filter.params, entry.values, entry.css, canvas)};

  std::vector<Step> steps;
  for (const FilterPass& pass : filter.desc.passes({filter.params, entry.values, canvas.scale})) {
    if (pass.shader >= filter.effects.size() || steps.size() == max_passes)
      fail(Code::bad_value, {},
           fmt::format("'{}' can have {} passes, each with one of its {} shaders", filter.name, max_passes,
                       filter.effects.size()));
    steps.push_back(make_step(filter.effects[pass.shader], pass.params, entry.css, canvas));
    steps.back().entry_as_capture = pass.entry_as_capture;
  }
  if (entry.weight < 1) {
    steps.push_back(make_step(fade_effect(), std::array{Setting{"amount", entry.weight}}, false, canvas));
    steps.back().entry_as_capture = true;
  }
  return steps;
}

double outset_of(const Step& step) {
  const EffectProgram& program = *step.effect->program;
  if (!program.filter) return 0;
  if (!program.filter->outset_function) return program.filter->outset;
  // A value that makes the function divide by zero, say, must not stop a frame.
  const Result<ir::ExprRef> outset =
      capture([&] { return ir::interpret(program.filter->outset_function, {}, program.settings, step.settings); });
  return outset ? std::get<double>((*outset)->constant().scalars[0]) : 0;
}

/// In logical pixels.
double outset_of(const Resolved& entry) {
  const Filter& filter = *entry.filter;
  if (filter.desc.outset) return filter.desc.outset({filter.params, entry.values, 1});
  if (filter.desc.params.empty() || !filter.desc.passes)
    return outset_of(make_step(filter.effects.back(), filter.params, entry.values, false, {}));
  double total = 0;
  for (const Step& step : capture([&] { return steps_of(entry, {}); }).value_or(std::vector<Step>()))
    total += std::max(outset_of(step), 0.0);
  return total;
}

}  // namespace

Colored Stages::add(const EffectRef& effect, std::vector<std::byte> settings, float weight, bool css, Colored source,
                    Colored other) {
  const std::uint64_t id = instants_.size() + 1;
  Instant& instant =
      instants_.emplace_back(Instant{.entry = id, .effect = effect, .weight = weight, .settings = std::move(settings)});
  resize(instant, graph_[source.image].desc.size);
  if (!instant.passes.back().runs) return source;

  const Encoding encoding{css ? ColorSpace::srgb : effect->encoding.space, effect->encoding.alpha};
  const auto outside = [&](const PassInput&) { return converted(other, encoding); };
  const ImageId result = add_passes(graph_, instant, converted(source, encoding), format_, weight < 1, outside).back();
  // A browser clips after each colour function.
  const bool clips = css && encoding.alpha == AlphaMode::straight;
  return {clips ? converter_.add(graph::Conversion::clip, result) : result, encoding};
}

ImageId Stages::converted(Colored source, Encoding encoding) {
  const auto [known, is_new] = converted_.try_emplace({source.image, encoding.space, encoding.alpha});
  if (is_new) known->second = converter_.convert(source, encoding);
  return known->second;
}

Colored Stages::add_chain(const Chain& chain, Colored source, const Canvas& canvas) {
  Colored current = source;
  for (const Resolved& entry : chain) {
    if (entry.weight <= 0) continue;
    const Colored given = current;
    const float weight = entry.filter->desc.passes ? 1 : entry.weight;
    for (Step& step : steps_of(entry, canvas))
      current = add(step.effect, std::move(step.settings), weight, entry.css, current,
                    step.entry_as_capture ? given : source);
  }
  return current;
}

Colored Stages::add_morph(const Resolved& morph, Colored from, Colored to, double progress, const Canvas& canvas) {
  Step step = steps_of(morph, canvas).front();
  const Effect& effect = *step.effect;
  pack(effect.params[find_param(effect.params, morph_progress, effect.name)],
       std::array{std::clamp(progress, 0.0, 1.0)}, step.settings);
  return add(step.effect, std::move(step.settings), 1, false, converter_.resize(from, graph_[to.image].desc.size), to);
}

std::uint32_t margin_of(const Chain& chain, double scale) {
  constexpr std::uint32_t multiple = 16;
  double pixels = 0;
  for (const Resolved& entry : chain)
    if (const double outset = outset_of(entry) * scale; outset > 0) pixels += std::ceil(outset);
  return (static_cast<std::uint32_t>(std::min<double>(pixels, max_margin)) + multiple - 1) / multiple * multiple;
}

std::vector<graph::PipelineRef> precompile(const Filter& filter, graph::Scheduler& scheduler,
                                           WGPUTextureFormat format) {
  std::vector<graph::PipelineRef> pipelines;
  for (const EffectRef& effect : filter.effects)
    for (const EffectPass& pass : effect->program->passes)
      pipelines.push_back(scheduler.prefetch(pass.kernel, pass.format(format)));
  if (filter.family == FilterFamily::filter && filter.identity.empty()) {
    const EffectProgram& program = *(filter.desc.passes ? fade_effect() : filter.effects[0])->program;
    pipelines.push_back(scheduler.prefetch(filter.desc.passes ? program.passes[0].kernel : program.faded, format));
  }
  using enum graph::Conversion;
  for (const auto conversion : {to_srgb, to_linear_half, to_premultiplied, to_straight, clip})
    pipelines.push_back(scheduler.prefetch(graph::conversion_kernel(conversion), format));
  return pipelines;
}

}  // namespace lacquer::filter
