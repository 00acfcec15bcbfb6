#pragma once

// A scene as plain data, at one moment. Change it freely between frames: a SceneRenderer works out what is new.

#include <lacquer/frame.h>
#include <lacquer/mesh.h>
#include <lacquer/volume.h>

namespace lacquer {

enum class GiMode {
  automatic,    ///< `ray_traced` on a GPU that can, and `forward` otherwise.
  forward,      ///< Shadow maps, and the environment's light.
  ray_traced,   ///< Traced shadows and bounces, in real time.
  path_traced,  ///< The reference. It converges while nothing changes.
};
/// As a scene file spells it.
[[nodiscard]] std::string_view to_string(GiMode mode);

struct Camera {
  Vec3 position{0, 0, 3};
  Vec3 look_at{};
  Vec3 up{0, 1, 0};
  float fov = 45;               ///< From top to bottom, in degrees.
  float near_distance = 0.05F;  ///< There is no far plane.
  std::optional<float> height;  ///< In world units. Makes it orthographic.

  bool operator==(const Camera&) const = default;
};
/// Depth is 1 at the near plane and falls to 0. Fails for a camera that looks nowhere.
[[nodiscard]] Result<CameraView> view_of(const Camera& camera, Size size);

struct Light {
  enum class Kind { directional, point, spot };

  Kind kind = Kind::directional;
  Vec3 position{};
  Vec3 direction{0, -1, 0};  ///< In which the light goes. Of any length.
  Vec3 color{1, 1, 1};       ///< Linear.
  /// Irradiance, square on to it; for a point or a spot, from one unit away. Pi makes matt white show as 1.
  float intensity = 3;
  float range = 0;         ///< Where a point or a spot has faded to nothing; 0 for where it is too dim to matter.
  float inner_angle = 30;  ///< Of a spot, in degrees from its axis. It fades from one to the other.
  float outer_angle = 45;
  float radius = 0;  ///< Of the source, which softens shadows: in world units, or in degrees if it is directional.
  bool shadows = true;

  bool operator==(const Light&) const = default;
};

/// The light from far away.
struct Environment {
  enum class Kind {
    sky,    ///< A clear atmosphere, lit by the first directional light.
    color,  ///< The same from all sides.
    image,  ///< A latitude-longitude picture, whose middle is towards -z.
  };

  Kind kind = Kind::sky;
  Vec3 color{1, 1, 1};  ///< Multiplies any kind.
  ImageRef image;
  float intensity = 1;
  float rotation = 0;   ///< Of an image, in degrees about y.
  bool visible = true;  ///< If not, it still lights the scene, and the background is transparent.

  bool operator==(const Environment&) const = default;
};

struct Object {
  std::uint64_t id = 0;  ///< Tells it from frame to frame, for motion. Unique, or 0 for one that never moves.
  std::string name;
  ModelRef model;
  MaterialRef material;  ///< If not null, in place of the model's own.
  Mat4 transform = identity_matrix;
  bool casts_shadow = true;
};

struct Scene {
  explicit Scene(const Library& library = Library()) : look(library), volumes(library) {}

  GiMode gi = GiMode::automatic;
  Camera camera;
  Environment environment;
  std::vector<Light> lights;
  std::vector<Object> objects;
  Stack look;  ///< The project's effects.
  Volumes volumes;
  /// Whether `tonemap` runs, with its defaults, when the look has none and the target cannot hold HDR.
  bool tonemap = true;
};

struct Bounds {
  Vec3 min{}, max{};
};
/// A box round the boxes of all its meshes, in world space. Nothing if it has none.
[[nodiscard]] std::optional<Bounds> bounds_of(const Scene& scene);

struct Pick {
  std::size_t object = 0;  ///< Of `Scene::objects`,
  std::size_t part = 0;    ///< and of its model's parts.
  Vec3 position{};
};
/// The nearest surface that is drawn at `pixel`, which is from the top left corner of a picture of `size`. It needs no
/// device, and so knows nothing of a material's alpha or vertex offset.
[[nodiscard]] std::optional<Pick> pick(const Scene& scene, const Camera& camera, Size size, Vec2 pixel);

}  // namespace lacquer
