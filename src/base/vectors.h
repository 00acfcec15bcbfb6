#pragma once

// The public API holds vectors as arrays. Inside, GLM does the maths.

#include <lacquer/space.h>

#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace lacquer {

inline glm::vec2 to_glm(const Vec2& vector) { return std::bit_cast<glm::vec2>(vector); }
inline glm::vec3 to_glm(const Vec3& vector) { return std::bit_cast<glm::vec3>(vector); }
inline glm::vec4 to_glm(const Vec4& vector) { return std::bit_cast<glm::vec4>(vector); }
inline glm::mat4 to_glm(const Mat4& matrix) { return std::bit_cast<glm::mat4>(matrix); }

inline Vec2 to_array(const glm::vec2& vector) { return std::bit_cast<Vec2>(vector); }
inline Vec3 to_array(const glm::vec3& vector) { return std::bit_cast<Vec3>(vector); }
inline Vec4 to_array(const glm::vec4& vector) { return std::bit_cast<Vec4>(vector); }
inline Mat4 to_array(const glm::mat4& matrix) { return std::bit_cast<Mat4>(matrix); }

}  // namespace lacquer
