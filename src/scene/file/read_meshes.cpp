#include <algorithm>
#include <cmath>

#include "base/vectors.h"
#include "scene/file/read_material.h"
#include "scene/file/read_scene.h"
#include "scene/file/values.h"

namespace lacquer::scene {
namespace {

/// Each copy of each part of a model counts.
constexpr std::size_t max_parts = std::size_t{1} << 18;

Transform read_transform(const Field& table) {
  Transform transform;
  read_vector(table, "position", transform.position);
  read_vector(table, "rotation", transform.rotation);
  read_factors(table, "scale", transform.scale);
  if (std::ranges::any_of(transform.scale, [](float factor) { return std::abs(factor) < 1 / max_magnitude; }))
    table.at("scale").refuse("other than 0 along every axis");
  return transform;
}

/// The copy's position is added, its rotation follows the mesh's, and its scale multiplies.
Mat4 place_copy(const Transform& mesh, const Transform& copy) {
  const Transform outer{to_array(to_glm(mesh.position) + to_glm(copy.position)), copy.rotation};
  const Transform inner{{}, mesh.rotation, to_array(to_glm(mesh.scale) * to_glm(copy.scale))};
  return to_array(to_glm(to_matrix(outer)) * to_glm(to_matrix(inner)));
}

class MeshReader {
 public:
  MeshReader(const Field& root, Assets& assets, WrittenScene& written)
      : assets_(assets), materials_(root, assets), written_(written) {}

  void read(const Field& table, std::size_t index) {
    table.allow_only({"name", "shape", "segments", "model", "position", "rotation", "scale", "material", "params",
                      "layers", "splat", "velocity", "spin", "instances", "grid", "shadows", "visible"});
    Object object{.model = read_model(table), .material = materials_.of_mesh(table)};
    if (const auto name = table.find("name")) object.name = read_name(*name);
    read_flag(table, "shadows", object.casts_shadow);
    Mover mover;
    read_vector(table, "velocity", mover.velocity);
    read_vector(table, "spin", mover.spin);
    bool visible = true;
    read_flag(table, "visible", visible);
    const Transform transform = read_transform(table);
    const std::vector<Transform> copies = read_copies(table, std::max<std::size_t>(object.model->parts.size(), 1));

    for (std::size_t copy = 0; visible && copy < copies.size(); ++copy) {
      object.id = (index + 1) * max_parts + copy;
      object.transform = mover.start = place_copy(transform, copies[copy]);
      mover.object = written_.scene.objects.size();
      written_.scene.objects.push_back(object);
      written_.origins.push_back({index, copy});
      if (mover.velocity != Vec3{} || mover.spin != Vec3{}) written_.movers.push_back(mover);
    }
  }

 private:
  /// Every copy holds it.
  static const std::string& read_name(const Field& name) {
    constexpr std::size_t max_bytes = 256;
    if (name.string().size() > max_bytes) name.refuse(fmt::format("at most {} bytes long", max_bytes));
    return name.string();
  }

  ModelRef read_model(const Field& table) {
    if (const auto path = table.find("model")) {
      forbid(table, {"shape", "segments"}, "cannot go with 'model'");
      return assets_.model(*path);
    }
    const std::optional<Field> shape = table.find("shape");
    if (!shape) fail(Code::bad_value, table.where(), R"(a mesh needs shape = "NAME" or model = "FILE")");
    const Primitive primitive = unwrap(primitive_named(shape->string()), shape->where());
    const bool flat = primitive == Primitive::cube || primitive == Primitive::plane || primitive == Primitive::quad;
    const auto read_segments = [&](const Field& given) { return given.integer(flat ? 1 : 3, max_segments); };
    return assets_.primitive(primitive, table.find("segments").transform(read_segments), shape->where());
  }

  std::vector<Transform> read_copies(const Field& table, std::size_t parts) {
    if (const auto grid = table.find("grid")) {
      forbid(table, {"instances"}, "cannot go with 'grid'");
      return read_grid(*grid, parts);
    }
    const std::optional<Field> list = table.find("instances");
    const std::vector<Field> items = list ? list->items() : std::vector<Field>();
    count((list ? items.size() : 1) * parts, list.value_or(table));
    std::vector<Transform> copies(list ? 0 : 1);
    for (const Field& item : items) {
      if (item.is_table()) item.allow_only({"position", "rotation", "scale"});
      if (!item.is_table() && !item.is_array()) item.refuse("an array of positions or of tables");
      copies.push_back(item.is_table() ? read_transform(item)
                                       : Transform{item.floats<3>(-max_magnitude, max_magnitude)});
    }
    return copies;
  }

  /// Centred on the mesh's position.
  std::vector<Transform> read_grid(const Field& grid, std::size_t parts) {
    grid.allow_only({"count", "spacing"});
    const std::vector<Field> sides = grid.at("count").items();
    if (sides.size() != 3) grid.at("count").refuse("an array of 3 numbers");
    glm::ivec3 counts;
    for (int axis = 0; axis < 3; ++axis) counts[axis] = sides[axis].integer(1, max_parts);
    count(std::min(static_cast<std::size_t>(counts.x) * counts.y * counts.z, max_parts + 1) * parts, grid.at("count"));
    Vec3 spacing{1, 1, 1};
    read_factors(grid, "spacing", spacing);

    std::vector<Transform> copies;
    for (int at = 0; at < counts.x * counts.y * counts.z; ++at) {
      const glm::vec3 cell(at % counts.x, at / counts.x % counts.y, at / counts.x / counts.y);
      copies.push_back({to_array((cell - glm::vec3(counts - 1) / 2.0F) * to_glm(spacing))});
    }
    return copies;
  }

  void count(std::size_t parts, const Field& cause) {
    parts_ += parts;
    if (parts_ > max_parts)
      fail(Code::limit, cause.where(), fmt::format("a scene can have {} meshes", max_parts),
           "each instance counts, and each part of a model");
  }

  Assets& assets_;
  MaterialReader materials_;
  WrittenScene& written_;
  std::size_t parts_ = 0;
};

}  // namespace

void read_meshes(const Field& root, Assets& assets, WrittenScene& written) {
  MeshReader reader(root, assets, written);
  const std::vector<Field> tables = root.entries("mesh");
  for (std::size_t index = 0; index < tables.size(); ++index) reader.read(tables[index], index);
  check_names(tables);
}

}  // namespace lacquer::scene
