#pragma once

#include <lacquer/node_type.h>
#include <lacquer/stack.h>
#include <lacquer/texture_data.h>

namespace lacquer {

struct MaterialProgram;

/// A compiled material with its values. It never changes, and belongs to no device.
struct Material {
  std::string name;
  std::string path;  ///< Of its file; empty if it has none.
  MaterialDomain domain = MaterialDomain::surface;
  Coverage coverage = Coverage::opaque;
  float cutoff = 0.5F;
  bool double_sided = false;
  std::vector<Param> params;
  std::vector<Value> values;              ///< One for each parameter.
  std::vector<MaterialTexture> textures;  ///< One for each of the program's. None is null.

  /// For the library's own use. Instances share their master's, and so do graphs that compute the same.
  std::shared_ptr<const MaterialProgram> program;
};
using MaterialRef = std::shared_ptr<const Material>;

/// An instance: the same material with other values. Nothing is compiled.
[[nodiscard]] Result<MaterialRef> with_values(const MaterialRef& material, const std::vector<Setting>& settings);

/// Stand-alone WGSL, with a fragment entry point that gives what the material says of each point. Its first line
/// has a digest, by which a graph whose `wgsl_path` names the file knows whether it is current.
[[nodiscard]] std::string to_wgsl(const Material& material);

/// glTF's metallic-roughness material. Each factor multiplies its texture, if it has one.
struct StandardMaterial {
  struct Map {
    MaterialTexture texture;
    int uv_set = 0;
    Vec2 offset{};
    Vec2 scale{1, 1};
    float rotation = 0;  ///< As in KHR_texture_transform.
  };

  std::string name;
  Vec4 base_color{1, 1, 1, 1};
  float metallic = 0;
  float roughness = 0.5F;
  Vec3 emissive{};
  float reflectance = 0.5F;
  float normal_strength = 1;
  float occlusion_strength = 1;
  float specular_transmission = 0;
  float diffuse_transmission = 0;
  float thickness = 0;
  float ior = 1.5F;
  float attenuation_distance = 1e37F;
  Vec3 attenuation_color{1, 1, 1};
  float clearcoat = 0;
  float clearcoat_roughness = 0.5F;
  float anisotropy_strength = 0;
  float anisotropy_rotation = 0;
  Map base_color_map, metallic_roughness_map, normal_map, occlusion_map, emissive_map;
  Coverage coverage = Coverage::opaque;
  float cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
};

struct MaterialLibraryDesc {
  /// What texture and master paths start from. If empty: the nearest folder at or above the material's in which the
  /// path exists, and then the working folder.
  std::string project_root;
  /// Their `*.node.wgsl` files add node types. So do those in a material's own folder.
  std::vector<std::string> node_folders;
};

/// Where in a graph a compile failed.
struct GraphFault {
  std::uint64_t node = 0;
  std::string pin;
};

/// Reads and compiles materials, each once, or again when a Watcher of its Library sees one of their files change.
/// Copies share their contents. Not thread-safe.
class MaterialLibrary {
 public:
  explicit MaterialLibrary(Library library = Library(), MaterialLibraryDesc desc = {});

  /// A graph, an instance, or a code shader in any of the library's languages.
  [[nodiscard]] Result<MaterialRef> find(const std::string& path) const;
  /// `path` is where the graph would be saved: functions and textures are found from there, and errors name it.
  [[nodiscard]] Result<MaterialRef> compile(const MaterialGraph& graph, const std::string& path = {},
                                            std::optional<GraphFault>* fault = nullptr) const;
  /// An unlit material that shows one output of one node.
  [[nodiscard]] Result<MaterialRef> preview(const MaterialGraph& graph, std::uint64_t node, std::string_view pin,
                                            const std::string& path = {}) const;
  [[nodiscard]] Result<MaterialRef> standard(const StandardMaterial& desc) const;
  /// One to four layers, weighed by the channels of `splat`, or of the vertex colour, and sharpened by their heights.
  [[nodiscard]] Result<MaterialRef> blend_layers(const std::vector<MaterialRef>& layers,
                                                 const TextureRef& splat = nullptr) const;

  /// An image or a `.rmip` file.
  [[nodiscard]] Result<TextureRef> texture(const std::string& path, TextureRole role) const;

  /// Adds the node types of a WGSL text, in place of others of their names. An absolute `name` is taken as its path.
  Result<std::vector<NodeTypeRef>> add_nodes(const std::string& name, std::string text);
  /// All that a material in `folder` can use, by name.
  [[nodiscard]] Result<std::vector<NodeTypeRef>> node_types(const std::string& folder = {}) const;

  /// For a Watcher: reads again what `find` has been asked for, and says whether it would now give anything else.
  Reload refresh();
  /// Of the library, at the last refresh.
  [[nodiscard]] std::uint64_t revision() const;

  [[nodiscard]] const Library& library() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace lacquer
