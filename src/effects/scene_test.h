#pragma once

// A host with a renderer of its own: it casts rays at boxes and spheres on the CPU, and hands the buffers to effects.

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <list>

#include "base/vectors.h"
#include "effects/effects_test.h"
#include "gpu/format.h"
#include "gpu/texture.h"
#include "testing/gpu.h"

namespace lacquer::testing {

using Point = glm::dvec3;

struct Ray {
  Point origin;
  Point direction;

  Point at(double distance) const { return origin + distance * direction; }
};

/// A box, or the sphere that fits in it. It shows its colour as it is.
struct Shape {
  Point center;
  Point half_size;
  Point color{1};
  bool round = false;
  Point moved{0};  ///< Since the frame before.
  double roughness = 1;
  double reflectance = 0;
};

struct Hit {
  const Shape* shape = nullptr;  ///< Null for the sky.
  double distance = INFINITY;
  Point normal{0};
};

inline Hit hit_of(const Shape& shape, const Ray& ray) {
  const Point from = ray.origin - shape.center;
  if (shape.round) {
    const double radius = shape.half_size.x, middle = -dot(from, ray.direction);
    const double distance = middle - std::sqrt(middle * middle - dot(from, from) + radius * radius);
    return distance > 0 ? Hit{&shape, distance, (from + distance * ray.direction) / radius} : Hit{};
  }
  Hit hit{&shape, -INFINITY};
  double leaves = INFINITY;
  for (int axis = 0; axis < 3; ++axis) {
    const double side = std::copysign(shape.half_size[axis], ray.direction[axis]);
    leaves = std::min(leaves, (side - from[axis]) / ray.direction[axis]);
    if (const double enters = (-side - from[axis]) / ray.direction[axis]; enters > hit.distance) {
      hit = {&shape, enters};
      hit.normal[axis] = -std::copysign(1.0, side);
    }
  }
  return hit.distance > 0 && hit.distance < leaves ? hit : Hit{};
}

enum class Projection { normal, reversed, infinite, reversed_infinite, orthographic, reversed_orthographic };
inline constexpr Projection perspectives[] = {Projection::normal, Projection::reversed, Projection::infinite,
                                              Projection::reversed_infinite};

struct World {
  static constexpr double near = 0.1, far = 1000;

  std::vector<Shape> shapes;
  Point sky{0.2, 0.3, 0.5};
  Point eye{0};
  Point target{0, 0, -1};
  Point eye_moved{0};  ///< Since the frame before, with its target.
  Size size{96, 64};
  Projection projection = Projection::reversed_infinite;
  double half_height = 0.5;  ///< Of the view at a distance of 1, or at any distance if it is orthographic.
  Vec2 jitter{};
  Vec3 to_sun{0, 1, 0};

  glm::dmat4 view_from_world() const { return lookAtRH(eye, target, Point(0, 1, 0)); }

  glm::dmat4 clip_from_view() const {
    const double y = half_height, x = y * size.width / size.height;
    glm::dmat4 matrix = projection >= Projection::orthographic
                            ? glm::orthoRH_ZO(-x, x, -y, y, near, far)
                            : glm::frustumRH_ZO(-x * near, x * near, -y * near, y * near, near, far);
    if (projection == Projection::infinite || projection == Projection::reversed_infinite) {
      matrix[2][2] = -1;
      matrix[3][2] = -near;
    }
    if (is_reversed())
      for (int column = 0; column < 4; ++column) matrix[column][2] = matrix[column][3] - matrix[column][2];
    return matrix;
  }

  bool is_reversed() const { return std::to_underlying(projection) % 2 == 1; }

  /// Through a place given in pixels from the top left corner.
  Ray ray_at(double x, double y) const {
    const Point forward = normalize(target - eye), right = normalize(cross(forward, Point(0, 1, 0)));
    const Point aside =
        half_height / size.height * ((2 * x - size.width) * right + (size.height - 2 * y) * cross(right, forward));
    return projection >= Projection::orthographic ? Ray{eye + aside, forward} : Ray{eye, normalize(forward + aside)};
  }

  Hit cast(const Ray& ray) const {
    Hit nearest;
    for (const Shape& shape : shapes)
      if (const Hit hit = hit_of(shape, ray); hit.distance < nearest.distance) nearest = hit;
    return nearest;
  }

  Point color_along(const Ray& ray) const {
    const Hit hit = cast(ray);
    return hit.shape ? hit.shape->color : sky;
  }
};

inline Rgba rgba(const Point& rgb, double alpha = 1) { return {rgb.x, rgb.y, rgb.z, alpha}; }
inline Point rgb_at(const Image& image, int x, int y) {
  const Rgba color = pixel_at(image, x, y);
  return {color[0], color[1], color[2]};
}

/// What a renderer would have drawn. An image with no pixels is left out.
struct Shot {
  SceneBuffers scene;
  Image color, depth, normals, motion, ambient, reflected, reflectance;
};

/// Shapes mirror only the sky, as a renderer's environment map would have them do.
inline Shot shoot(const World& world) {
  const glm::dmat4 now = world.clip_from_view() * world.view_from_world(), before = translate(now, world.eye_moved);
  std::vector<std::pair<Hit, Point>> seen;
  for (std::uint32_t y = 0; y < world.size.height; ++y) {
    for (std::uint32_t x = 0; x < world.size.width; ++x) {
      const Ray ray = world.ray_at(x + 0.5 - world.jitter[0], y + 0.5 - world.jitter[1]);
      const Hit hit = world.cast(ray);
      seen.emplace_back(hit, ray.at(hit.distance));
    }
  }
  const auto buffer = [&](const Rgba& of_sky, const std::function<Rgba(const Hit&, const Point&)>& value,
                          PixelFormat format = PixelFormat::rgba16f) {
    return paint(world.size, format, [&](int x, int y) {
      const auto& [hit, point] = seen[std::size_t{world.size.width} * y + x];
      return hit.shape ? value(hit, point) : of_sky;
    });
  };
  const auto project = [](const glm::dmat4& matrix, const Point& point) {
    const glm::dvec4 clip = matrix * glm::dvec4(point, 1);
    return Point(clip) / clip.w * Point(0.5, -0.5, 1);
  };
  const auto mirrored = [&](const Hit& hit) { return hit.shape->reflectance * world.sky; };
  return {
      .scene = {.camera = {to_array(glm::mat4(world.view_from_world())), to_array(glm::mat4(world.clip_from_view())),
                           to_array(glm::mat4(before)), world.jitter},
                .to_sun = world.to_sun},
      .color = buffer(rgba(world.sky), [&](auto& hit, auto&) { return rgba(hit.shape->color + mirrored(hit)); }),
      .depth = buffer(
          {world.is_reversed() ? 0.0 : 1.0}, [&](auto&, auto& point) { return Rgba{project(now, point).z}; },
          PixelFormat::rgba32f),
      .normals = buffer({}, [](auto& hit, auto&) { return rgba(hit.normal, hit.shape->roughness); }),
      .motion = buffer({},
                       [&](auto& hit, auto& point) {
                         return rgba(project(now, point) - project(before, point - hit.shape->moved));
                       }),
      .ambient = buffer({}, [](auto& hit, auto&) { return rgba(hit.shape->color); }),
      .reflected = buffer({}, [&](auto& hit, auto&) { return rgba(mirrored(hit)); }),
      .reflectance = buffer({}, [](auto& hit, auto&) { return rgba(Point(hit.shape->reflectance)); }),
  };
}

class Host {
 public:
  explicit Host(Fusion fusion = Fusion::full) : renderer_(shared_device(), {.offline = true, .fusion = fusion}) {}

  /// The next frame of a film.
  Result<Image> next(const Stack& stack, const Shot& shot) {
    textures_.clear();
    Frame frame{.source = upload(shot.color), .target = upload(shot.color), .scene = shot.scene};
    const gpu::Texture& target = textures_.back();
    SceneBuffers& scene = *frame.scene;
    for (const auto& [texture, image] :
         {std::tie(scene.depth, shot.depth), std::tie(scene.normals, shot.normals), std::tie(scene.motion, shot.motion),
          std::tie(scene.ambient, shot.ambient), std::tie(scene.reflected, shot.reflected),
          std::tie(scene.reflectance, shot.reflectance)})
      if (!image.pixels.empty()) texture = upload(image);

    const gpu::CommandEncoder encoder = shared_gpu().create_encoder();
    return renderer_.record(encoder, stack, frame).transform([&](const FrameReport&) {
      shared_gpu().submit(encoder);
      Image result = shot.color;
      gpu::download(shared_gpu(), target, result.pixels);
      return result;
    });
  }

  /// A frame that owes nothing to those before.
  Image still(const Stack& stack, const Shot& shot) {
    renderer_.forget_history();
    return unwrap(next(stack, shot));
  }

 private:
  FrameTexture upload(const Image& image) {
    const gpu::Texture& texture =
        textures_.emplace_back(gpu::create_texture(shared_gpu(), image.size, gpu::texture_format(image.format)));
    gpu::upload(shared_gpu(), texture, image.pixels);
    return {texture.handle, texture.view};
  }

  Renderer renderer_;
  std::list<gpu::Texture> textures_;
};

}  // namespace lacquer::testing
