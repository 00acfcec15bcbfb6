#pragma once

#include <lacquer/filter.h>

#include <functional>

#include "base/field.h"

namespace lacquer::filter {

/// Gives what stands in the place of a parameter of the entry at `index`; nothing leaves the parameter out.
using ParamReader = std::function<std::optional<Field>(std::size_t index, const Field& param)>;

/// The JSON forms that `parse_filter_chain` takes.
FilterChain read_json_chain(const Field& json, const ParamReader& read_param = {});

/// A number, text, a flag or a list of numbers. Nothing for anything else.
std::optional<Value> plain_value(const Field& json);

}  // namespace lacquer::filter
