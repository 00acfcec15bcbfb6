#pragma once

#include <lacquer/param.h>

#include <span>

#include "base/annotation.h"

namespace lacquer {

/// The type that a word of `@param` names, in any letter case.
std::optional<ParamType> param_type_named(std::string_view word);
/// How many numbers a value of the type has. A colour may have one fewer.
int components_of(ParamType type);
int components_of(Feed feed);

/// Reads `TYPE DEFAULT [MIN MAX] [key=value ...] description`, the part of `@param` after the name.
/// The default is left as written, to be coerced once the parameter's storage is known.
Param read_param(Annotation& line, std::string name);

/// Which parameter has the name, in any letter case if none has it exactly. Fails, naming `owner`, if none does.
std::size_t find_param(std::span<const Param> params, std::string_view name, std::string_view owner,
                       const Location& where = {});

/// A number from 0 to 1.
Result<float> to_weight(const Value& value);

/// Writes coerced numbers where the shader reads them.
void pack(const Param& param, std::span<const double> numbers, std::span<std::byte> settings);

}  // namespace lacquer
