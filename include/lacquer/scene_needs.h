#pragma once

#include <lacquer/space.h>

#include <cstdint>

namespace lacquer {

class Stack;

/// Which parts of SceneBuffers are read. A renderer need draw only those.
struct SceneNeeds {
  bool depth = false;
  bool normals = false;
  bool motion = false;
  bool ambient = false;
  bool reflected = false;
  bool reflectance = false;
  bool jitter = false;  ///< Whether each frame should be drawn with another `CameraView::jitter`, as `taa` wants.

  bool operator==(const SceneNeeds&) const = default;
};

/// Of the active entries, in all phases.
[[nodiscard]] SceneNeeds scene_needs(const Stack& stack);

/// A value for `CameraView::jitter`. Over any run of frames these cover a pixel evenly.
[[nodiscard]] Vec2 jitter_for(std::uint64_t frame);

}  // namespace lacquer
