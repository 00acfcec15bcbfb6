#pragma once

#include "materials/draft.h"

namespace lacquer {

/// The material with the code of a file that `to_wgsl` wrote, and that may have been tuned since. Nothing if the file
/// was written for other code than the material's, or is just that code.
std::optional<Draft> draft_precompiled(const Material& material, const SourceRef& source);

}  // namespace lacquer
