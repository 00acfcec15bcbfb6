#pragma once

#include "materials/draft.h"

namespace lacquer {

Draft draft_standard(const StandardMaterial& desc);

}  // namespace lacquer
