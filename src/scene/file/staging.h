#pragma once

// The light and the camera of a scene that says nothing of them.

#include <lacquer/scene.h>

namespace lacquer::scene {

/// From behind a camera that looks along -z, and to its left.
inline constexpr Light default_sun{.direction = {0.5F, -0.75F, -0.45F}, .color = {1, 0.96F, 0.9F}, .radius = 0.27F};

/// Moves `camera` to where the box just fits a picture of `size`, looking at its middle along `-from`.
void frame_box(Camera& camera, const Bounds& box, Size size, Vec3 from = {0.55F, 0.4F, 1});

}  // namespace lacquer::scene
