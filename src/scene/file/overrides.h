#pragma once

#include <lacquer/stack.h>

#include <functional>

#include "base/field.h"

namespace lacquer::scene {

/// Calls `read` with the document as it would be with these values written at their dotted paths. An item of an array
/// goes by its index, its `name` or its `use`. If `read` fails at one of the values, the error quotes that override.
void read_with_overrides(const Field& root, std::span<const Setting> overrides,
                         const std::function<void(const Field&)>& read);

}  // namespace lacquer::scene
