#pragma once

#include <lacquer/stack.h>

#include "base/source.h"

namespace lacquer {

/// Runs `step`. Several entries may share a fault, which is told once.
void attempt(Reload& reload, const std::function<void()>& step);

/// Fails for a look with nothing in it, which is more likely half saved than meant.
void check_not_emptied(const Source& look);

}  // namespace lacquer
