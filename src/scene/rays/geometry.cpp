#include "scene/rays/geometry.h"

#include <algorithm>
#include <glm/mat3x3.hpp>

#include "base/failure.h"
#include "scene/rays/kernel.h"

namespace lacquer::scene::rays {
namespace {

/// So many triangles take a few milliseconds, which a frame can better spare than show another kind of lighting.
constexpr std::size_t triangles_at_once = 20'000;
/// With more instances, close boxes would take longer to fit than they save.
constexpr std::size_t most_fitted = 2048;

/// It is a little larger than need be, since rays go into an instance by other arithmetic.
Bounds transformed(const Bounds& bounds, const glm::mat4& world) {
  const glm::mat3 spread(glm::abs(world[0]), glm::abs(world[1]), glm::abs(world[2]));
  const glm::vec3 centre = world * glm::vec4(bounds.centre(), 1);
  const glm::vec3 magnitude = spread * glm::max(-bounds.low, bounds.high) + glm::abs(glm::vec3(world[3]));
  const glm::vec3 half = spread * (bounds.high - bounds.low) / 2.0F + magnitude * 0x1p-21F;
  return {centre - half, centre + half};
}

Bounds bounds_of(const MeshLayout& layout, const glm::mat4& world, bool closely) {
  if (!closely) return transformed(layout.bounds, world);
  Bounds whole;
  for (const Bounds& box : layout.hull) whole.add(transformed(box, world));
  return whole;
}

/// An axis that is scaled to nothing, as that of a plane's normal may be, is given a sliver. So it can be inverted.
glm::mat4 with_volume(glm::mat4 world) {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 across = glm::cross(glm::dvec3(world[(axis + 1) % 3]), glm::dvec3(world[(axis + 2) % 3]));
    if (glm::vec3(world[axis]) == glm::vec3(0) && across != glm::dvec3(0))
      world[axis] = glm::vec4(across * 1e-5 / std::sqrt(glm::length(across)), 0);
  }
  return world;
}

bool is_finite(const glm::mat3& matrix) {
  return std::ranges::all_of(std::bit_cast<std::array<float, 9>>(matrix), [](float n) { return std::isfinite(n); });
}

}  // namespace

class Geometry::Build : public gpu::CompileQueue::Job {
 public:
  explicit Build(MeshRef mesh) : mesh_(std::move(mesh)) {}

  void run() noexcept override {
    result = capture([&] { return pack_mesh(*mesh_); });
    mesh_ = nullptr;
  }

  bool is_queued = false;
  Result<PackedMesh> result;

 private:
  MeshRef mesh_;
};

std::size_t Geometry::build(std::span<const Placement> placements, bool may_wait) {
  ++round_;
  std::size_t lacking = 0, triangles = 0;
  for (const Placement& placement : placements) {
    const auto [found, is_new] = meshes_.try_emplace(placement.mesh.get(), placement.mesh);
    Entry& entry = found->second;
    if (std::exchange(entry.last_used, round_) == round_) continue;
    if (is_new) {
      ++builds_;
      entry.build = std::make_shared<Build>(entry.mesh);
      triangles += entry.mesh->indices.size() / 3;
      entry.build->is_queued = !may_wait && triangles > triangles_at_once;
      entry.build->is_queued ? queue_.push_back(entry.build) : entry.build->run();
    }
    if (!entry.build) continue;
    if (entry.build->is_queued && may_wait) entry.build->wait();
    entry.is_built = !entry.build->is_queued || entry.build->done();
    if (!entry.is_built) ++lacking;
    if (entry.is_built && !entry.build->result) throw Failure(entry.build->result.error());
  }
  // A mesh that anyone else holds may come back.
  std::erase_if(meshes_, [](const auto& each) { return each.second.mesh.use_count() == 1; });
  return lacking;
}

/// A new buffer gets only the meshes that are in use.
void Geometry::make_room(std::size_t words) {
  if (used_ + words <= capacity_) return;
  std::erase_if(meshes_, [&](const auto& each) { return each.second.last_used != round_; });
  for (const auto& [mesh, entry] : meshes_) words += entry.layout.words;
  const std::size_t bytes = capacity_for(context_, words * sizeof(Word));
  const gpu::Buffer larger =
      context_.create_buffer(bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc);

  const gpu::CommandEncoder encoder = context_.create_encoder();
  used_ = 0;
  for (auto& [mesh, entry] : meshes_) {
    if (entry.layout.words == 0) continue;
    wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer_, entry.address * sizeof(Word), larger, used_ * sizeof(Word),
                                         entry.layout.words * sizeof(Word));
    entry.address = std::exchange(used_, used_ + entry.layout.words);
  }
  context_.submit(encoder);
  buffer_ = larger;
  capacity_ = bytes / sizeof(Word);
}

void Geometry::write(std::uint32_t address, std::span<const Word> words) const {
  if (!words.empty())
    wgpuQueueWriteBuffer(context_.queue, buffer_, address * sizeof(Word), words.data(), words.size_bytes());
}

Geometry::Placed Geometry::place(std::span<const Placement> placements) {
  Placed placed;
  std::size_t new_words = 0;
  for (const auto& [mesh, entry] : meshes_) {
    if (entry.last_used != round_ || !entry.is_built) continue;
    ++placed.meshes;
    if (entry.build) new_words += entry.build->result->words.size();
  }
  make_room(new_words + node_words * (2 * placements.size() + 1));
  for (auto& [mesh, entry] : meshes_) {
    if (entry.last_used != round_ || !entry.is_built || !entry.build) continue;
    write(used_, entry.build->result->words);
    entry.layout = std::exchange(entry.build, nullptr)->result->layout;
    entry.address = std::exchange(used_, used_ + entry.layout.words);
  }

  std::vector<Bounds> boxes;
  std::vector<std::array<Word, node_words>> nodes;
  for (const Placement& placement : placements) {
    const Entry& entry = meshes_.at(placement.mesh.get());
    const MeshLayout& layout = entry.layout;
    const std::uint32_t address = entry.address;
    const glm::mat4 world = with_volume(to_glm(placement.world)), rows = glm::transpose(world);
    const glm::mat3 inverse = glm::inverse(glm::dmat3(glm::dmat4(world)));
    const auto index = static_cast<std::uint32_t>(placed.instances.size());
    Instance& instance = placed.instances.emplace_back();
    const Bounds& box = placed.bounds.emplace_back(bounds_of(layout, world, placements.size() <= most_fitted));
    if (layout.triangle_count == 0 || !box.is_usable() || !is_finite(inverse)) continue;
    instance = {.rows = {to_array(rows[0]), to_array(rows[1]), to_array(rows[2])},
                .triangles = address + layout.triangles,
                .vertices = address + layout.vertices,
                .areas = address + layout.areas,
                .triangle_count = layout.triangle_count,
                .flags = placement.flags,
                .area = layout.area};
    boxes.push_back(box);
    nodes.push_back({word_of(world[3]), Word{address, index, 0, placement.flags}, word_of(inverse[0]),
                     word_of(inverse[1]), word_of(inverse[2])});
  }

  placed.top = used_;
  placed.traced = static_cast<std::uint32_t>(boxes.size());
  if (boxes.empty()) return placed;
  Tree top = build_top_tree(boxes);
  for (std::size_t i = 0; i < nodes.size(); ++i) std::ranges::copy(nodes[i], &top.nodes[top.items[i]]);
  write(placed.top, top.nodes);
  return placed;
}

}  // namespace lacquer::scene::rays
