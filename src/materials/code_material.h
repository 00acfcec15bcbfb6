#pragma once

#include "materials/draft.h"
#include "materials/project.h"

namespace lacquer {

/// A fragment shader in any of the library's languages, as an unlit material. `files` gains its imports and images.
Draft draft_code(const SourceRef& source, const Shelf& shelf, FileVersions& files);

}  // namespace lacquer
