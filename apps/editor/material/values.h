#pragma once

// The values of pins, as the inspector's controls have them.

#include <lacquer/node_type.h>
#include <lacquer/param.h>

namespace lacquer::editor::nodes {

/// How many numbers it has. Text has none.
int lanes_of(PinType type);
/// As a wire would take it there.
PinValue cast(const PinValue& value, PinType type);

/// What an input has with no wire, in the type that it is edited as. One that takes any width keeps what is stored.
PinValue value_at(const MaterialGraph::Node& node, const NodeType& type, const Pin& pin);

/// The kind of control for a value.
enum class Field { none, numbers, color, option, flag, texture, function, code, name };
Field field_of(const Pin& pin, PinType type);

/// Of a pin that is edited as `type`.
Param param_of(const Pin& pin, PinType type);
/// The type that a material's parameter is stored as.
PinType pin_type_of(const Param& param);
Value to_value(const PinValue& value);
PinValue to_pin_value(const Value& value, PinType type);

}  // namespace lacquer::editor::nodes
