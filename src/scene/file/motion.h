#pragma once

#include <lacquer/scene.h>

namespace lacquer::scene {

/// A smooth path through keys. Between two keys no value leaves their range, so a walk does not swing through a wall.
struct CameraPath {
  struct Key {
    double time = 0;
    Camera camera;
  };

  std::vector<Key> keys;  ///< By rising time.
  bool loop = false;      ///< If not, it eases away from the first key and into the last, and stays there.

  /// There must be a key.
  Camera at(double time) const;
};

/// An object that moves and turns at a steady rate.
struct Mover {
  std::size_t object = 0;
  Mat4 start = identity_matrix;  ///< At time 0.
  Vec3 velocity{};
  Vec3 spin{};  ///< An axis through the object's origin, as long as the degrees in a second.

  Mat4 at(double time) const;
};

}  // namespace lacquer::scene
