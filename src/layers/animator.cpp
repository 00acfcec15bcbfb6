#include "layers/animator.h"

#include <lacquer/layer_tree.h>

#include <algorithm>

namespace lacquer::layers {
namespace {

constexpr Timing default_morph_timing{.easing = Easing::ease_in_out};

Transitions valid_timings(Transitions timings, std::vector<StyleWarning>& warnings) {
  for (std::optional<Timing>* timing : {&timings.filter, &timings.backdrop_filter, &timings.morph_filter,
                                        &timings.opacity, &timings.transform3d, &timings.background})
    if (*timing && !or_warn(warnings, "transition", "transition", [&] { check_timing(**timing); })) timing->reset();
  return timings;
}

std::array<double, 4> valid_radii(std::array<double, 4> radii, std::vector<StyleWarning>& warnings) {
  const bool valid = or_warn(warnings, "borderRadius", "borderRadius", [&] {
    for (double& radius : radii) {
      if (!(radius >= 0)) fail(Code::bad_value, {}, fmt::format("a corner's radius must be 0 or more, not {}", radius));
      radius = std::min(radius, LayerTree::max_coordinate);
    }
  });
  return valid ? radii : std::array<double, 4>{};
}

}  // namespace

Changes Animator::set_style(const LayerStyle& style, const FilterRegistry& registry, bool snap,
                            std::vector<StyleWarning>& warnings) {
  Appearance next = resolve(style, registry, warnings);
  bindings_.clear();
  for (const Binding& binding : style.bindings)
    or_warn(warnings, Bound::warning_kind(binding.target), binding.target,
            [&] { bindings_.emplace_back(binding, next); });

  const Transitions timings = valid_timings(style.transition, warnings);
  if (snap)
    motion_.reset();
  else
    start_motion(style, next, timings);

  const std::array<double, 4> radii = valid_radii(style.corner_radii, warnings);
  Changes changes = 0;
  if (radii != radii_ || style.clip != style_.clip) changes |= Change::paint;
  if (style.group_alpha != style_.group_alpha || style.cache != style_.cache) changes |= Change::place;
  radii_ = radii;
  style_ = style;
  target_ = std::move(next);
  return changes;
}

void Animator::start_motion(const LayerStyle& style, const Appearance& next, const Transitions& timings) {
  if (!motion_) motion_ = std::make_unique<Motion>();
  const auto start = [&](auto& tween, auto Appearance::* member, const std::optional<Timing>& timing,
                         Bound::Part part) {
    if (!is_bound(part) && next.*member == target_.*member) return;
    tween.reset();
    if (timing && !is_bound(part)) tween = {.from = shown_.*member, .timing = *timing};
  };
  start(motion_->filter, &Appearance::filter, timings.filter, Bound::Part::filter);
  start(motion_->backdrop, &Appearance::backdrop, timings.backdrop_filter, Bound::Part::backdrop);
  start(motion_->opacity, &Appearance::opacity, timings.opacity, Bound::Part::opacity);
  start(motion_->transform, &Appearance::transform, timings.transform3d, Bound::Part::transform);
  start(motion_->background, &Appearance::background, timings.background, Bound::Part::background);

  if (next.morph.empty()) {
    motion_->morph.reset();
  } else if (style.morph_filter && style_.morph_filter && style.morph_filter->key != style_.morph_filter->key) {
    motion_->morph = {.from = 0, .timing = timings.morph_filter.value_or(default_morph_timing)};
    ++morphs_;
  }
}

bool Animator::is_bound(Bound::Part part) const { return std::ranges::contains(bindings_, part, &Bound::part); }

void Animator::advance(double time) {
  if (!motion_) return;
  auto& [filter, backdrop, morph, opacity, transform, background] = *motion_;
  const auto advance_all = [&](auto&... tweens) { (layers::advance(tweens, time), ...); };
  advance_all(filter, backdrop, morph, opacity, transform, background);
}

std::optional<double> Animator::morph_progress() const {
  if (!motion_ || !motion_->morph) return {};
  return std::clamp(motion_->morph->progress, 0.0, 1.0);
}

Changes Animator::update(const SharedLookup& shared) {
  Appearance next = target_;
  if (motion_) {
    bool any = motion_->morph.has_value();
    const auto mix = [&](const auto& tween, auto& value) {
      if (tween) value = interpolate(tween->from, value, tween->progress);
      any |= tween.has_value();
    };
    mix(motion_->filter, next.filter);
    mix(motion_->backdrop, next.backdrop);
    mix(motion_->opacity, next.opacity);
    mix(motion_->transform, next.transform);
    mix(motion_->background, next.background);
    if (!any) motion_.reset();
  }
  for (const Bound& bound : bindings_)
    if (const std::optional<double> number = shared(bound.shared())) bound.apply(*number, next);
  next.opacity = std::clamp(next.opacity, 0.0, 1.0);
  next.background[3] = std::clamp(next.background[3], 0.0, 1.0);

  Changes changes = 0;
  if (next.filter != shown_.filter) changes |= Change::filter;
  if (next.backdrop != shown_.backdrop) changes |= Change::backdrop;
  if (next.opacity != shown_.opacity || next.transform != shown_.transform) changes |= Change::place;
  if (next.background != shown_.background) changes |= Change::paint;
  if (next.morph != shown_.morph || morph_progress() != morph_shown_) changes |= Change::morph;
  morph_shown_ = morph_progress();
  shown_ = std::move(next);
  return changes;
}

}  // namespace lacquer::layers
