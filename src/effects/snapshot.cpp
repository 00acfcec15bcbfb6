#include "effects/snapshot.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/schema.h"
#include "effects/scene_inputs.h"
#include "shader/ir/build.h"
#include "shader/ir/interpret.h"

namespace lacquer {
namespace {

/// One save is often followed by another. Fusing again costs a long compile, so it waits for a lull.
constexpr int frames_after_an_edit = 120;

double tick(const Entry& entry, std::size_t index, double time, Instant::ClockState& state, bool carry_on) {
  const Effect& effect = *entry.effect();
  const Clock& clock = *effect.params[index].clock;
  const double rate =
      clock.rate.empty() ? 1 : entry.held()[find_param(effect.params, clock.rate, effect.name)].value.numbers[0];
  state = {rate, carry_on ? state.shift + time * (state.rate - rate) : 0};
  return clock.wrapped(entry.held()[index].value.numbers[0] + state.shift + time * rate);
}

/// Puts back what the last update left in each field, unless the host has changed that. `last` may be of another
/// build of the plugin.
void restore_fields(Instant& now, const Instant& last) {
  const auto bytes = [](auto& settings, const Param& field) {
    return std::span(settings).subspan(field.offset, field.components * sizeof(float));
  };
  for (const Param& field : now.effect->params) {
    const auto old = std::ranges::find(last.effect->params, field.name, &Param::name);
    if (old != last.effect->params.end() && old->storage == field.storage &&
        std::ranges::equal(bytes(now.settings, field), bytes(last.updated->given, *old)))
      std::ranges::copy(bytes(last.settings, *old), bytes(now.settings, field).begin());
  }
}

void run_update(Instant& now, const Instant* last, double time) {
  const EffectProgram& program = *now.effect->program;
  if (program.accumulates) now.updated = {time, now.settings};
  const bool carries_on = now.updated && last && last->updated;
  if (carries_on) restore_fields(now, *last);
  program.update(now.settings, time, carries_on ? std::max(time - last->updated->time, 0.0) : 0);
}

Instant capture_entry(const Entry& entry, const Frame& frame, const Instant* last, bool continuous) {
  const Instant* before = last && last->effect == entry.effect() ? last : nullptr;
  const Effect& effect = *entry.effect();
  Instant now{.entry = entry.id(), .effect = entry.effect(), .weight = std::min(entry.weight, 1.0f)};
  now.crossfade = entry.crossfade();
  if (last) now.edited_frames = before ? std::max(before->edited_frames - 1, 0) : frames_after_an_edit;
  now.settings.resize(effect.program->settings_bytes);
  now.fed = advance(before && before->size == frame.source.size ? before->fed : std::nullopt, frame);
  for (std::size_t i = 0; i < effect.params.size(); ++i) {
    const Param& param = effect.params[i];
    if (param.type == ParamType::image) {
      now.images.resize(i);
      now.images.push_back(entry.held()[i].image);
    } else if (param.clock) {
      now.clocks.push_back(before ? before->clocks[now.clocks.size()] : Instant::ClockState{});
      pack(param, std::array{tick(entry, i, frame.time, now.clocks.back(), before && continuous)}, now.settings);
    } else if (param.feed != Feed::none) {
      pack(param, fed_value(param, entry.held()[i].value.numbers, *now.fed, frame), now.settings);
    } else {
      pack(param, entry.held()[i].value.numbers, now.settings);
    }
  }
  if (effect.program->update) run_update(now, last, frame.time);
  pack_view(now, frame);
  if (before && before->settings == now.settings) {
    now.size = before->size;
    now.passes = before->passes;
  }
  resize(now, frame.source.size);
  return now;
}

}  // namespace

void resize(Instant& instant, Size size) {
  if (std::exchange(instant.size, size) == size) return;
  const EffectProgram& program = *instant.effect->program;
  const std::array input{static_cast<double>(size.width), static_cast<double>(size.height)};
  const auto evaluate = [&](const ir::FunctionRef& function) {
    const ir::ExprRef argument =
        ir::make_expr({.type = function->parameters[0]->type, .payload = ir::Constant{{input[0], input[1]}}});
    return ir::interpret(function, {argument}, program.settings, instant.settings)->constant().scalars;
  };
  const auto side = [](double pixels) {
    return static_cast<std::uint32_t>(std::clamp<double>(std::ceil(pixels), 1, max_image_side));
  };

  instant.passes.clear();
  for (const EffectPass& pass : program.passes) {
    Instant::Pass& now =
        instant.passes.emplace_back(pass.size.fixed, !pass.when || std::get<bool>(evaluate(pass.when)[0]));
    if (!now.runs || now.size.area() > 0) continue;
    const auto sides = pass.size.function ? evaluate(pass.size.function) : std::vector<ir::Number>{input[0], input[1]};
    now.size = {side(std::get<double>(sides[0]) * pass.size.scale), side(std::get<double>(sides[1]) * pass.size.scale)};
  }
}

Snapshot take_snapshot(const Stack& stack, const Frame& frame, const Snapshot& before, bool continuous) {
  Snapshot snapshot;
  std::uint64_t leader = 0;  // The two sides of a cross-fade keep the same time.
  for (const auto& [entry, phase] : stack.order()) {
    if (!entry->active() || phase < frame.first || phase > frame.last) continue;
    if (entry->crossfade() == 0) leader = entry->id();
    const auto last = std::ranges::find(before, leader, &Instant::entry);
    snapshot.push_back(capture_entry(*entry, frame, last != before.end() ? &*last : nullptr, continuous));
  }
  return snapshot;
}

}  // namespace lacquer
