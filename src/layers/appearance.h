#pragma once

#include <lacquer/layer_style.h>

#include "base/failure.h"
#include "layers/filter/chain.h"

namespace lacquer::layers {

/// Linear light, straight alpha.
using Rgba = std::array<double, 4>;

/// The parts of a style that can move, checked, at one moment.
struct Appearance {
  filter::Chain filter;
  filter::Chain backdrop;
  filter::Chain morph;  ///< Empty, or the one morph.
  double opacity = 1;
  std::optional<Transform3d> transform;
  Rgba background{};

  auto& chain(this auto& self, FilterSlot slot) {
    return slot == FilterSlot::filter ? self.filter : slot == FilterSlot::backdrop_filter ? self.backdrop : self.morph;
  }
};

/// A number of Transform3d, as a style names it. `scale` and the origin's axes set two at once.
struct TransformField {
  std::string_view name;
  ParamType type;
  void (*set)(Transform3d&, double);
};
std::span<const TransformField> transform_fields();
/// Fails if there is none of that name.
const TransformField& transform_field(std::string_view name);

/// Describes a value that belongs to the layer itself, so that it is read like any parameter.
Param style_param(std::string_view name, ParamType type);

/// Runs `body`. If that fails, adds a warning of that kind and returns false.
template <class Body>
bool or_warn(std::vector<StyleWarning>& warnings, std::string_view kind, std::string_view value, const Body& body) {
  Result<> result = capture(body);
  if (!result) warnings.push_back({std::string(kind), std::string(value), std::move(result.error())});
  return result.has_value();
}

/// Leaves out what is wrong, with a warning.
Appearance resolve(const LayerStyle& style, const FilterRegistry& registry, std::vector<StyleWarning>& warnings);

/// Colours count by their alpha, so that a fade from transparent does not pass through black.
Rgba interpolate(const Rgba& from, const Rgba& to, double progress);
/// Field by field. A missing transform counts as the identity, with the other's perspective and origin.
std::optional<Transform3d> interpolate(const std::optional<Transform3d>& from, const std::optional<Transform3d>& to,
                                       double progress);
double interpolate(double from, double to, double progress);

}  // namespace lacquer::layers
