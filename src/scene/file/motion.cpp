#include "scene/file/motion.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "base/vectors.h"

namespace lacquer::scene {
namespace {

/// A monotone cubic through one number of each key: Fritsch and Butland, "A Method for Constructing Local Monotone
/// Piecewise Cubic Interpolants" (1984).
template <class Read>
float interpolate(const CameraPath& path, std::size_t span, double along, const Read& read) {
  const std::size_t spans = path.keys.size() - 1;
  const auto value = [&](std::size_t key) -> double { return read(path.keys[key].camera); };
  const auto length = [&](std::size_t of) { return path.keys[of + 1].time - path.keys[of].time; };
  const auto rate = [&](std::size_t of) { return (value(of + 1) - value(of)) / length(of); };
  const auto slope_at = [&](std::size_t key) {
    const std::size_t before = (key + spans - 1) % spans, after = key % spans;
    if ((after == 0 && !path.loop) || rate(before) * rate(after) <= 0) return 0.0;
    const double share = (1 + length(after) / (length(before) + length(after))) / 3;
    return 1 / (share / rate(before) + (1 - share) / rate(after));
  };
  const double rest = 1 - along;
  return static_cast<float>(std::lerp(value(span), value(span + 1), along * along * (3 - 2 * along)) +
                            length(span) * along * rest * (rest * slope_at(span) - along * slope_at(span + 1)));
}

}  // namespace

Camera CameraPath::at(double time) const {
  const double first = keys.front().time, last = keys.back().time;
  if (loop && last > first) time -= std::floor((time - first) / (last - first)) * (last - first);
  if (!(time > first)) return keys.front().camera;
  if (time >= last) return keys.back().camera;

  const std::size_t span = std::ranges::upper_bound(keys, time, {}, &Key::time) - keys.begin() - 1;
  const double along = (time - keys[span].time) / (keys[span + 1].time - keys[span].time);
  Camera camera = keys[span].camera;
  camera.fov = interpolate(*this, span, along, [](const Camera& key) { return key.fov; });
  for (const auto point : {&Camera::position, &Camera::look_at})
    for (int axis = 0; axis < 3; ++axis)
      (camera.*point)[axis] = interpolate(*this, span, along, [&](const Camera& key) { return (key.*point)[axis]; });

  // At the moment when it walks through what it looks at, it looks the way that it did.
  if (const Camera& before = keys[span].camera; camera.position == camera.look_at)
    camera.look_at = to_array(to_glm(camera.position) + to_glm(before.look_at) - to_glm(before.position));
  return camera;
}

Mat4 Mover::at(double time) const {
  glm::dmat4 matrix = to_glm(start);
  const glm::dvec4 place = matrix[3] + glm::dvec4(to_glm(velocity), 0) * time;
  if (const glm::dvec3 axis = to_glm(spin); spin != Vec3{})
    matrix = glm::rotate(glm::dmat4(1), glm::radians(glm::length(axis) * time), axis) * matrix;
  matrix[3] = place;
  return to_array(glm::mat4(matrix));
}

}  // namespace lacquer::scene
