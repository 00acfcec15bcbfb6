#pragma once

#include <lacquer/filter.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace lacquer {

enum class Easing { linear, ease_in, ease_out, ease_in_out };  ///< The last three are cubic.

struct Spring {
  double stiffness = 100;
  double damping = 10;
  double mass = 1;

  bool operator==(const Spring&) const = default;
};

/// How a value gets to its new state.
struct Timing {
  double duration = 0.3;  ///< In seconds.
  double delay = 0;
  Easing easing = Easing::linear;
  std::optional<Spring> spring;  ///< Takes the place of the other three.

  bool operator==(const Timing&) const = default;
};

/// Read from the style that is entered. What has no timing snaps, but for a morph: 0.3 s, easing in and out.
struct Transitions {
  std::optional<Timing> filter;
  std::optional<Timing> backdrop_filter;
  std::optional<Timing> morph_filter;
  std::optional<Timing> opacity;
  std::optional<Timing> transform3d;
  std::optional<Timing> background;

  bool operator==(const Transitions&) const = default;
};

/// Moves a layer's finished image like a card: scale, rotation about x, y and z, translation, then perspective, all
/// about the origin. Lengths are logical pixels and angles degrees; directions are those of CSS.
struct Transform3d {
  double perspective = 0;  ///< The viewer's distance; 0 for none.
  double translate_x = 0;
  double translate_y = 0;
  double translate_z = 0;
  double rotate_x = 0;
  double rotate_y = 0;
  double rotate_z = 0;
  double scale_x = 1;
  double scale_y = 1;
  double origin_x = 0.5;  ///< As a share of the box,
  double origin_y = 0.5;
  double origin_offset_x = 0;  ///< plus pixels.
  double origin_offset_y = 0;

  bool operator==(const Transform3d&) const = default;
};

/// A change of key blends the layer's last picture into its new one.
struct MorphStyle {
  std::string key;
  FilterUse use;

  bool operator==(const MorphStyle&) const = default;
};

enum class CacheMode {
  automatic,  ///< The layer has a picture of its own only if its style needs one.
  always,     ///< It has one, so moving it or changing its neighbours draws nothing inside it again.
  never,      ///< Its content is painted again in every frame.
};

/// Makes part of a style follow one of the tree's shared numbers.
struct Binding {
  /// `opacity`, `backgroundColor`, `transform3d.rotateY`, `filter[0].radius`, `backdropFilter[1].amount` or
  /// `morphFilter.angle`.
  std::string target;
  std::string shared;  ///< The number's name.
  /// Unless these are empty, the number is mapped along straight lines from each rising input to its output, and held
  /// beyond the ends. Outputs can be anything that the target takes, colours and vectors too.
  std::vector<double> input;
  std::vector<Value> output;

  bool operator==(const Binding&) const = default;
};

/// A layer is drawn in this order: backdrop; background, content and children as one picture; morph; filter; then
/// opacity and transform.
struct LayerStyle {
  FilterChain filter;
  FilterChain backdrop_filter;  ///< Of all that lies beneath the box: the scene and other layers.
  std::optional<MorphStyle> morph_filter;
  double opacity = 1;
  bool group_alpha = true;  ///< If false, opacity fades each child by itself, which needs no texture.
  std::optional<Transform3d> transform3d;
  CacheMode cache = CacheMode::automatic;

  /// A CSS colour, or three or four numbers of linear light with straight alpha. By default, none.
  Value background;
  /// Of the background, content, backdrop and clip, in logical pixels, clockwise from the top left.
  std::array<double, 4> corner_radii{};
  bool clip = false;          ///< Cuts children to the rounded box.
  bool takes_pointer = true;  ///< If false, `hit_test` passes through the layer, though not through its children.

  Transitions transition;
  std::vector<Binding> bindings;

  bool operator==(const LayerStyle&) const = default;
};

/// The keys that `parse_layer_style` reads, sorted.
[[nodiscard]] const std::vector<std::string>& layer_style_keys();

/// Reads the JSON form of docs/layers.md. Keys that are not a layer's are left for the caller, such as those of layout.
/// A part that is malformed is left out and adds a warning; only text that is not a JSON object is an error.
[[nodiscard]] Result<LayerStyle> parse_layer_style(std::string_view json, std::vector<StyleWarning>& warnings);

/// Reads one timing of `transition`, such as `{"duration": 200, "easing": "easeOut"}`.
[[nodiscard]] Result<Timing> parse_timing(std::string_view json);

}  // namespace lacquer
