#pragma once

#include <lacquer/scene_renderer.h>

#include "effects/feed.h"
#include "scene/lights.h"
#include "scene/parts.h"

namespace lacquer::scene {

/// What a view showed in its last frame, from which follow motion, and how long nothing has changed.
class History {
 public:
  /// Moves on to a new frame. Fails for a camera, a light or an object that makes no sense.
  void advance(const Scene& scene, const SceneFrame& frame);
  /// For a cut.
  void forget();

  /// Whether the view has ever had a frame.
  bool has_begun() const { return size_ != Size{}; }

  PartList parts;
  std::vector<GpuLight> lights;
  Camera camera;
  SceneBuffers buffers;  ///< Its camera, with no jitter, and its sun.
  FeedState clock, previous_clock;
  /// For how many frames, this one included, all of the above has been as it is. Time counts if a material uses it.
  std::size_t still_frames = 0;

 private:
  Environment environment_;
  Size size_;
  bool continues_ = false;
};

/// Keeps a scene's look with `tonemap` added, so that the entry stays the same one from frame to frame.
class ToneMappedLook {
 public:
  /// The scene's own, if it has the effect, or does not want it for such a target.
  const Stack& of(const Scene& scene, const FrameTexture& target);

 private:
  std::optional<Stack> source_, mapped_;
};

bool has_tonemap(const Stack& stack);

}  // namespace lacquer::scene
