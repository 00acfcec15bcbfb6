#include "models/vet.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

namespace lacquer::models {
namespace {

using Node = Field::Node;

constexpr std::size_t max_node_depth = 256;
constexpr std::size_t max_parts = std::size_t{1} << 18;
constexpr std::size_t max_vertices = std::size_t{1} << 23;
constexpr std::size_t max_triangles = std::size_t{1} << 23;
constexpr std::size_t max_data_bytes = std::size_t{1} << 31;

enum Component { u8 = 5121, u16 = 5123, u32 = 5125, f32 = 5126 };
enum Mode { triangle_list = 4, triangle_fan = 6 };

constexpr std::string_view known_extensions[] = {"EXT_texture_webp",
                                                 "KHR_lights_punctual",
                                                 "KHR_materials_anisotropy",
                                                 "KHR_materials_clearcoat",
                                                 "KHR_materials_diffuse_transmission",
                                                 "KHR_materials_emissive_strength",
                                                 "KHR_materials_ior",
                                                 "KHR_materials_pbrSpecularGlossiness",
                                                 "KHR_materials_specular",
                                                 "KHR_materials_transmission",
                                                 "KHR_materials_unlit",
                                                 "KHR_materials_volume",
                                                 "KHR_texture_transform"};

/// What an accessor may hold. Vectors have from `least` to `most` components.
struct Layout {
  std::string_view key;
  std::size_t least, most;
  std::vector<Component> components;
};
const Layout index_layout{"indices", 1, 1, {u8, u16, u32}};
const Layout attribute_layouts[] = {{"POSITION", 3, 3, {f32}},   {"NORMAL", 3, 3, {f32}},
                                    {"TANGENT", 4, 4, {f32}},    {"TEXCOORD_0", 2, 2, {f32}},
                                    {"TEXCOORD_1", 2, 2, {f32}}, {"COLOR_0", 3, 4, {u8, u16, f32}}};

class Checker {
 public:
  explicit Checker(const GltfFile& file) : file_(file), seen_(file.list("nodes").size()) {}

  void check() {
    for (const Field& name : items_of(file_.root(), "extensionsRequired"))
      if (!std::ranges::contains(known_extensions, name.string()))
        fail(Code::unsupported, name.where(), fmt::format("the model needs the extension {}", name.string()),
             "export it without compression or quantisation");
    for (const Field& name : items_of(file_.root(), "extensionsUsed"))
      if (!std::ranges::contains(known_extensions, name.string()))
        warnings.insert(fmt::format("the extension {} is ignored", name.string()));
    if (!items_of(file_.root(), "animations").empty()) warnings.insert("animation is left out");

    const std::optional<Field> chosen = file_.root().find("scene");
    if (chosen || !file_.list("scenes").empty())
      for (const Field& index : items_of(chosen ? file_.item("scenes", *chosen) : file_.list("scenes")[0], "nodes"))
        check_node(index, 0);
    if (triangles == 0)
      fail_in(Code::unsupported, file_.path(), "the model has no triangles", "points and lines are not drawn");
    for (const Field& image : file_.list("images"))
      if (const auto view = image.find("bufferView")) spend(bytes_, check_view(*view), max_data_bytes, "bytes", *view);
  }

  std::size_t triangles = 0;
  std::map<std::size_t, std::vector<std::size_t>> drawn;  ///< For each mesh that is used, its primitives that count.
  std::map<std::size_t, std::string> buffer_files;
  std::set<std::string> warnings;

 private:
  static void spend(std::size_t& total, std::size_t more, std::size_t limit, std::string_view what,
                    const Field& cause) {
    total += more;
    if (total > limit) fail(Code::limit, cause.where(), fmt::format("a model can have {} {}", limit, what));
  }

  void check_node(const Field& index, std::size_t depth) {
    const Field& node = file_.item("nodes", index);
    if (seen_[index.whole()])
      fail(Code::bad_value, index.where(), fmt::format("node {} has two parents, or is inside itself", index.whole()));
    seen_[index.whole()] = true;
    if (depth >= max_node_depth)
      fail(Code::limit, index.where(), fmt::format("nodes can nest {} deep", max_node_depth));
    for (const auto& [key, count] : {std::pair("matrix", 16), {"translation", 3}, {"rotation", 4}, {"scale", 3}})
      if (const auto numbers = node.find(key)) numbers->numbers(count);
    if (node.find("skin")) warnings.insert("skins are left out, so their meshes are drawn as they were bound");
    if (const auto mesh = node.find("mesh")) spend(parts_, check_mesh(*mesh), max_parts, "parts", *mesh);
    for (const Field& child : items_of(node, "children")) check_node(child, depth + 1);
  }

  /// Gives how many parts it has.
  std::size_t check_mesh(const Field& index) {
    const Field& mesh = file_.item("meshes", index);
    const auto [known, is_new] = drawn.try_emplace(index.whole());
    const std::vector<Field> primitives = is_new ? mesh.at("primitives").items() : std::vector<Field>();
    for (std::size_t at = 0; at < primitives.size(); ++at)
      if (check_primitive(primitives[at])) known->second.push_back(at);
    return known->second.size();
  }

  /// Whether it has triangles.
  bool check_primitive(const Field& primitive) {
    const std::optional<Field> written_mode = primitive.find("mode");
    const std::uint64_t mode = written_mode ? written_mode->whole(triangle_fan) : std::uint64_t{triangle_list};
    const Field attributes = primitive.at("attributes");
    if (mode < triangle_list) warnings.insert("points and lines are left out");
    if (!items_of(primitive, "targets").empty()) warnings.insert("morph targets are left out");
    if (mode < triangle_list || !attributes.has("POSITION")) return false;

    const std::size_t vertices = check_accessor(attributes.at("POSITION"), attribute_layouts[0]);
    for (const Layout& layout : attribute_layouts)
      if (const auto index = attributes.find(layout.key); index && check_accessor(*index, layout) != vertices)
        index->refuse(fmt::format("an accessor of {} elements, as POSITION is", vertices));
    if (const auto material = primitive.find("material")) file_.item("materials", *material);
    const std::optional<Field> indices = primitive.find("indices");
    const std::size_t corners = indices ? check_accessor(*indices, index_layout) : vertices;
    if (corners < 3) return false;
    spend(vertices_, vertices, max_vertices, "vertices", primitive);
    spend(triangles, mode == triangle_list ? corners / 3 : corners - 2, max_triangles, "triangles", primitive);
    return true;
  }

  static std::size_t component_bytes(const Field& holder, const Layout& layout) {
    const Field type = holder.at("componentType");
    if (!std::ranges::contains(layout.components, type.whole()))
      fail(Code::unsupported, type.where(),
           fmt::format("{} cannot have components of type {}", layout.key, type.whole()),
           "export the model without quantisation");
    return type.whole() == u8 ? 1 : type.whole() == u16 ? 2 : 4;
  }

  /// Gives how many elements it has.
  std::size_t check_accessor(const Field& index, const Layout& layout) {
    const Field& accessor = file_.item("accessors", index);
    const std::string type = accessor.at("type").string();
    const std::size_t width = type == "SCALAR" ? 1 : type == "VEC2" ? 2 : type == "VEC3" ? 3 : type == "VEC4" ? 4 : 0;
    if (width < layout.least || width > layout.most)
      fail(Code::bad_value, accessor.at("type").where(), fmt::format("{} cannot be of type {}", layout.key, type));
    const std::size_t bytes = width * component_bytes(accessor, layout);
    const std::size_t count = accessor.at("count").integer(1);

    const std::optional<Field> sparse = accessor.find("sparse");
    if (!sparse || accessor.has("bufferView")) check_run(accessor, count, bytes);
    if (sparse) {
      const std::size_t changed = sparse->at("count").whole(count);
      check_run(sparse->at("indices"), changed, component_bytes(sparse->at("indices"), index_layout));
      check_run(sparse->at("values"), changed, bytes);
    }
    return count;
  }

  /// So many elements, from the `bufferView` and `byteOffset` of `holder`.
  void check_run(const Field& holder, std::size_t count, std::size_t bytes) {
    constexpr std::size_t max_stride = 252;
    const Field index = holder.at("bufferView");
    const std::size_t room = check_view(index);
    const std::size_t written = whole_or(file_.item("bufferViews", index), "byteStride", 0);
    const std::size_t stride = written == 0 ? bytes : written;
    if (stride < bytes || stride > max_stride)
      fail(Code::bad_value, index.where(),
           fmt::format("a stride of {} does not suit elements of {} bytes", stride, bytes));
    if (stride != bytes && holder.has("sparse"))  // assimp would read it at the wrong stride.
      fail(Code::unsupported, index.where(), "a sparse accessor cannot be of interleaved data");
    if (count > 0 && whole_or(holder, "byteOffset", 0) + (count - 1) * stride + bytes > room)
      fail(Code::bad_value, index.where(), fmt::format("{} elements do not fit in this buffer view", count));
  }

  /// Gives its length.
  std::size_t check_view(const Field& index) {
    const Field& view = file_.item("bufferViews", index);
    const std::size_t length = view.at("byteLength").whole(max_data_bytes);
    if (whole_or(view, "byteOffset", 0) + length > check_buffer(view.at("buffer")))
      fail(Code::bad_value, view.at("byteLength").where(), "the view goes past the end of its buffer");
    return length;
  }

  /// Gives its length.
  std::size_t check_buffer(const Field& index) {
    const Field& buffer = file_.item("buffers", index);
    const std::size_t length = buffer.at("byteLength").whole(max_data_bytes);
    if (!buffers_.insert(index.whole()).second) return length;
    spend(bytes_, length, max_data_bytes, "bytes", buffer.at("byteLength"));

    if (const std::optional<std::string> path = file_.file_of(buffer)) {
      std::error_code error;
      const std::uintmax_t size = std::filesystem::file_size(*path, error);
      if (error || size < length)
        fail_in(Code::io, *path,
                fmt::format("cannot read this buffer of {}: {}", file_.path(),
                            error ? error.message() : "the file is cut short"));
      buffer_files[index.whole()] = *path;
    } else if (const auto uri = buffer.find("uri"); length > (uri                  ? uri->string().size()
                                                              : index.whole() == 0 ? file_.binary().size()
                                                                                   : 0)) {
      fail(Code::bad_value, buffer.at("byteLength").where(), "the buffer has fewer bytes than this");
    }
    return length;
  }

  const GltfFile& file_;
  std::vector<bool> seen_;
  std::set<std::size_t> buffers_;
  std::size_t parts_ = 0, vertices_ = 0, bytes_ = 0;
};

/// Made, with no value, if there is none.
Node& member(Node& object, std::string_view key) {
  const auto found = std::ranges::find(object.parts, key, &Node::key);
  return found != object.parts.end() ? *found : object.parts.emplace_back(Node{.key = std::string(key)});
}

void keep_only(Node& object, std::initializer_list<std::string_view> keys) {
  std::erase_if(object.parts, [&](const Node& part) { return !std::ranges::contains(keys, part.key); });
}

/// assimp takes neither `null` for a member that is left out, nor `4.0` for `4`.
void normalize(Node& node) {
  if (const auto* number = std::get_if<double>(&node.value); number && *number >= 0 && *number <= UINT32_MAX)
    if (*number == std::floor(*number)) node.value = static_cast<std::uint64_t>(*number);
  if (std::holds_alternative<Node::Table>(node.value))
    std::erase_if(node.parts, [](const Node& part) { return part.value.index() == 0 || part.key == "extras"; });
  for (Node& part : node.parts) normalize(part);
}

Node reduce_mesh(Node mesh, std::span<const std::size_t> drawn) {
  keep_only(mesh, {"primitives"});
  std::vector<Node>& primitives = member(mesh, "primitives").parts;
  const std::vector<Node> all = std::exchange(primitives, {});
  for (const std::size_t index : drawn) {
    Node& primitive = primitives.emplace_back(all[index]);
    keep_only(primitive, {"attributes", "indices", "material", "mode"});
    std::erase_if(member(primitive, "attributes").parts,
                  [](const Node& each) { return !std::ranges::contains(attribute_layouts, each.key, &Layout::key); });
  }
  return mesh;
}

/// assimp crashes on a media type with no slash. The bytes say what an image is, so any type will do.
void restate_type(Node& image) {
  member(image, "mimeType").value = "image/png";
  if (auto* uri = std::get_if<std::string>(&member(image, "uri").value); uri && uri->starts_with("data:"))
    uri->replace(0, uri->find(','), "data:image/png;base64");
}

Node reduce(Node root, const Checker& checked) {
  keep_only(root, {"scene", "scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers", "materials", "textures",
                   "images"});
  for (Node& scene : member(root, "scenes").parts) keep_only(scene, {"nodes"});
  for (Node& node : member(root, "nodes").parts)
    keep_only(node, {"children", "mesh", "matrix", "translation", "rotation", "scale"});
  for (Node& texture : member(root, "textures").parts) keep_only(texture, {"source", "extensions"});
  for (Node& image : member(root, "images").parts) restate_type(image);
  std::vector<Node>& meshes = member(root, "meshes").parts;
  for (const auto& [index, drawn] : checked.drawn) meshes[index] = reduce_mesh(std::move(meshes[index]), drawn);
  for (const auto& [index, path] : checked.buffer_files)
    member(member(root, "buffers").parts[index], "uri").value = std::filesystem::absolute(path).string();
  for (const char* key : {"materials", "images"})
    for (std::size_t index = 0; Node& each : member(root, key).parts)
      member(each, "name").value = std::to_string(index++);

  root.parts.push_back({Node::Table(), {{.value = "2.0", .key = "version"}}, "asset"});
  // These two decide which images are loaded.
  root.parts.push_back({Node::Array(),
                        {{.value = "EXT_texture_webp"}, {.value = "KHR_materials_pbrSpecularGlossiness"}},
                        "extensionsUsed"});
  normalize(root);
  return root;
}

}  // namespace

VettedModel vet(const GltfFile& file) {
  Checker checker(file);
  checker.check();
  VettedModel vetted{.bytes = to_json(Field({.root = reduce(file.root().node(), checker)})),
                     .triangles = checker.triangles,
                     .files = {file.path()},
                     .warnings = {checker.warnings.begin(), checker.warnings.end()}};
  for (const auto& [index, path] : checker.buffer_files) vetted.files.push_back(path);
  if (!file.binary().empty() && !file.list("buffers").empty() && !file.list("buffers")[0].find("uri")) {
    vetted.bytes = pack_glb(std::move(vetted.bytes), file.binary());
    vetted.extension = "glb";
  }
  return vetted;
}

}  // namespace lacquer::models
