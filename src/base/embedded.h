#pragma once

#include <span>
#include <string_view>

namespace lacquer {

struct EmbeddedFile {
  std::string_view name;  ///< Its path under shaders/, such as "effects/vignette.wgsl".
  std::string_view text;
};

/// Every file under shaders/, and "plugin.h", sorted by name. The definition is generated at build time.
std::span<const EmbeddedFile> embedded_files();

}  // namespace lacquer
