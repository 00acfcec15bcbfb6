#include <glm/ext/matrix_transform.hpp>

#include "base/vectors.h"

namespace lacquer {

Mat4 to_matrix(const Transform& transform) {
  const glm::vec3 angles = glm::radians(to_glm(transform.rotation));
  glm::mat4 matrix = glm::translate(glm::mat4(1), to_glm(transform.position));
  if (angles.z != 0) matrix = glm::rotate(matrix, angles.z, {0, 0, 1});
  if (angles.y != 0) matrix = glm::rotate(matrix, angles.y, {0, 1, 0});
  if (angles.x != 0) matrix = glm::rotate(matrix, angles.x, {1, 0, 0});
  return to_array(glm::scale(matrix, to_glm(transform.scale)));
}

}  // namespace lacquer
