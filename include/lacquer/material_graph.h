#pragma once

// Material graphs as plain data, and their files. Nothing here is checked against the node types.

#include <lacquer/diagnostic.h>
#include <lacquer/space.h>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace lacquer {

/// The type of a pin, or the tag of a stored value.
enum class PinType { none, number, vec2, vec3, vec4, color, boolean, integer, texture, string };

struct PinValue {
  PinType type = PinType::none;
  std::array<double, 4> numbers{};
  std::string text;  ///< Of a string, or a texture's path.

  bool operator==(const PinValue&) const = default;
};

/// Members of a JSON object that Lacquer does not know, as JSON text by key. Saving writes them back.
using UnknownFields = std::map<std::string, std::string>;

enum class MaterialDomain { surface, terrain_layer, vegetation, unlit };
enum class Coverage { opaque, mask, blend };

struct MaterialGraph {
  struct Node {
    std::uint64_t id = 0;
    std::string type;  ///< Such as "math/add".
    Vec2 position{};
    std::map<std::string, PinValue> values;  ///< Of its input pins and its settings.
    UnknownFields unknown;

    bool operator==(const Node&) const = default;
  };

  struct Wire {
    std::uint64_t from_node = 0;
    std::string from_pin;
    std::uint64_t to_node = 0;
    std::string to_pin;
    UnknownFields unknown;

    bool operator==(const Wire&) const = default;
  };

  struct Comment {
    std::uint64_t id = 0;
    Vec4 rect{};  ///< x, y, width, height.
    std::string text;
    std::array<std::uint8_t, 3> color{};
    UnknownFields unknown;

    bool operator==(const Comment&) const = default;
  };

  std::string name;
  MaterialDomain domain = MaterialDomain::surface;
  Coverage coverage = Coverage::opaque;
  float cutoff = 0.5F;  ///< Of a mask.
  bool double_sided = false;
  std::vector<Node> nodes;
  std::vector<Wire> wires;
  std::vector<Comment> comments;
  std::uint64_t next_id = 1;
  std::string wgsl_path;  ///< Of a precompiled shader, from the project's root. May be empty.
  UnknownFields unknown;
  UnknownFields mask_unknown;  ///< Beside the cutoff.

  bool operator==(const MaterialGraph&) const = default;
};

/// What a `.material`, `.material_instance`, `.material_bp` or `.material_function` file holds.
struct MaterialFile {
  enum class Kind { master, instance, function };

  Kind kind = Kind::master;
  MaterialGraph graph;                        ///< Of a master or a function.
  std::string function_name;                  ///< Of a function.
  std::string master;                         ///< Of an instance: a path from the project's root.
  std::map<std::string, PinValue> overrides;  ///< Of an instance.
  UnknownFields unknown;                      ///< Of an instance or a function.

  bool operator==(const MaterialFile&) const = default;
};

[[nodiscard]] Result<MaterialFile> read_material_file(const std::string& path);
/// `name` is for errors.
[[nodiscard]] Result<MaterialFile> parse_material_file(std::string text, const std::string& name);
/// Reads back as the same file. A blueprint is written in the present schema.
[[nodiscard]] std::string to_json(const MaterialFile& file);

}  // namespace lacquer
