#pragma once

#include "gpu/context.h"

namespace lacquer::testing {

/// One device for the whole test program. If there is none the test fails: GPU tests are never skipped.
const Device& shared_device();
inline const gpu::Context& shared_gpu() { return shared_device().context(); }

}  // namespace lacquer::testing
