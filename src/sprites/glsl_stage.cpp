// WebGL 1's vertex and fragment shaders, with the attributes and uniforms that macroquad gives them.

#include <algorithm>

#include "base/failure.h"
#include "glsl/assembler.h"
#include "glsl/builtin_uniforms.h"
#include "shader/analysis/mutation.h"
#include "shader/ir/build.h"
#include "shader/ir/walk.h"
#include "shader/transform/transforms.h"
#include "sprites/quad_stage.h"

namespace lacquer::sprites {
namespace {

using namespace ir;
using Role = glsl::Declared::Role;

/// Each uniform that is filled in, and the function of sprite.wgsl that gives it.
const std::map<std::string_view, std::string_view> filled_in{
    {"Model", "model"},
    {"Projection", "projection"},
    {"_Time", "times"},
    {"time", "times"},
    {"u_time", "times"},
    {"uTime", "times"},
    {"iTime", "times"},
    {"resolution", "screen_size"},
    {"u_resolution", "screen_size"},
    {"uResolution", "screen_size"},
    {"iResolution", "screen_size"},
    {"u_screen_size", "screen_size"},
};

constexpr std::string_view clip_position = "clip_position_";

/// With plain globals for its built-in outputs, a vertex shader compiles as a fragment shader does.
glsl::PassCode as_fragment_code(glsl::Unit unit) {
  for (glsl::Token& token : unit.tokens) {
    if (token == "varying") token.text = "out";
    if (token == "gl_Position") token.text = clip_position;
    if (token == "gl_PointSize") token.text = "point_size_";
  }
  glsl::PassCode code{std::move(unit)};
  code.before = glsl::generated(fmt::format("out vec4 {}; float point_size_;", clip_position), code.unit.start);
  return code;
}

class Translator {
 public:
  Translator(glsl::Compiled compiled, const std::vector<ParamName>& params, Injector& inputs)
      : compiled_(std::move(compiled)),
        params_(params),
        inputs_(inputs),
        main_(bind_handle_parameters(compiled_.shader.main)),
        used_(reach(main_).globals) {
    for (const FunctionRef& function : reach(main_).functions) written_.merge(mutated_in(function->body));
  }

  QuadStage run() {
    for (const glsl::Declared& each : compiled_.declared) {
      const spirv::Global* global = compiled_.global(each.name);
      if (!global) continue;
      const bool is_used = std::ranges::contains(used_, global->variable);
      Port port{each.name, {.location = each.location}, global->variable, each.where};
      if (each.name == clip_position) port.interface.builtin = "position";

      if (each.role == Role::uniform) bind_uniform(each, global->variable);
      if (each.role == Role::handle && is_used) bind_texture(each, *global);
      if (each.role == Role::input && is_used) stage_.inputs.push_back(port);
      if (each.role == Role::output && (is_used || each.name != clip_position)) stage_.outputs.push_back(port);
    }

    Block body;
    if (const spirv::Global* facing = compiled_.global("gl_FrontFacing"))
      stage_.inputs.push_back({"facing", {.builtin = "front_facing"}, facing->variable});
    if (const spirv::Global* pixel = compiled_.global("gl_FragCoord")) {
      stage_.inputs.push_back({"pixel", {.builtin = "position"}, pixel->variable, main_->where});
      const ExprRef flipped = call(sprite_module().function("from_bottom_left"), {use(pixel->variable)});
      body.push_back({Assign{use(pixel->variable), flipped}});
    }
    body.push_back({Evaluate{call(substitution_.function(glsl::orient(main_, readings_, true)), {})}});
    stage_.main = make_function({.name = "run_main", .body = std::move(body), .where = main_->where});
    return std::move(stage_);
  }

 private:
  void bind_uniform(const glsl::Declared& declared, const VariableRef& variable) {
    if (written_.contains(variable.get()))
      fail(Code::type, declared.where, fmt::format("'{}' is a uniform, so it cannot be assigned", declared.name));
    const auto known = filled_in.find(declared.name);
    if (known == filled_in.end() || variable->initializer ||
        std::ranges::contains(params_, declared.spelling(), &ParamName::name))
      return inputs_.add_param(variable, std::string(declared.spelling()));
    const FunctionRef function = sprite_module().function(known->second);
    const ExprRef value = glsl::fit(call(function, {}), variable->type);
    if (!value)
      fail(Code::contract, declared.where,
           fmt::format("'{}' must be a {}", declared.name, to_string(function->result)));
    substitution_.replace(variable, value);
  }

  void bind_texture(const glsl::Declared& declared, const spirv::Global& global) {
    if (!readings_.empty() || !global.sampler)
      fail(Code::unsupported, declared.where, "a quad has one texture, its atlas, which is a sampler2D");
    readings_[global.variable] = {.bottom_up = false};
    substitution_.replace(global.variable, use(inputs_.source_texture()));
    substitution_.replace(global.sampler, use(sprite_module().global("nearest")));
  }

  glsl::Compiled compiled_;
  const std::vector<ParamName>& params_;
  Injector& inputs_;
  FunctionRef main_;
  std::vector<VariableRef> used_;
  VariableSet written_;
  std::unordered_map<VariableRef, glsl::Reading> readings_;
  PartSubstitution substitution_;
  QuadStage stage_;
};

}  // namespace

QuadStage glsl_stage(glsl::Unit unit, Stage stage, const std::vector<ParamName>& params, Injector& inputs) {
  if (!glsl::find_function(unit.tokens, "main")) fail(Code::contract, unit.start, "the shader has no `void main()`");
  glsl::PassCode code = stage == Stage::vertex ? as_fragment_code(std::move(unit)) : glsl::PassCode{std::move(unit)};
  return Translator(glsl::compile_pass(std::move(code), params), params, inputs).run();
}

}  // namespace lacquer::sprites
