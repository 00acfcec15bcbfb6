#pragma once

// Graphs written in a line or two, and a project to keep them in.

#include <lacquer/glsl.h>
#include <lacquer/material.h>

#include <sstream>

#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer::testing {

inline PinValue number(double value) { return {PinType::number, {value}}; }
inline PinValue vec2(double x, double y) { return {PinType::vec2, {x, y}}; }
inline PinValue vec3(double x, double y, double z) { return {PinType::vec3, {x, y, z}}; }
inline PinValue color(double r, double g, double b, double a = 1) { return {PinType::color, {r, g, b, a}}; }
inline PinValue flag(bool value) { return {PinType::boolean, {value ? 1.0 : 0.0}}; }
inline PinValue text(std::string value) { return {.type = PinType::string, .text = std::move(value)}; }
inline PinValue image(std::string path) { return {.type = PinType::texture, .text = std::move(path)}; }

/// An output of a node.
struct From {
  std::uint64_t node = 0;
  std::string pin = "result";
};

struct GraphBuilder : MaterialGraph {
  /// Nodes are numbered from 1.
  std::uint64_t add(std::string type, std::map<std::string, PinValue> values = {},
                    const std::map<std::string, From>& inputs = {}) {
    nodes.push_back({.id = next_id, .type = std::move(type), .values = std::move(values)});
    for (const auto& [pin, from] : inputs) wires.push_back({from.node, from.pin, next_id, pin});
    return next_id++;
  }

  /// Into node 1.
  GraphBuilder& feed(const std::string& pin, const From& from) {
    wires.push_back({from.node, from.pin, 1, pin});
    return *this;
  }

  From texture(const std::string& path, const std::string& pin = "color", const std::string& type = "texture/sample") {
    return {add(type, {{"texture", image(path)}}), pin};
  }
  From param(const std::string& kind, const std::string& name, const PinValue& value) {
    return {add("param/" + kind, {{"name", text(name)}, {"default", value}}), "value"};
  }
  From call(const std::string& function, const std::map<std::string, From>& inputs = {}) {
    return {add("function/call", {{"function", text(function)}}, inputs), "out_0"};
  }
  From code(const std::string& statements, const std::map<std::string, From>& inputs = {}) {
    return {add("custom/code", {{"code", text(statements)}}, inputs)};
  }

  std::string json() const { return to_json(MaterialFile{.graph = *this}); }
  std::string function_json(std::string function) const {
    return to_json(
        MaterialFile{.kind = MaterialFile::Kind::function, .graph = *this, .function_name = std::move(function)});
  }
};

/// A graph whose output node is 1.
inline GraphBuilder graph_with(std::string output = "output/surface", std::map<std::string, PinValue> values = {}) {
  GraphBuilder graph;
  graph.add(std::move(output), std::move(values));
  return graph;
}

/// A project whose "images" are text files with the four bytes of one pixel, such as "128 64 255 255".
class Materials : public ::testing::Test {
 protected:
  static Result<Image> read_pixel(const std::string& path) {
    Image pixel{.size = {1, 1}};
    std::istringstream codes(contents_of(path));
    for (int code = 0; codes >> code;) pixel.pixels.push_back(static_cast<std::byte>(code));
    if (pixel.pixels.size() == 4) return pixel;
    return std::unexpected(Diagnostic{.code = Code::syntax, .message = "no image", .file = path});
  }

  std::string write(std::string_view name, std::string_view contents) const {
    return folder.write(name, contents).string();
  }
  Result<MaterialRef> try_compile(const MaterialGraph& graph) { return materials.compile(graph, path, &fault); }
  MaterialRef compile(const MaterialGraph& graph) { return unwrap(try_compile(graph)); }

  TemporaryFolder folder;
  std::string path = (folder / "a.material").string();
  Library library{{.read_image = read_pixel, .backends = glsl_backends()}};
  MaterialLibrary materials{library};
  std::optional<GraphFault> fault;
};

}  // namespace lacquer::testing
