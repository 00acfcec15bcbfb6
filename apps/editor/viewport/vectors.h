#pragma once

// The public API holds vectors as arrays. GLM does the maths.

#include <lacquer/space.h>

#include <bit>
#include <glm/glm.hpp>

namespace lacquer::editor {

inline glm::vec3 vector(const Vec3& numbers) { return std::bit_cast<glm::vec3>(numbers); }
inline glm::mat4 matrix(const Mat4& numbers) { return std::bit_cast<glm::mat4>(numbers); }
inline Vec3 numbers(const glm::vec3& vector) { return std::bit_cast<Vec3>(vector); }

}  // namespace lacquer::editor
