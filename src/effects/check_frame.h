#pragma once

#include <lacquer/frame.h>

#include "gpu/context.h"

namespace lacquer {

/// Fails for sizes, usages or a time that cannot be drawn with.
void check_frame(const gpu::Context& context, const Frame& frame);

/// Fails unless there is an encoder, and two different views to record with.
void check_views(WGPUCommandEncoder encoder, const Frame& frame);

}  // namespace lacquer
