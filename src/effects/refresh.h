#pragma once

#include <lacquer/stack.h>

namespace lacquer {

/// Runs `step`. Several entries may share a fault, which is told once.
void attempt(Reload& reload, const std::function<void()>& step);

}  // namespace lacquer
