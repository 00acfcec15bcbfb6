#pragma once

// Dear ImGui controls for parameters. They work with any renderer back end, and take their look from the style.

#include <lacquer/stack.h>

#include <functional>

namespace lacquer::imgui {

struct InspectorDesc {
  /// If given, each row has a switch between a value of its own and an inherited one. This says which it is now.
  std::function<bool(const Param& param)> is_overridden;
  /// If given, each image has a button that calls it, for a file dialog of yours.
  std::function<void(const Param& param)> browse;
  /// Called just after each control, while that is Dear ImGui's last item. `name` is the parameter's, or that followed
  /// by ".reset" or ".override".
  std::function<void(const std::string& name)> after_control;
};

/// What the user did to one parameter.
struct Change {
  std::size_t index = 0;
  std::optional<Value> value;  ///< As `coerce` gives it. Nothing for going back to the default, or to inheriting.
};

/// A row for each parameter that is not hidden. Where a value is missing or does not suit, the default shows.
std::optional<Change> inspect(std::span<const Param> params, std::span<const Value> values,
                              const InspectorDesc& desc = {});
/// The entry's weight and parameters. Says whether it changed them; fails for an image that cannot be read.
Result<bool> inspect(Entry& entry, const InspectorDesc& desc = {});
/// Every entry in the order that they run, each with a switch and a heading that folds.
Result<bool> inspect(Stack& stack, const InspectorDesc& desc = {});

/// Starts a row of your own: draws the label, and leaves the cursor and the next item's width as a control needs them.
void row(std::string_view label, std::string_view tooltip = {});
/// The control alone, as wide as Dear ImGui's next item. Says whether it changed `value`.
bool control(const Param& param, Value& value);

/// "Blend distance" for `blend_distance` or `blendDistance`.
[[nodiscard]] std::string label_of(std::string_view name);
/// An entry's weight, as a parameter.
[[nodiscard]] const Param& weight_param();

}  // namespace lacquer::imgui
