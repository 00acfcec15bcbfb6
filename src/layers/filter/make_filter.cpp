#include "layers/filter/make_filter.h"

#include <lacquer/morph.h>

#include <algorithm>
#include <ranges>

#include "base/failure.h"
#include "base/schema.h"
#include "effects/filter_shader.h"
#include "effects/param_values.h"

namespace lacquer {
namespace filter {
namespace {

/// The rest are for the engine to set.
bool is_for_styles(const Param& param, const Effect& effect) {
  return !param.name.starts_with('_') && param.feed == Feed::none &&
         !(is_morph(effect) && (param.name == morph_target || param.name == morph_progress));
}

void check_effect(const Effect& effect) {
  const auto is_image = [&](const Param& param) {
    return param.type == ParamType::image && is_for_styles(param, effect);
  };
  if (effect.has_history || effect.program->update || effect.program->reads_scene ||
      std::ranges::any_of(effect.params, is_image))
    fail(Code::unsupported, {}, fmt::format("'{}' cannot be a UI filter", effect.name),
         "a filter has no image files, no earlier frames, no scene and no plugin to update it");
}

bool is_time_driven(const EffectRef& effect) {
  if (effect->program->filter) return effect->program->filter->time;
  return std::ranges::any_of(effect->params,
                             [](const Param& param) { return param.clock || param.feed == Feed::time; });
}

std::vector<Param> completed(std::vector<Param> params) {
  for (Param& param : params) {
    if (param.type == ParamType::image || &*std::ranges::find(params, param.name, &Param::name) != &param)
      fail(Code::contract, {}, fmt::format("'{}' cannot be an image, or be named twice", param.name));
    param.components = components_of(param.type);
    param.storage = Param::Storage::f32;
    if (param.default_value != Value()) param.default_value = unwrap(coerce(param, param.default_value));
  }
  return params;
}

/// Lays the parameters over the shader's `uniforms.params`.
void place(std::vector<Param>& params, const Effect& effect) {
  const auto raw = std::ranges::find(effect.params, filter_raw_params, &Param::name);
  if (raw == effect.params.end())
    fail(Code::contract, {},
         fmt::format("'{}' has @param lines of its own, or never reads `uniforms.params`", effect.name),
         "leave FilterDesc::params empty");
  const std::vector<int> components(std::from_range, std::views::transform(params, &Param::components));
  for (auto&& [param, at] : std::views::zip(params, packed_places(components, is_morph(effect))))
    param.offset = raw->offset + at * sizeof(float);
}

}  // namespace

Filter make_filter(FilterDesc desc, std::vector<EffectRef> effects) {
  if (effects.empty() || (effects.size() > 1 && !desc.passes))
    fail(Code::bad_value, {}, "a filter needs one shader, or several and FilterDesc::passes");
  for (const EffectRef& effect : effects) check_effect(*effect);
  const Effect& last = *effects.back();
  Filter made{.name = desc.name.empty() ? effects[0]->name : desc.name,
              .description = last.description,
              .family = is_morph(last) ? FilterFamily::morph : FilterFamily::filter,
              .params = completed(desc.params),
              .time = desc.time || std::ranges::any_of(effects, is_time_driven)};
  if (desc.passes && std::ranges::any_of(effects, [](const EffectRef& each) { return is_morph(*each); }))
    fail(Code::contract, {}, "a morph cannot have FilterDesc::passes", "give its shader @pass lines instead");

  if (made.params.empty()) {
    std::ranges::copy_if(last.params, std::back_inserter(made.params),
                         [&](const Param& param) { return is_for_styles(param, last); });
    if (const auto& traits = last.program->filter; traits && !traits->identity.empty())
      made.identity = values_of(made.params, traits->identity, made.name);
  } else if (!desc.passes) {
    place(made.params, last);
  }
  made.desc = std::move(desc);
  made.effects = std::move(effects);
  return made;
}

}  // namespace filter

Value FilterValues::operator[](std::string_view name) const {
  const auto found = std::ranges::find(params_, name, &Param::name);
  return found == params_.end() ? Value() : values_[found - params_.begin()];
}

double FilterValues::number(std::string_view name) const {
  const Value value = (*this)[name];
  return value.numbers.empty() ? 0 : value.numbers[0];
}

}  // namespace lacquer
