#pragma once

#include <lacquer/library.h>

#include "shader/wgsl/reader.h"

namespace lacquer {

/// Reads a shader in whichever language it is in. `dependencies` is as for wgsl::read.
wgsl::Shader read_shader(const SourceRef& source, const LibraryDesc& desc,
                         std::vector<std::string>* dependencies = nullptr);
wgsl::Shader read_shader(const SourceRef& source, const ShaderBackend& backend, const wgsl::ReadOptions& options);

/// Makes an effect of a shader that has been read from `source`. Fails if it does not keep the contract.
EffectRef make_effect(std::string name, const SourceRef& source, const wgsl::Shader& shader);

}  // namespace lacquer
