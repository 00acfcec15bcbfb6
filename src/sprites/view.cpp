#include "sprites/view.h"

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/vectors.h"

namespace lacquer::sprites {

View::View(const Camera2D& camera, Size picture)
    : size(picture.width, picture.height),
      zoom(camera.zoom),
      snaps(camera.snap && zoom == std::round(zoom)),
      origin(0.5 * size - zoom * glm::dvec2(to_glm(camera.position))) {
  if (zoom <= 0 || !std::isfinite(origin.x + origin.y))
    fail(Code::bad_value, {}, "the camera needs a finite position, and a zoom above 0");
  if (snaps) origin = glm::floor(origin + 0.5);
}

Mat4 View::projection() const {
  const glm::dvec2 to_clip = glm::dvec2(2, -2) / size;
  glm::mat4 matrix(1);
  matrix[0].x = static_cast<float>(zoom * to_clip.x);
  matrix[1].y = static_cast<float>(zoom * to_clip.y);
  matrix[3] = {origin * to_clip + glm::dvec2(-1, 1), 0, 1};
  return to_array(matrix);
}

Size scaled_size(Size picture, double scale, std::uint32_t limit) {
  scale = std::min(scale, static_cast<double>(limit) / std::max(picture.width, picture.height));
  const auto side = [&](std::uint32_t pixels) {
    return static_cast<std::uint32_t>(std::clamp<double>(std::round(pixels * scale), 1, limit));
  };
  return {side(picture.width), side(picture.height)};
}

}  // namespace lacquer::sprites
