#include "scene/rays/world.h"

#include <algorithm>
#include <unordered_set>

namespace lacquer::scene::rays {
namespace {

/// As in shaders/lib/rays/sources.wgsl and shaders/rays/weigh.wgsl.
constexpr std::uint32_t sky_cells = 512 * 256;
constexpr std::uint32_t probes = 64, lights_in_a_row = 1024;

bool is_the_same(const Contents::Body& body, const Part& part) {
  return body.mesh == part.mesh && body.material == part.material && body.world == part.world &&
         body.casts_shadow == part.casts_shadow;
}

bool glows_with_time(const Part& part) { return uses_time(part) && part.material->program->uses.emissive; }

/// Exact for a flat mesh along the axes, or under an even scale.
float rough_area(const Instance& instance, const Mat4& matrix, const Mesh& mesh) {
  const glm::mat4 world = to_glm(matrix);
  const glm::vec3 size = to_glm(mesh.max) - to_glm(mesh.min);
  float faces = 0, stretched = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    faces += size[u] * size[v];
    stretched += size[u] * size[v] * glm::length(glm::cross(glm::vec3(world[u]), glm::vec3(world[v])));
  }
  return instance.area * stretched / faces;
}

}  // namespace

Change update(Contents& contents, const Scene& scene, std::span<const Part> parts, std::span<const GpuLight> lights,
              double time) {
  Contents now{.bodies = contents.bodies,
               .environment = scene.environment,
               .time = std::ranges::any_of(parts, uses_time) ? time : 0};
  if (!std::ranges::equal(*now.bodies, parts, is_the_same)) {
    std::vector<Contents::Body> bodies;
    bodies.reserve(parts.size());
    for (const Part& part : parts) bodies.push_back({part.mesh, part.material, part.world, part.casts_shadow});
    now.bodies = std::make_shared<const std::vector<Contents::Body>>(std::move(bodies));
  }
  for (std::size_t i = 0; i < lights.size(); ++i)
    if (lights[i].intensity != Vec3{}) now.lamps.push_back({lights[i], scene.lights[i].shadows});
  const Contents before = std::exchange(contents, now);
  if (before == now) return Change::none;
  const auto material = &Contents::Body::material;
  const bool is_lit_alike = before.lamps == now.lamps && before.environment == now.environment &&
                            std::ranges::equal(*before.bodies, *now.bodies, {}, material, material) &&
                            (before.time == now.time || std::ranges::none_of(parts, glows_with_time));
  return is_lit_alike ? Change::moved : Change::relit;
}

std::size_t World::prepare(const Contents& contents, bool may_wait) {
  // Views of one scene have equal lists, but not the same one.
  const bool same_bodies =
      contents_.bodies && (contents_.bodies == contents.bodies || *contents_.bodies == *contents.bodies);
  const bool same_sky = contents_.environment == contents.environment;
  if (!same_sky) sky_is_weighed_ = false;
  if (!same_sky || contents_.lamps != contents.lamps) lights_are_uploaded_ = false;
  if (contents_.time != contents.time) lights_are_weighed_ = false;
  contents_ = contents;
  if (same_bodies && lacking_ == 0) return 0;

  // If this fails, the next call starts afresh.
  const auto bodies = std::exchange(contents_.bodies, nullptr);
  if (!same_bodies) take_bodies(*bodies);
  const std::size_t lacking = geometry_.build(placements_, may_wait);
  if (std::exchange(lacking_, lacking) != lacking) is_placed_ = false;
  contents_.bodies = bodies;
  return lacking;
}

void World::take_bodies(std::span<const Contents::Body> bodies) {
  is_placed_ = false;
  std::vector<MaterialRef> materials;
  std::unordered_set<const Material*> known{nullptr};
  for (const Contents::Body& body : bodies)
    if (known.insert(body.material.get()).second) materials.push_back(body.material);
  materials_.assign(std::move(materials));

  placements_.clear();
  for (const Contents::Body& body : bodies) {
    const std::uint32_t flags = materials_.entry(body.material.get()).flags;
    placements_.push_back({body.mesh, body.world, body.casts_shadow ? flags : flags | Instance::casts_no_shadow});
    any_displaced_ = any_displaced_ || (flags & Instance::displaced);
  }
}

std::vector<Step> World::steps() const {
  std::vector steps{Step::resample, Step::weigh_lights, Step::sum_lights};
  if (has_picture()) steps.insert(steps.end(), {Step::weigh_sky, Step::sum_sky});
  return steps;
}

void World::upload(const Kernels& kernels) {
  if (!is_placed_) {
    materials_.upload(kernels[Step::resample]);
    placed_ = geometry_.place(placements_);
    for (std::size_t i = 0; i < placed_.instances.size(); ++i) {
      const MaterialTable::Entry material = materials_.entry((*contents_.bodies)[i].material.get());
      placed_.instances[i].program = material.program;
      placed_.instances[i].values = material.values;
      placed_.instances[i].cutoff = material.cutoff;
    }
    is_placed_ = true;
    lights_are_uploaded_ = false;
  }
  if (!lights_are_uploaded_) upload_lights();
}

std::vector<BoundedSource> World::list_sources() const {
  std::vector<BoundedSource> sources;
  for (const auto& [light, has_shadows] : contents_.lamps) {
    const glm::vec3 centre = to_glm(light.position);
    const Bounds around{centre - light.radius, centre + light.radius};
    sources.push_back(
        {{.lamp = light, .has_shadows = has_shadows}, light.kind == Light::Kind::directional ? Bounds() : around});
  }
  for (std::uint32_t i = 0; i < placed_.instances.size(); ++i) {
    const Contents::Body& body = (*contents_.bodies)[i];
    if (placed_.instances[i].triangle_count == 0 || !materials_.entry(body.material.get()).emits) continue;
    const float area = rough_area(placed_.instances[i], body.world, *body.mesh);
    if (std::isnormal(area))
      sources.push_back({{.kind = Source::Kind::emitter, .instance = i, .area = area}, placed_.bounds[i]});
  }
  if (has_picture()) sources.push_back({{.kind = Source::Kind::sky}});
  return sources;
}

void World::upload_lights() {
  const SourceList list = arrange_sources(list_sources());
  light_count_ = contents_.lamps.size();
  for (std::uint32_t light = 0; light < list.sources.size(); ++light) {
    if (list.sources[light].kind != Source::Kind::emitter) continue;
    Instance& instance = placed_.instances[list.sources[light].instance];
    instance.light = light;
    light_count_ += instance.triangle_count;
  }
  header_ = {.top = placed_.top,
             .instances = placed_.traced,
             .first_listed_light = list.first_listed,
             .first_exact_light = list.first_exact,
             .lights = static_cast<std::uint32_t>(list.sources.size()),
             .light_weights = has_picture() ? 2 * sky_cells : 0};
  uniforms_.write(&header_, sizeof header_);
  instances_.write(placed_.instances);
  sources_.write(list.sources);
  if (weights_.reserve(sizeof(float) * (header_.light_weights + header_.first_listed_light + header_.lights)))
    sky_is_weighed_ = false;
  lights_are_uploaded_ = true;
  lights_are_weighed_ = false;
  ++uploads_;
}

void World::weigh(const Kernels& kernels, const BeginPass& begin, Resources& resources) {
  materials_.bind(resources);
  resources.set("world", uniforms_.get());
  resources.set("geometry", geometry_.buffer());
  resources.set("instances", instances_.get());
  resources.set("sources", sources_.get());
  resources.set("weights", weights_.get());
  resources.set("new_weights", weights_.get());

  if (!std::exchange(lights_are_weighed_, true) && header_.lights > 0) {
    const std::uint32_t across = std::min(header_.lights, lights_in_a_row);
    kernels[Step::weigh_lights].dispatch(begin, resources,
                                         {across * probes, (header_.lights + across - 1) / across, 1});
    if (header_.first_listed_light > 0) kernels[Step::sum_lights].dispatch(begin, resources, {1, 1, 1});
  }
  if (!std::exchange(sky_is_weighed_, true) && has_picture()) {
    kernels[Step::weigh_sky].dispatch(begin, resources, {sky_cells, 1, 1});
    kernels[Step::sum_sky].dispatch(begin, resources, {1, 1, 1});
  }
}

void World::count(GiStatus& status) const {
  status.meshes_built = placed_.meshes;
  status.instances = placed_.traced;
  status.lights = light_count_;
}

}  // namespace lacquer::scene::rays
