#pragma once

#include <unordered_set>

#include "shader/ir/type.h"

namespace lacquer::wgsl {

/// Fails if memory of this kind cannot hold the type.
void check_contents(const ir::Type& type, ir::AddressSpace space, ir::Access access, const Location& where);

/// Fails if the type breaks the stricter layout rules of uniform buffers. Structs in `sound` are not looked at again.
void check_uniform_layout(const ir::Type& type, const Location& where, std::unordered_set<const ir::Struct*>& sound);

}  // namespace lacquer::wgsl
