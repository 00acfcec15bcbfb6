#include <lacquer/scene.h>

#include <cmath>
#include <limits>

#include "base/vectors.h"

namespace lacquer {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

struct Ray {
  glm::dvec3 origin, direction;
};

/// Starts on the near plane.
Ray ray_through(const CameraView& view, glm::dvec2 clip) {
  const glm::dmat4 world_from_clip =
      glm::inverse(glm::dmat4(to_glm(view.clip_from_view)) * glm::dmat4(to_glm(view.view_from_world)));
  const auto at_depth = [&](double depth) {
    const glm::dvec4 point = world_from_clip * glm::dvec4(clip, depth, 1);
    return glm::dvec3(point) / point.w;
  };
  return {at_depth(1), at_depth(0.5) - at_depth(1)};
}

bool meets_box(const Ray& ray, const Mesh& mesh, double reach) {
  double enter = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = (mesh.min[axis] - ray.origin[axis]) / ray.direction[axis];
    const double high = (mesh.max[axis] - ray.origin[axis]) / ray.direction[axis];
    if (std::isnan(low) || std::isnan(high)) continue;  // It runs along a face.
    enter = std::max(enter, std::min(low, high));
    reach = std::min(reach, std::max(low, high));
  }
  return enter <= reach * (1 + 1e-9);
}

/// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997). Infinite for a miss.
double distance_to(const Ray& ray, const std::array<glm::dvec3, 3>& corners, bool double_sided) {
  constexpr double overlap = 1e-9;  // So that no ray slips between neighbours.
  const glm::dvec3 first = corners[1] - corners[0], second = corners[2] - corners[0], from = ray.origin - corners[0];
  const glm::dvec3 p = glm::cross(ray.direction, second), q = glm::cross(from, first);
  const double facing = glm::dot(first, p);
  if (facing == 0 || (facing < 0 && !double_sided)) return infinity;
  const glm::dvec3 hit = glm::dvec3(glm::dot(from, p), glm::dot(ray.direction, q), glm::dot(second, q)) / facing;
  return hit.x >= -overlap && hit.y >= -overlap && hit.x + hit.y <= 1 + overlap && hit.z >= 0 ? hit.z : infinity;
}

double distance_to(const Ray& ray, const Mesh& mesh, bool double_sided) {
  const auto corner = [&](std::size_t at) { return glm::dvec3(to_glm(mesh.vertices[mesh.indices[at]].position)); };
  double nearest = infinity;
  for (std::size_t at = 0; at + 2 < mesh.indices.size(); at += 3)
    nearest = std::min(nearest, distance_to(ray, {corner(at), corner(at + 1), corner(at + 2)}, double_sided));
  return nearest;
}

/// Calls `visit(object's index, part's index, world_from_mesh)`.
template <class Visit>
void for_each_part(const Scene& scene, const Visit& visit) {
  for (std::size_t index = 0; index < scene.objects.size(); ++index) {
    const Object& object = scene.objects[index];
    for (std::size_t part = 0; object.model && part < object.model->parts.size(); ++part)
      if (const Model::Part& each = object.model->parts[part]; each.mesh)
        visit(index, part, to_glm(object.transform) * to_glm(each.transform));
  }
}

}  // namespace

std::optional<Bounds> bounds_of(const Scene& scene) {
  glm::vec3 min(infinity), max(-infinity);
  for_each_part(scene, [&](std::size_t object, std::size_t part, const glm::mat4& world_from_mesh) {
    const Mesh& mesh = *scene.objects[object].model->parts[part].mesh;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::vec3 local =
          glm::mix(to_glm(mesh.min), to_glm(mesh.max), glm::bvec3(corner & 1, corner & 2, corner & 4));
      const glm::vec3 point = world_from_mesh * glm::vec4(local, 1);
      min = glm::min(min, point);
      max = glm::max(max, point);
    }
  });
  return min.x <= max.x ? std::optional(Bounds{to_array(min), to_array(max)}) : std::nullopt;
}

std::optional<Pick> pick(const Scene& scene, const Camera& camera, Size size, Vec2 pixel) {
  const Result<CameraView> view = view_of(camera, size);
  if (!view) return std::nullopt;
  const Ray ray = ray_through(*view, {2.0 * pixel[0] / size.width - 1, 1 - 2.0 * pixel[1] / size.height});

  std::optional<Pick> picked;
  double nearest = infinity;
  for_each_part(scene, [&](std::size_t index, std::size_t part_index, const glm::mat4& world_from_mesh) {
    const Object& object = scene.objects[index];
    const Model::Part& part = object.model->parts[part_index];
    const glm::dmat4 mesh_from_world = glm::inverse(glm::dmat4(world_from_mesh));
    const Ray local{mesh_from_world * glm::dvec4(ray.origin, 1), mesh_from_world * glm::dvec4(ray.direction, 0)};
    if (!meets_box(local, *part.mesh, nearest)) return;
    const MaterialRef& material = object.material ? object.material : part.material;
    if (const double distance = distance_to(local, *part.mesh, material && material->double_sided);
        distance < nearest) {
      nearest = distance;
      picked = Pick{index, part_index, to_array(glm::vec3(ray.origin + ray.direction * distance))};
    }
  });
  return picked;
}

}  // namespace lacquer
