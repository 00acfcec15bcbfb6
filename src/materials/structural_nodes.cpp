#include "materials/structural_nodes.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "materials/parts.h"
#include "shader/wgsl/lexer.h"

namespace lacquer {
namespace {

using enum PinType;
using Pins = std::vector<Pin>;

Pin pin(std::string name, PinType type, std::array<double, 4> numbers = {}, std::string description = {}) {
  return {
      .name = std::move(name), .type = type, .default_value = {type, numbers}, .description = std::move(description)};
}

Pin slider(std::string name, double value, double min, double max, std::string description) {
  Pin made = pin(std::move(name), number, {value}, std::move(description));
  made.min = min;
  made.max = max;
  return made;
}

Pin setting(Pin made) {
  made.is_setting = true;
  return made;
}

Pin text(std::string name, std::string value, std::string description) {
  return setting({.name = std::move(name),
                  .type = string,
                  .default_value = {.type = string, .text = std::move(value)},
                  .description = std::move(description)});
}

Pins numbered(std::string_view stem) {
  Pins pins;
  for (const int i : {0, 1, 2, 3}) pins.push_back(pin(fmt::format("{}_{}", stem, i), vec4));
  return pins;
}

/// Their defaults are what is rendered when they are left alone.
Pins lit_pins(double grey) {
  Pin normal = pin("normal", vec3, {}, "In world space; one from a normal map is converted");
  normal.fallback = "normal";
  return {pin("base_color", color, {grey, grey, grey, 1}, "Multiplied by the vertex colour"),
          slider("metallic", 0, 0, 1, "0 for a dielectric, 1 for a metal"),
          slider("roughness", 0.5, 0, 1, "Perceptual: its square is GGX's alpha"), normal};
}

Pin alpha_pin() { return slider("alpha", 1, 0, 1, "If set, takes the place of the colour's alpha"); }

Pins shaded_pins(Pins more) {
  Pins pins = lit_pins(1);
  pins.append_range(Pins{pin("emissive", vec3, {}, "Linear, and may be above 1"),
                         slider("ao", 1, 0, 1, "Scales indirect diffuse light"), alpha_pin()});
  pins.append_range(std::move(more));
  return pins;
}

std::vector<NodeType> output_nodes() {
  Pins terrain = lit_pins(0.5);
  terrain.push_back(slider("height", 0.5, 0, 1, "Where layers meet, the higher one shows"));
  return {
      {"output/surface", "A metallic-roughness surface",
       shaded_pins({pin("reflectance", vec3, {0.5, 0.5, 0.5}, "A dielectric reflects 0.16 times its square"),
                    slider("specular_transmission", 0, 0, 1, "Light that goes through, as in glass"),
                    slider("diffuse_transmission", 0, 0, 1, "Light that scatters through, as in a leaf"),
                    slider("thickness", 0, 0, 10, "How far light travels inside"),
                    slider("ior", 1.5, 1, 3, "The index of refraction"),
                    pin("attenuation_distance", number, {1e37}, "Where white light has the attenuation colour"),
                    pin("attenuation_color", vec3, {1, 1, 1}, "What is left of white light at that distance"),
                    slider("clearcoat", 0, 0, 1, "A layer of varnish"),
                    slider("clearcoat_roughness", 0.5, 0, 1, "Perceptual"),
                    slider("anisotropy_strength", 0, 0, 1, "Stretches highlights along the tangent"),
                    pin("anisotropy_rotation", number, {}, "In radians, from the tangent")})},
      {"output/terrain_layer", "One layer of painted terrain", terrain},
      {"output/vegetation", "A surface whose vertices move",
       shaded_pins({pin("vertex_offset", vec3, {}, "Added to each vertex, in world space")})},
      {"output/unlit",
       "A colour that light does not change",
       {pin("color", color, {1, 1, 1, 1}, "Multiplied by the vertex colour"), alpha_pin()}},
  };
}

NodeType param_node(std::string_view kind, PinType type, std::array<double, 4> numbers = {}) {
  return {fmt::format("param/{}", kind),
          "A value that an instance can change",
          {text("name", fmt::format("{}Param", to_string(type)), "Nodes of one name share one value"),
           setting(pin("default", type, numbers))},
          {pin("value", type)}};
}

std::vector<NodeType> make_nodes() {
  Pins call_inputs = numbered("in");
  call_inputs.push_back(text("function", "", "The name in a .material_function file of the material's folder"));
  std::vector<NodeType> nodes{
      param_node("float", number),
      param_node("color", color, {1, 1, 1, 1}),
      param_node("vec2", vec2),
      param_node("vec3", vec3),
      param_node("vec4", vec4),
      param_node("bool", boolean),
      {"function/input_point", "What a function is given", {}, numbered("in")},
      {"function/output_point", "What a function gives back", numbered("out")},
      {"function/call", "Runs a material function", call_inputs, numbered("out")},
      {.name = "control/static_switch",
       .description = "One of two values. If the choice is constant, the other is not compiled",
       .inputs = {pin("a", vec4, {1, 1, 1, 1}), pin("b", vec4, {0, 0, 0, 1}), pin("use_a", boolean, {1})},
       .outputs = {pin("result", vec4)},
       .code = std::make_shared<const NodeCode>(graph_part("choose"), std::vector<NodeCode::Output>(1))},
      {"custom/code",
       "WGSL statements that set `result`",
       {text("code", "result = a;", "It sees a, b, c, d, `globals` and `view`"), pin("a", vec4, {0, 0, 0, 1}),
        pin("b", vec4), pin("c", vec4), pin("d", vec4)},
       {pin("result", vec4), pin("rgb", vec3), pin("x", number), pin("y", number), pin("z", number), pin("w", number)}},
  };
  nodes.append_range(output_nodes());
  return nodes;
}

/// Statements are whole tokens in matched braces, with no directive, so they cannot reach outside their function.
void check_enclosed(const SourceRef& code) {
  std::vector<std::string_view> open;
  for (const wgsl::Token& token : wgsl::tokenize(code->text)) {
    if (token.kind == wgsl::Token::Kind::invalid || token.is("#") || (token.is("}") && open.empty()))
      wgsl::fail_expected(code, token, "a statement");
    if (token.is("{")) open.push_back(token.span);
    if (token.is("}")) open.pop_back();
  }
  if (!open.empty()) fail(Code::syntax, Location{code}.of(open.back()), "this '{' is never closed");
}

/// An error's line is counted from the start of the statements.
Result<ir::FunctionRef> read_statements(const SourceRef& code) {
  if (Result<> enclosed = capture([&] { check_enclosed(code); }); !enclosed) return std::unexpected(enclosed.error());
  std::string text = embedded_source("materials/custom_code.wgsl")->text;
  const std::size_t last_line = text.rfind('\n', text.size() - 2) + 1;
  const auto lines_before = static_cast<int>(std::count(text.begin(), text.begin() + last_line, '\n'));
  text.insert(last_line, code->text + '\n');
  return capture([&] { return wgsl::read(make_source(code->name, text)).module.function("custom_code"); })
      .transform_error([&](Diagnostic error) {
        const Location place = locate(code, error.line - lines_before, error.column);
        const bool is_inside = error.line > lines_before && place.offset < code->text.size();
        if (!is_inside) return diagnose(error.code, Location(code, code->text.size()), error.message, error.hint);
        error.line -= lines_before;
        return error;
      });
}

}  // namespace

const std::vector<NodeTypeRef>& structural_nodes() {
  static const std::vector<NodeTypeRef> all = [] {
    std::vector<NodeTypeRef> shared;
    for (NodeType& type : make_nodes()) shared.push_back(std::make_shared<const NodeType>(std::move(type)));
    return shared;
  }();
  return all;
}

NodeTypeRef structural_node(std::string_view name) {
  const auto found = std::ranges::find(structural_nodes(), name, &NodeType::name);
  return found == structural_nodes().end() ? nullptr : *found;
}

NodeTypeRef custom_code_node(const std::string& statements) {
  NodeType type = *structural_node("custom/code");
  const std::string& code = trim(statements).empty() ? type.inputs[0].default_value.text : statements;
  Result<ir::FunctionRef> function =
      capture([&] { return make_source("custom/code", code); }).and_then(read_statements);
  if (!function) {
    Diagnostic error = std::move(function.error());
    if (error.line > 0) error.message = fmt::format("line {}, column {}: {}", error.line, error.column, error.message);
    error.file.clear();
    throw Failure(std::move(error));
  }
  NodeCode made{.function = as_helper(*function, "custom_code")};
  for (const Pin& output : type.outputs) made.outputs.push_back({.lanes = output.name == "result" ? "" : output.name});
  type.code = std::make_shared<const NodeCode>(std::move(made));
  return std::make_shared<const NodeType>(std::move(type));
}

}  // namespace lacquer
