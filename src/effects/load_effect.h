#pragma once

#include <lacquer/effect.h>

#include "shader/wgsl/reader.h"

namespace lacquer {

/// Makes an effect of a shader that has been read from `source`. Fails if it does not keep the contract.
EffectRef make_effect(std::string name, const SourceRef& source, const wgsl::Shader& shader);

}  // namespace lacquer
