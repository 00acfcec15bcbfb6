#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "glsl/builtin_uniforms.h"
#include "shader/ir/build.h"
#include "sprites/quad_stage.h"

namespace lacquer::sprites {
namespace {

using namespace ir;

/// WebGPU promises 16. One is the pipeline's own.
constexpr std::size_t max_varyings = 15;

ExprRef call_part(std::string_view name, std::vector<ExprRef> args) {
  return call(sprite_module().function(name), std::move(args));
}

std::vector<std::string> names_in(const Type& type) {
  std::vector<std::string> names;
  for (const Member& each : type.structure->members) names.push_back(each.name);
  return names;
}

/// Null if the struct has none of that name.
ExprRef member_named(const ExprRef& value, std::string_view name) {
  const std::vector<std::string> names = names_in(value->type);
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? nullptr : member(value, static_cast<std::uint32_t>(found - names.begin()));
}

bool is_position(const Port& port) { return port.interface.builtin == "position"; }

class Joiner {
 public:
  Joiner(const QuadStage& vertex, const QuadStage& fragment, bool is_usual)
      : vertex_(vertex), fragment_(fragment), is_usual_(is_usual) {
    std::vector<Member> members{
        {.name = "position", .type = vector_type(Scalar::f32, 4), .interface = {.builtin = "position"}},
        {.name = "intensity", .type = scalar_type(Scalar::f32), .interface = {.location = 0, .interpolation = "flat"}}};
    for (const Port& input : fragment.inputs) {
      if (!input.interface.builtin.empty()) continue;
      if (passed_.size() == max_varyings)
        fail(Code::limit, input.where, fmt::format("a quad's shader can have {} varyings", max_varyings));
      passed_.push_back(&source_of(input));
      members.push_back(varying(input, static_cast<std::uint32_t>(passed_.size())));
    }
    varyings_ = struct_type(make_struct("Passed", std::move(members)));
  }

  FunctionRef vertex_entry() const {
    const VariableRef sprite = sprite_module().function("vertex")->parameters[0];
    Block body;
    const ExprRef corner = let(body, "corner", call_part("corner_of", {use(sprite)}));
    for (const Port& input : vertex_.inputs) body.push_back({Assign{use(input.variable), attribute(corner, input)}});
    body.push_back({Evaluate{call(vertex_.main, {})}});

    const auto position = std::ranges::find_if(vertex_.outputs, is_position);
    if (position == vertex_.outputs.end())
      fail(Code::contract, vertex_.main->where, "the vertex shader does not set gl_Position");
    std::vector values{call_part("flatten", {use(position->variable)}), member_named(use(sprite), "intensity")};
    for (const Port* output : passed_) values.push_back(use(output->variable));
    body.push_back({Return{construct(varyings_, std::move(values))}});
    return make_function({.name = "vertex",
                          .parameters = {sprite},
                          .result = varyings_,
                          .body = std::move(body),
                          .stage = Stage::vertex});
  }

  FunctionRef fragment_entry() const {
    const VariableRef given = make_variable({.kind = Variable::Kind::parameter, .name = "passed", .type = varyings_});
    Block body;
    std::uint32_t next = 2;
    for (const Port& input : fragment_.inputs) {
      const std::string& builtin = input.interface.builtin;
      if (!builtin.empty() && !is_position(input) && builtin != "front_facing")
        fail(Code::unsupported, input.where, fmt::format("a quad's shader has no {}", builtin));
      const ExprRef value = builtin == "front_facing" ? constant(input.variable->type, true)
                                                      : member(use(given), builtin.empty() ? next++ : 0);
      body.push_back({Assign{use(input.variable), value}});
    }
    body.push_back({Evaluate{call(fragment_.main, {})}});
    const ExprRef light = call_part("to_light", {color(), member(use(given), 1)});
    body.push_back({Return{light}});
    return make_function({.name = "fragment",
                          .parameters = {given},
                          .result = light->type,
                          .body = std::move(body),
                          .stage = Stage::fragment,
                          .result_interface = {.location = 0}});
  }

 private:
  /// By location if both have one, or else by name. GLSL that has no vertex shader may use names of its own.
  const Port& source_of(const Port& input) const {
    const Type& type = input.variable->type;
    const std::vector<Port>& outputs = vertex_.outputs;
    auto found = std::ranges::find_if(outputs, [&](const Port& output) {
      const auto &from = output.interface.location, &to = input.interface.location;
      return !is_position(output) && (from && to ? from == to : output.name == input.name);
    });
    if (found == outputs.end() && is_usual_ && !input.interface.location)
      found = std::ranges::find_if(outputs,
                                   [&](const Port& each) { return !is_position(each) && each.variable->type == type; });
    if (found == outputs.end() || found->variable->type != type)
      fail(Code::contract, input.where, fmt::format("the vertex stage gives no {} '{}'", to_string(type), input.name),
           is_usual_ ? "the usual one gives uv (vec2), color (vec4), local (vec2) and world (vec2), at locations 0 to 3"
                     : "");
    return *found;
  }

  /// Interpolating at each sample makes the shader run for each, which smooths the lines that it draws.
  static Member varying(const Port& input, std::uint32_t location) {
    const Type& type = input.variable->type;
    if (type.kind > Type::Kind::vector || type.scalar == Scalar::boolean)
      fail(Code::unsupported, input.where, "a varying must be a number or a vector");
    Interface interface{.location = location, .interpolation = "perspective", .sampling = "sample"};
    if (!is_floating(type.scalar) || input.interface.interpolation == "flat")
      interface = {.location = location, .interpolation = "flat"};
    return {.name = fmt::format("varying{}", location), .type = type, .interface = interface};
  }

  static ExprRef attribute(const ExprRef& corner, const Port& input) {
    const ExprRef whole = member_named(corner, input.name);
    const ExprRef value = whole ? glsl::fit(whole, input.variable->type) : nullptr;
    if (!value)
      fail(Code::contract, input.where,
           fmt::format("a quad has no {} attribute '{}'", to_string(input.variable->type), input.name),
           "it has " + join(names_in(corner->type)));
    return value;
  }

  ExprRef color() const {
    const std::vector<Port>& outputs = fragment_.outputs;
    ExprRef value = outputs.size() == 1 ? use(outputs[0].variable) : nullptr;
    if (value && value->type.element)  // gl_FragData
      value =
          operate(Op::index, indexed_type(value->type), {value, constant(scalar_type(Scalar::i32), std::int64_t{0})});
    if (!value || value->type != vector_type(Scalar::f32, 4))
      fail(Code::contract, fragment_.main->where, "the fragment shader must give one colour, a vec4");
    return value;
  }

  const QuadStage& vertex_;
  const QuadStage& fragment_;
  bool is_usual_;
  std::vector<const Port*> passed_;  ///< The vertex stage's output for each varying.
  Type varyings_;
};

}  // namespace

std::vector<FunctionRef> join_stages(const std::optional<QuadStage>& vertex, const QuadStage& fragment) {
  static const QuadStage usual = wgsl_stage(sprite_module().function("usual_vertex"));
  const Joiner joiner(vertex ? *vertex : usual, fragment, !vertex);
  return {joiner.vertex_entry(), joiner.fragment_entry()};
}

}  // namespace lacquer::sprites
