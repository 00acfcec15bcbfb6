#include "effects/inject.h"

#include <algorithm>

#include "base/failure.h"
#include "base/schema.h"
#include "effects/filter_shader.h"
#include "effects/passes.h"
#include "shader/ir/build.h"
#include "shader/ir/number.h"
#include "shader/limits.h"
#include "shader/reflect.h"

namespace lacquer {
namespace {

using ir::ExprRef;
using ir::Scalar;
using ir::Type;
using ir::VariableRef;

VariableRef make_uniform(std::string name, Type type, const Location& where,
                         std::optional<ir::BindingPoint> binding = {}) {
  return ir::make_variable({.kind = ir::Variable::Kind::global,
                            .name = std::move(name),
                            .type = std::move(type),
                            .where = where,
                            .space = ir::AddressSpace::uniform,
                            .access = ir::Access::read,
                            .binding = binding});
}

VariableRef bound_at(const ir::Module& module, ir::BindingPoint binding) {
  for (const VariableRef& global : ir::bindings_of(module))
    if (global->binding == binding) return global;
  return nullptr;
}

[[noreturn]] void refuse_more_params(const Location& where) {
  fail(Code::limit, where, fmt::format("a shader can have {} parameters", limits::struct_members));
}

/// A buffer cannot hold a bool.
Type stored_type(const Type& type) {
  return type.scalar == Scalar::boolean ? with_leaf_scalar(type, Scalar::u32) : type;
}

/// The name and type of each member, column or element; nothing for a scalar or a vector.
std::vector<std::pair<std::string, Type>> parts_of(const std::string& name, const Type& type) {
  std::vector<std::pair<std::string, Type>> parts;
  if (type.structure) {
    for (const ir::Member& member : type.structure->members)
      parts.emplace_back(name.empty() ? member.name : fmt::format("{}_{}", name, member.name), member.type);
  } else if (type.kind >= Type::Kind::matrix) {
    for (std::size_t i = 0; i < std::min<std::size_t>(indexed_count(type), limits::struct_members + 1); ++i)
      parts.emplace_back(fmt::format("{}_{}", name, i), indexed_type(type));
  }
  return parts;
}

std::string param_line(const std::string& name, const Type& type, std::span<const ir::Number> value) {
  std::string line = fmt::format("@param {} ", name);
  if (type.rows > 1)
    line += fmt::format("vec{}", type.rows);
  else
    line += type.scalar == Scalar::boolean ? "bool" : is_integral(type.scalar) ? "int" : "float";
  for (std::size_t i = 0; i < type.rows; ++i) {
    const double number = value.empty() ? 0 : ir::number_as_double(value[i]);
    line += is_floating(type.scalar) ? fmt::format(" {}", static_cast<float>(number)) : fmt::format(" {}", number);
  }
  return line;
}

}  // namespace

std::vector<ParamName> param_names(std::span<const Location> comments) {
  std::vector<ParamName> names;
  for (Annotation& line : Annotation::find_all(comments)) {
    if (!line.is("param") || line.peek().length == 0) continue;
    const Location name = line.word("a name");
    const std::optional<ParamType> type = param_type_named(line.peek().text());
    if (!type) continue;
    const Scalar scalar = type == ParamType::boolean   ? Scalar::boolean
                          : type == ParamType::integer ? Scalar::i32
                                                       : Scalar::f32;
    if (names.size() == limits::struct_members) refuse_more_params(name);
    if (!std::ranges::contains(names, name.text(), &ParamName::name))
      names.emplace_back(std::string(name.text()), vector_type(scalar, components_of(*type)), name);
  }
  return names;
}

Injector::Injector(wgsl::Shader& shader, SourceRef source)
    : shader_(shader), source_(std::move(source)), described_(param_names(shader.comments)) {}

void Injector::add_param(const VariableRef& variable, std::string name) {
  loose_.push_back({variable, std::move(name)});
}

ExprRef Injector::fed(const std::string& name, Feed feed) {
  const Type type = feed == Feed::frame ? scalar_type(Scalar::i32) : vector_type(Scalar::f32, components_of(feed));
  ir::Variable variable = *make_uniform(name, type, {source_});
  if (feed == Feed::delta_time) variable.initializer = ir::constant(type, 1.0 / 60);
  loose_.push_back(
      {ir::make_variable(std::move(variable)), name, fmt::format(" feed={} hidden=true", to_string(feed))});
  return ir::use(loose_.back().variable);
}

VariableRef Injector::source_texture() {
  if (!source_texture_) source_texture_ = bound_at(shader_.module, source_binding);
  if (!source_texture_) {
    ir::Variable texture = *make_uniform("source", {.kind = Type::Kind::texture}, {source_}, source_binding);
    texture.space = ir::AddressSpace::handle;
    shader_.module.globals.push_back(source_texture_ = ir::make_variable(std::move(texture)));
  }
  return source_texture_;
}

ExprRef Injector::resolution() {
  return construct(vector_type(Scalar::f32, 2),
                   {call("textureDimensions", vector_type(Scalar::u32, 2), {use(source_texture())})});
}

ExprRef Injector::uniforms(const ir::Variable& declared) {
  const auto refuse = [&](const Location& where) {
    fail(Code::contract, where, "group 3, binding 0 is for ShaderUniforms, and this is not part of it",
         "it has time (f32), delta_time (f32), resolution (vec2), mouse (vec4) and frame (u32), in that order");
  };
  if (!declared.type.structure || declared.space != ir::AddressSpace::uniform) refuse(declared.where);
  std::vector<ExprRef> values;
  for (const ir::Member& member : declared.type.structure->members) {
    const ExprRef value = member.offset == 0    ? fed("uniforms_time", Feed::time)
                          : member.offset == 4  ? fed("uniforms_delta_time", Feed::delta_time)
                          : member.offset == 8  ? resolution()
                          : member.offset == 16 ? fed("uniforms_mouse", Feed::mouse)
                          : member.offset == 32 ? fed("uniforms_frame", Feed::frame)
                                                : ir::constant(member.type, 0.0);
    const bool is_padding = member.offset > 32;
    const bool is_count = member.offset == 32 && member.type == scalar_type(Scalar::u32);
    if (!is_padding && !is_count && (value->type != member.type || value->op == ir::Op::constant)) refuse(member.where);
    values.push_back(is_padding ? construct(member.type) : is_count ? construct(member.type, {value}) : value);
  }
  return construct(declared.type, std::move(values));
}

void Injector::add_members(const Loose& loose, const std::string& name, const Type& type, std::size_t first_scalar) {
  const Location& where = loose.variable->where;
  if (type.kind > Type::Kind::vector) {
    for (const auto& [part, part_type] : parts_of(name, type))
      add_members(loose, part, part_type, std::exchange(first_scalar, first_scalar + scalar_count(part_type)));
    return;
  }
  if (const auto known = std::ranges::find(members_, name, &ir::Member::name); known != members_.end()) {
    if (known->type == stored_type(type)) return;
    fail(Code::contract, where,
         fmt::format("'{}' is {} here, but {} in the settings", name, to_string(type), to_string(known->type)));
  }
  if (members_.size() == limits::struct_members) refuse_more_params(where);
  members_.push_back({.name = name, .type = stored_type(type), .where = where});
  if (std::ranges::contains(described_, name, &ParamName::name)) return;
  const ExprRef& initial = loose.variable->initializer;
  annotate(param_line(
               name, type,
               initial ? std::span(initial->constant().scalars).subspan(first_scalar) : std::span<const ir::Number>()) +
           loose.options);
}

ExprRef Injector::value_of(const VariableRef& settings, const std::string& name, const Type& type) const {
  std::vector<ExprRef> parts;
  for (const auto& [part, part_type] : parts_of(name, type)) parts.push_back(value_of(settings, part, part_type));
  if (!parts.empty()) return construct(type, std::move(parts));
  const auto index = std::ranges::find(members_, name, &ir::Member::name) - members_.begin();
  const ExprRef stored = member(use(settings), static_cast<std::uint32_t>(index));
  return stored->type == type ? stored : construct(type, {stored});
}

void Injector::finish() {
  ir::Module& module = shader_.module;
  if (!loose_.empty()) {
    const VariableRef own = find_settings(module);
    if (own && own->type.structure) members_ = own->type.structure->members;
    if (own && !own->type.structure) members_.emplace_back(own->name, own->type, own->where);
    const auto own_count = static_cast<std::uint32_t>(members_.size());
    for (const Loose& each : loose_) add_members(each, each.name, each.variable->type, 0);
    const Location where = own ? own->where : Location{source_};
    const VariableRef settings =
        make_uniform("settings", struct_type(make_struct("Settings", members_, where)), where, settings_binding);

    ir::PartSubstitution substitution;
    for (const Loose& each : loose_)
      substitution.replace(each.variable, value_of(settings, each.name, each.variable->type));
    if (own) {
      std::vector<ExprRef> parts(own_count);
      for (std::uint32_t i = 0; i < own_count; ++i) parts[i] = member(use(settings), i);
      substitution.replace(own, own->type.structure ? construct(own->type, std::move(parts)) : parts[0]);
      std::erase(module.globals, own);
      std::erase(module.structs, own->type.structure);
    }
    substitute(module, substitution);
    module.globals.push_back(settings);
  }
  if (annotations_.empty()) return;
  const auto length = static_cast<std::uint32_t>(annotations_.size());
  shader_.comments.push_back(
      {make_source(source_->name + " (as WGSL)", std::move(annotations_), source_->on_disk), 0, length});
}

void substitute(ir::Module& module, ir::Rewriter& substitution) {
  for (ir::FunctionRef& function : module.functions) function = substitution.function(function);
}

wgsl::Shader read_with_inputs(const SourceRef& source, wgsl::ReadOptions options) {
  static const VariableRef standard = wgsl::read(embedded_source("lib/uniforms.wgsl")).module.global("uniforms");
  std::optional<std::vector<ParamName>> params;
  std::map<std::string, VariableRef> used;
  bool in_filter = false;
  options.provide = [&](std::string_view wanted, std::span<const Location> comments) -> VariableRef {
    if (!params) {
      in_filter = is_filter({}, comments);
      params = param_names(comments);
      if (in_filter) params->append_range(gradient_names(comments));
    }
    const auto param = std::ranges::find(*params, wanted, &ParamName::name);
    if (param == params->end()) return wanted == standard->name && !in_filter ? standard : nullptr;
    VariableRef& variable = used[param->name];
    if (!variable) variable = make_uniform(param->name, param->type, param->where);
    return variable;
  };
  wgsl::Shader shader = wgsl::read(source, options);
  if (is_filter(shader.module, shader.comments)) return shader;  // `adapt_filter` lays out its parameters.

  // A shader with stages of its own has bindings of its own.
  if (used.empty() && (ir::entry_points_of(shader.module).empty() ||
                       std::ranges::contains(shader.module.functions, ir::Stage::vertex, &ir::Function::stage)))
    return shader;
  Injector injector(shader, source);
  const bool has_settings = bound_at(shader.module, settings_binding) != nullptr;
  // Beside a settings struct, a name that nothing uses is a slip, and is left to be reported.
  for (const auto& [name, type, where] : param_names(shader.comments))
    if (used.contains(name) || !has_settings)
      injector.add_param(used.contains(name) ? used[name] : make_uniform(name, type, where), name);

  if (const VariableRef declared = bound_at(shader.module, uniforms_binding);
      declared && declared->space == ir::AddressSpace::uniform) {
    ir::PartSubstitution substitution;
    substitute(shader.module, substitution.replace(declared, injector.uniforms(*declared)));
    std::erase(shader.module.globals, declared);
  }
  injector.finish();
  return shader;
}

}  // namespace lacquer
