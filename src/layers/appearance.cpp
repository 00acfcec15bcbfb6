#include "layers/appearance.h"

#include <algorithm>
#include <cmath>

#include "base/schema.h"
#include "base/text.h"

namespace lacquer::layers {
namespace {

template <double Transform3d::* member>
void set_member(Transform3d& transform, double value) {
  transform.*member = value;
}

template <double Transform3d::* share, double Transform3d::* offset>
void set_origin(Transform3d& transform, double pixels) {
  transform.*share = 0;
  transform.*offset = pixels;
}

using T = Transform3d;

/// In the order in which they apply: `scale` before the axes that override it.
constexpr TransformField fields[] = {
    {"perspective", ParamType::length, set_member<&T::perspective>},
    {"translateX", ParamType::length, set_member<&T::translate_x>},
    {"translateY", ParamType::length, set_member<&T::translate_y>},
    {"translateZ", ParamType::length, set_member<&T::translate_z>},
    {"rotateX", ParamType::angle, set_member<&T::rotate_x>},
    {"rotateY", ParamType::angle, set_member<&T::rotate_y>},
    {"rotateZ", ParamType::angle, set_member<&T::rotate_z>},
    {"scale", ParamType::number, [](T& transform, double value) { transform.scale_x = transform.scale_y = value; }},
    {"scaleX", ParamType::number, set_member<&T::scale_x>},
    {"scaleY", ParamType::number, set_member<&T::scale_y>},
    {"origin.x", ParamType::length, set_origin<&T::origin_x, &T::origin_offset_x>},
    {"origin.y", ParamType::length, set_origin<&T::origin_y, &T::origin_offset_y>},
};

constexpr double T::* members[] = {&T::perspective,    &T::translate_x, &T::translate_y, &T::translate_z,
                                   &T::rotate_x,       &T::rotate_y,    &T::rotate_z,    &T::scale_x,
                                   &T::scale_y,        &T::origin_x,    &T::origin_y,    &T::origin_offset_x,
                                   &T::origin_offset_y};

Transform3d at_rest(const Transform3d& like) {
  return {.perspective = like.perspective,
          .origin_x = like.origin_x,
          .origin_y = like.origin_y,
          .origin_offset_x = like.origin_offset_x,
          .origin_offset_y = like.origin_offset_y};
}

}  // namespace

std::span<const TransformField> transform_fields() { return fields; }

const TransformField& transform_field(std::string_view name) {
  const auto* found = std::ranges::find(fields, name, &TransformField::name);
  if (found != std::end(fields)) return *found;
  std::vector<std::string> names;
  for (const TransformField& field : fields) names.emplace_back(field.name);
  fail(Code::unknown_name, {}, fmt::format("transform3d has no field '{}'", name), suggest(name, names));
}

Param style_param(std::string_view name, ParamType type) {
  return {.name = std::string(name), .type = type, .components = components_of(type)};
}

Appearance resolve(const LayerStyle& style, const FilterRegistry& registry, std::vector<StyleWarning>& warnings) {
  Appearance result{
      .filter = filter::resolve(registry, style.filter, FilterSlot::filter, warnings),
      .backdrop = filter::resolve(registry, style.backdrop_filter, FilterSlot::backdrop_filter, warnings)};
  if (style.morph_filter)
    result.morph = filter::resolve(registry, {&style.morph_filter->use, 1}, FilterSlot::morph_filter, warnings);

  or_warn(warnings, "opacity", "opacity", [&] {
    result.opacity = unwrap(coerce(style_param("opacity", ParamType::number), style.opacity)).numbers[0];
  });
  or_warn(warnings, "transform3d", "transform3d", [&] {
    for (const auto member : members)
      if (style.transform3d && !std::isfinite(*style.transform3d.*member))
        fail(Code::bad_value, {}, "transform3d has a number that is not finite");
    result.transform = style.transform3d;
  });
  or_warn(warnings, "color", style.background.text, [&] {
    if (style.background == Value()) return;
    const Value color = unwrap(coerce(style_param("backgroundColor", ParamType::color), style.background));
    std::ranges::copy(color.numbers, result.background.begin());
  });
  return result;
}

double interpolate(double from, double to, double progress) { return std::lerp(from, to, progress); }

Rgba interpolate(const Rgba& from, const Rgba& to, double progress) {
  Rgba mixed{0, 0, 0, std::lerp(from[3], to[3], progress)};
  if (mixed[3] <= 0) return {};
  for (std::size_t i = 0; i < 3; ++i)
    mixed[i] = std::max(std::lerp(from[i] * from[3], to[i] * to[3], progress) / mixed[3], 0.0);
  return mixed;
}

std::optional<Transform3d> interpolate(const std::optional<Transform3d>& from, const std::optional<Transform3d>& to,
                                       double progress) {
  const Transform3d first = from.value_or(at_rest(to.value_or(Transform3d())));
  const Transform3d last = to.value_or(at_rest(first));
  Transform3d mixed;
  for (const auto member : members) mixed.*member = std::lerp(first.*member, last.*member, progress);
  // No perspective is an infinite distance, so what moves evenly is the reciprocal.
  const auto reciprocal = [](double value) { return value > 0 ? 1 / value : 0; };
  if (first.perspective != last.perspective)
    mixed.perspective = reciprocal(std::lerp(reciprocal(first.perspective), reciprocal(last.perspective), progress));
  return mixed;
}

}  // namespace lacquer::layers
