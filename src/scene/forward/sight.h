#pragma once

#include <lacquer/scene.h>

#include "scene/forward/bounds.h"

namespace lacquer::scene {

/// A camera, in the forms that culling and planning ask for.
struct Sight {
  Sight(const Camera& seen_by, const CameraView& matrices, Size picture)
      : camera(seen_by),
        size(picture),
        view_from_world(to_glm(matrices.view_from_world)),
        frustum(to_glm(matrices.clip_from_view) * view_from_world),
        depth_plane(-glm::transpose(view_from_world)[2]),
        half_view(1 / matrices.clip_from_view[0], 1 / matrices.clip_from_view[5]) {}

  bool orthographic() const { return camera.height.has_value(); }
  /// The point so far along its axis.
  glm::vec3 ahead(float depth) const { return to_glm(camera.position) + glm::vec3(depth_plane) * depth; }

  Camera camera;
  Size size;
  glm::mat4 view_from_world;
  Frustum frustum;
  glm::vec4 depth_plane;  ///< Its equation gives a point's depth.
  glm::vec2 half_view;    ///< Half the width and height of what it sees, at a depth of 1.
};

}  // namespace lacquer::scene
