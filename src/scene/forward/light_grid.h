#pragma once

#include "scene/forward/sight.h"
#include "scene/lights.h"

namespace lacquer::scene {

/// Whether any of its light can fall on what is seen.
bool can_be_seen(const GpuLight& light, const Sight& sight);

/// The words of `LightGrid` in shaders/lib/pbr/shading.wgsl. The view is cut into columns, into rows, and into slices
/// of depth, and each of those has a bit for each light that reaches it. A pixel is lit by the lights in all its three.
/// That gives the lists of a 64x64x64 grid for the memory and the work of 192 (after Drobot's z-bins, 2017).
std::vector<std::uint32_t> light_grid(std::span<const GpuLight> lights, const Sight& sight);

}  // namespace lacquer::scene
