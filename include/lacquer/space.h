#pragma once

// The world is right-handed, with +y up. A camera looks along its own -z.

#include <array>

namespace lacquer {

using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;
/// Column by column, as WGSL and GLM hold it.
using Mat4 = std::array<float, 16>;

inline constexpr Mat4 identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// Scales, then turns, then moves.
struct Transform {
  Vec3 position{};
  Vec3 rotation{};  ///< In degrees, about the world's x, then its y, then its z.
  Vec3 scale{1, 1, 1};

  bool operator==(const Transform&) const = default;
};

[[nodiscard]] Mat4 to_matrix(const Transform& transform);

}  // namespace lacquer
