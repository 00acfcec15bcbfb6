#pragma once

#include <lacquer/library.h>

#include "base/file_versions.h"
#include "shader/wgsl/reader.h"

namespace lacquer {

/// Reads a shader in whichever language it is in. `dependencies` is as for wgsl::read.
wgsl::Shader read_shader(const SourceRef& source, const LibraryDesc& desc,
                         std::vector<std::string>* dependencies = nullptr);
wgsl::Shader read_shader(const SourceRef& source, const ShaderBackend& backend, const wgsl::ReadOptions& options);
/// `files` gains its imports, or wherever one that is missing might appear.
wgsl::Shader read_watched(const SourceRef& source, const LibraryDesc& desc, FileVersions& files);

SourceRef source_of(const ShaderText& text);
/// An empty list for the files that one `use` of an unsaved text reads, which the library's Watcher follows.
FileVersions& unsaved_files(const Library& library, std::string_view use, const ShaderText& text);

/// Makes an effect of a shader that has been read from `source`. Fails if it does not keep the contract.
EffectRef make_effect(std::string name, const SourceRef& source, const wgsl::Shader& shader);

}  // namespace lacquer
