#include "glsl/assembler.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "effects/quad.h"
#include "glsl/builtin_uniforms.h"
#include "glsl/compile.h"
#include "glsl/spirv/maker.h"
#include "shader/analysis/mutation.h"
#include "shader/ir/build.h"
#include "shader/ir/walk.h"
#include "shader/transform/transforms.h"

namespace lacquer::glsl {
namespace {

using ir::ExprRef;
using ir::FunctionRef;
using ir::VariableRef;
using Role = Declared::Role;
using Dialect = PassCode::Dialect;

std::string glsl_name(const ir::Type& type) {
  return type.rows > 1                    ? fmt::format("vec{}", type.rows)
         : type.scalar == ir::Scalar::f32 ? "float"
         : type.scalar == ir::Scalar::i32 ? "int"
                                          : "bool";
}

/// Keeps the author's name in the WGSL, for a uniform that is worked out.
ExprRef behind_function(std::string name, const ExprRef& value) {
  return call(ir::make_function({.name = std::move(name), .result = value->type, .body = {{ir::Return{value}}}}), {});
}

std::string channel_name(int index) { return fmt::format("iChannel{}", index); }

bool is_in_scope(const KnownUniform& known, Dialect dialect) {
  return known.scope != KnownUniform::Scope::transition || dialect == Dialect::transition;
}

/// Declares the names that the code uses, that Lacquer provides, and that it does not declare itself.
Tokens declare_missing(const PassCode& pass, const std::vector<Declared>& declared,
                       const std::vector<ParamName>& params) {
  std::map<std::string_view, Location> missing;
  for (const Tokens* part : {&pass.unit.tokens, &pass.before, &pass.after}) {
    for (const Token& token : *part)
      if (token.is_word()) missing.try_emplace(token.text, token.where);
  }
  if (missing.contains("iChannelResolution"))
    for (const std::string_view name : {"iChannel0", "iChannel1", "iChannel2", "iChannel3"})
      missing.try_emplace(name, pass.unit.start);
  for (const Declared& each : declared) missing.erase(each.name);

  Tokens tokens;
  const auto offer = [&](std::string_view name, std::string_view kind, std::string_view suffix = "") {
    const auto use = missing.extract(name);
    if (use && !find_function(pass.unit.tokens, name))
      tokens.append_range(generated(fmt::format("{} {}{};", kind, name, suffix), use.mapped()));
  };
  for (const ParamName& param : params) {
    if (std::ranges::none_of(declared, [&](const Declared& each) { return each.spelling() == param.name; })) {
      missing.erase(param.name);
      Tokens line = generated(fmt::format("uniform {} {};", glsl_name(param.type), param.name), param.where);
      modernize(line);
      tokens.append_range(line);
    }
  }
  for (const KnownUniform& known : known_uniforms())
    if (known.scope != KnownUniform::Scope::declared && is_in_scope(known, pass.dialect))
      offer(known.name, fmt::format("uniform {}", known.type));
  for (int i = 0; i < 4; ++i) offer(channel_name(i), "uniform sampler2D");
  offer("frag_color_", "out vec4");
  offer("frag_data_", "out vec4", "[1]");
  offer("uniforms", embedded_source("glsl/uniforms.glsl")->text);
  return tokens;
}

}  // namespace

wgsl::Shader with_comments(const Tokens& comments) {
  wgsl::Shader shader;
  for (const Token& comment : comments)
    if (comment.opens_line) shader.comments.push_back(comment.where);
  return shader;
}

const spirv::Global* Compiled::global(std::string_view name) const {
  const auto found = std::ranges::find(
      shader.globals, name, [](const spirv::Global& each) -> std::string_view { return each.variable->name; });
  return found == shader.globals.end() ? nullptr : &*found;
}

Assembler::Assembler(const SourceRef& source, const Tokens& comments)
    : shader_(with_comments(comments)),
      declared_(read_declarations(shader_.comments)),
      params_(param_names(shader_.comments)),
      inputs_(shader_, source) {
  // Lines that need what only the translation knows are written again.
  for (Annotation& line : Annotation::find_all(std::exchange(shader_.comments, {}))) {
    if (line.is("pass"))
      fail(Code::unsupported, line.where(), "a GLSL file is one pass", "for more, use WGSL, or ShaderToy's buffers");
    if (line.is("effect")) effect_line_ = line.rest();
    if (line.is("param") || line.is("image")) shader_.comments.push_back(line.where());
  }
}

Compiled compile_pass(PassCode code, const std::vector<ParamName>& params) {
  Compiled pass{std::move(code)};
  Unit& unit = pass.code.unit;
  modernize(unit.tokens);
  pass.declared = take_interface(unit.tokens, unit.comments);
  pass.is_vulkan = pass.code.dialect == Dialect::plain && unit.version >= 450 &&
                   std::ranges::none_of(pass.declared, [](const Declared& each) {
                     return each.role == Role::uniform || (each.role == Role::handle && !each.has_binding);
                   });
  const auto add_ours = [&](Tokens& tokens) {
    pass.declared.insert_range(pass.declared.begin(), take_interface(tokens));
  };
  add_ours(pass.code.before);
  add_ours(pass.code.after);
  Tokens tokens = declare_missing(pass.code, pass.declared, params);
  add_ours(tokens);
  for (Tokens* part : {&pass.code.before, &unit.tokens, &pass.code.after})
    tokens.append_range(std::exchange(*part, {}));
  unit.tokens = std::move(tokens);
  pass.shader = compile(unit);
  return pass;
}

ir::Function Assembler::make_entry(const Compiled& pass) {
  ir::Function entry =
      full_screen_entry(pass.code.name == "output" ? "fragment" : pass.code.name, pass.shader.main->where);
  spirv::Maker make;
  make.where = entry.where;
  const auto set = [&](const spirv::Global* global, const ExprRef& value) {
    if (global) entry.body.push_back({ir::Assign{make.use(global->variable), value}, entry.where});
  };
  ExprRef position = use(entry.parameters[0]);
  ExprRef uv = use(entry.parameters[1]);
  if (!pass.is_vulkan) {
    position =
        make.library("flip_position", {position, make.builtin("textureDimensions", {use(inputs_.source_texture())})});
    uv = make.library("flip_uv", {uv});
  }
  set(pass.global("gl_FragCoord"), position);
  set(pass.global("gl_FrontFacing"), make.number(ir::Scalar::boolean, true));

  const std::vector<VariableRef> used = ir::reach(pass.shader.main).globals;
  ExprRef color;
  for (const Declared& each : pass.declared) {
    const spirv::Global* global =
        each.role == Role::input || each.role == Role::output ? pass.global(each.name) : nullptr;
    if (!global || !std::ranges::contains(used, global->variable)) continue;
    const ir::Type& type = global->variable->type;
    if (each.role == Role::input) {
      const ExprRef value = type == uv->type ? uv : each.location ? quad_input(entry, *each.location, type) : nullptr;
      if (!value)
        fail(Code::contract, each.where, fmt::format("a full-screen pass has no input '{}'", each.name),
             "any vec2 input is the UV; others need the location and type that they have in Bevy's VertexOutput");
      set(global, value);
      continue;
    }
    if (color || each.location.value_or(0) != 0)
      fail(Code::contract, each.where, "an effect has one output, at location 0");
    color = type.element ? make.part(make.use(global->variable), 0) : make.use(global->variable);
    if (color->type == ir::vector_type(ir::Scalar::f32, 3))
      color = make.construct(entry.result, {color, make.number(ir::Scalar::f32, 1.0)});
    if (color->type != entry.result) fail(Code::contract, each.where, "the output must be a vec4 or a vec3");
  }
  if (!color) fail(Code::contract, entry.where, "the shader writes no colour", "set gl_FragColor, or an `out vec4`");
  entry.body.push_back({ir::Evaluate{call(pass.shader.main, {})}, entry.where});
  entry.body.push_back({ir::Return{color}, entry.where});
  return entry;
}

FunctionRef Assembler::bind_uniforms(const Compiled& pass, const FunctionRef& entry) {
  ir::VariableSet written;
  for (const FunctionRef& function : ir::reach(pass.shader.main).functions)
    written.merge(ir::mutated_in(function->body));
  std::vector<VariableRef> channels;
  for (int i = 0; i < 4; ++i) {
    const spirv::Global* channel = pass.global(channel_name(i));
    channels.push_back(channel && channel->sampler ? channel->variable : nullptr);
  }

  ir::PartSubstitution substitution;
  for (const Declared& each : pass.declared) {
    const spirv::Global* global = pass.global(each.name);
    const bool is_described = std::ranges::contains(params_, each.spelling(), &ParamName::name);
    if (each.role == Role::global && is_described)
      fail(Code::contract, each.where, fmt::format("'{}' has a @param line, so it must be a uniform", each.name),
           "or remove this declaration");
    if (each.role != Role::uniform || !global) continue;
    const VariableRef& variable = global->variable;
    if (written.contains(variable.get()))
      fail(Code::type, each.where,
           fmt::format("'{}' is a uniform, so it cannot be assigned, and its default must be a constant", each.name));
    const auto known = std::ranges::find(known_uniforms(), each.name, &KnownUniform::name);
    if (known == known_uniforms().end() || !is_in_scope(*known, pass.code.dialect) || variable->initializer ||
        is_described) {
      inputs_.add_param(variable, std::string(each.spelling()));
      continue;
    }
    const ExprRef value = fit(known->value(inputs_, each.name, channels), variable->type);
    if (!value) fail(Code::contract, each.where, fmt::format("'{}' must be a {}", each.name, known->type));
    substitution.replace(
        variable, value->op == ir::Op::variable || value->type.element ? value : behind_function(each.name, value));
  }
  for (const spirv::Global& global : pass.shader.globals) {
    if (global.variable->binding == uniforms_binding)
      substitution.replace(global.variable, inputs_.uniforms(*global.variable));
    else if (global.variable->binding)
      inputs_.add_param(global.variable, "");
  }
  return substitution.function(entry);
}

Channel Assembler::channel_of(const Compiled& pass, const Declared& texture) const {
  const auto has_file = [&](const Declared& each) {
    return std::ranges::contains(declared_.images, each.name,
                                 [](const Declarations::Image& image) { return image.name.text(); });
  };
  const auto first = std::ranges::find_if(pass.declared, [&](const Declared& each) {
    const spirv::Global* global = each.role == Role::handle ? pass.global(each.name) : nullptr;
    return global && global->variable->type.is(ir::Type::Kind::texture) && !has_file(each) &&
           (!each.name.starts_with("iChannel") || each.name == channel_name(0));
  });
  Channel channel;
  if (pass.code.channels.contains(texture.name) && !has_file(texture)) return pass.code.channels.at(texture.name);
  if (pass.code.channels.empty() && first != pass.declared.end() && first->name == texture.name)
    channel.image = "input";
  channel.reading.bottom_up = !pass.is_vulkan;
  if (to_lower(effect_line_).contains("sampler=")) channel.reading.sampling = declared_.sampling;
  return channel;
}

VariableRef Assembler::make_resource(const ir::Variable& original, std::string name) {
  ir::Variable resource = original;
  resource.name = std::move(name);
  resource.binding = {1, next_binding_++};
  shader_.module.globals.push_back(ir::make_variable(std::move(resource)));
  return shader_.module.globals.back();
}

FunctionRef Assembler::bind_textures(const Compiled& pass, const FunctionRef& entry) {
  const std::vector<VariableRef> used = ir::reach(entry).globals;
  const bool is_last = pass.code.name == "output";
  std::string pass_line = fmt::format("@pass {}{}", pass.code.name, is_last ? "" : " format=rgba32float");
  std::unordered_map<VariableRef, Reading> readings;
  ir::Substitution substitution;
  for (const Declared& each : pass.declared) {
    const spirv::Global* global = each.role == Role::handle ? pass.global(each.name) : nullptr;
    if (!global || !std::ranges::contains(used, global->variable)) continue;
    Channel channel = channel_of(pass, each);
    if (!channel.refusal.empty())
      fail(Code::unsupported, each.where, fmt::format("{} is {}", each.name, channel.refusal));
    for (const Declarations::Sampler& line : declared_.samplers)
      if (line.name.text() == each.name) channel.reading.sampling = line.sampling;
    readings[global->variable] = channel.reading;

    const std::string name = is_last ? each.name : fmt::format("{}_{}", pass.code.name, each.name);
    const VariableRef sampler = global->variable->type.is(ir::Type::Kind::sampler) ? global->variable : global->sampler;
    if (std::ranges::contains(used, sampler)) {
      const auto [filter, wrap] = channel.reading.sampling;
      substitution.replace(sampler, use(make_resource(*sampler, name + "_sampler")));
      annotate(fmt::format("@sampler {}_sampler filter={} wrap={}", name,
                           std::array{"nearest", "linear"}[std::to_underlying(filter)],
                           std::array{"clamp", "repeat", "mirror"}[std::to_underlying(wrap)]));
    }
    if (sampler == global->variable) continue;
    reads_frame_ |= channel.image == "input";
    substitution.replace(global->variable, use(channel.image == "input" ? inputs_.source_texture()
                                                                        : make_resource(*global->variable, name)));
    const auto is_its_line = [&](const Declarations::Image& line) { return line.name.text() == name; };
    if (channel.image.empty() && std::ranges::none_of(declared_.images, is_its_line))
      annotate(fmt::format("@image {}{}", name, channel.file.empty() ? "" : fmt::format(" file=\"{}\"", channel.file)));
    else if (!channel.image.empty() && channel.image != "input")
      pass_line += fmt::format(" {}={}", name, channel.image);
  }
  for (const Declarations::Sampler& line : declared_.samplers) {
    if (is_last && !pass.global(line.name.text()))
      fail(Code::unknown_name, line.name, fmt::format("the shader has no sampler '{}'", line.name.text()));
  }
  if (pass_line != "@pass output") annotate(pass_line);
  return substitution.function(orient(entry, readings, !pass.is_vulkan));
}

/// The site shows no alpha, and many shaders leave rubbish in it. One that works on the frame keeps the frame's.
FunctionRef Assembler::show_opaque(const FunctionRef& entry) {
  spirv::Maker make;
  make.where = entry->where;
  ExprRef alpha = make.number(ir::Scalar::f32, 1.0);
  if (reads_frame_) {
    const ExprRef pixel = make.convert(ir::Scalar::i32, make.swizzle(use(entry->parameters[0]), "xy"));
    alpha = make.part(make.builtin("textureLoad", {use(inputs_.source_texture()), pixel,
                                                   make.number(ir::Scalar::i32, std::int64_t{0})}),
                      3);
  }
  ir::Function shown = *entry;
  ExprRef& color = std::get<ir::Return>(shown.body.back().node).value;
  color = make.library("as_shown", {color, alpha});
  return ir::make_function(std::move(shown));
}

void Assembler::add(PassCode code) {
  const Compiled pass = compile_pass(std::move(code), params_);
  is_vulkan_ = pass.is_vulkan;
  FunctionRef entry = bind_uniforms(pass, ir::make_function(make_entry(pass)));
  entry = bind_textures(pass, ir::bind_handle_parameters(entry));
  if (pass.code.dialect == Dialect::toy && pass.code.name == "output") entry = show_opaque(entry);
  shader_.module.functions.push_back(std::move(entry));
}

wgsl::Shader Assembler::finish(std::string_view description) {
  annotate(fmt::format("@effect space={} {}", is_vulkan_ ? "linear" : "srgb",
                       effect_line_.empty() ? description : effect_line_));
  inputs_.finish();
  return std::move(shader_);
}

}  // namespace lacquer::glsl
