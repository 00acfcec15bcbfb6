#include "shader/wgsl/entry_point.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/failure.h"
#include "shader/ir/builtin.h"
#include "shader/ir/walk.h"
#include "shader/limits.h"

namespace lacquer::wgsl {
namespace {

using ir::Stage;
using Kind = ir::Type::Kind;

struct BuiltinValue {
  std::string_view name;
  std::string_view type;
  std::string_view roles;
};

constexpr auto builtin_values = std::to_array<BuiltinValue>({
    {"vertex_index", "u32", "vertex input"},
    {"instance_index", "u32", "vertex input"},
    {"clip_distances", "array<f32, 1 to 8>", "vertex output"},
    {"position", "vec4<f32>", "vertex output or fragment input"},
    {"front_facing", "bool", "fragment input"},
    {"frag_depth", "f32", "fragment output"},
    {"sample_index", "u32", "fragment input"},
    {"sample_mask", "u32", "fragment input or fragment output"},
    {"local_invocation_id", "vec3<u32>", "compute input"},
    {"local_invocation_index", "u32", "compute input"},
    {"global_invocation_id", "vec3<u32>", "compute input"},
    {"workgroup_id", "vec3<u32>", "compute input"},
    {"num_workgroups", "vec3<u32>", "compute input"},
    {"subgroup_invocation_id", "u32", "compute input or fragment input"},
    {"subgroup_size", "u32", "compute input or fragment input"},
    {"subgroup_id", "u32", "compute input"},
    {"num_subgroups", "u32", "compute input"},
});

const BuiltinValue& builtin_value(std::string_view name) {
  return *std::ranges::find(builtin_values, name, &BuiltinValue::name);
}

std::string_view name_of(Stage stage) {
  return std::array{"", "vertex", "fragment", "compute"}[std::to_underlying(stage)];
}

/// The inputs of an entry point, or its outputs.
class Ports {
 public:
  Ports(Stage stage, std::string_view direction) : role_(fmt::format("{} {}", name_of(stage), direction)) {}

  void add(const ir::Interface& interface, const ir::Type& type, const Location& where, bool is_member = false) {
    if (!interface.builtin.empty()) return add_builtin(interface.builtin, where);
    if (interface.location) return add_location(interface, type, where);
    if (is_member || !type.is(Kind::structure))
      fail(Code::type, where, fmt::format("a {} needs @location or @builtin", role_));
    for (const ir::Member& member : type.structure->members) add(member.interface, member.type, member.where, true);
    check_blend_sources(*type.structure);
  }

  bool has(std::string_view builtin) const { return builtins_.contains(builtin); }

 private:
  void add_builtin(std::string_view name, const Location& where) {
    const std::string_view roles = builtin_value(name).roles;
    if (!roles.contains(role_))
      fail(Code::type, where, fmt::format("@builtin({}) is a {}, not a {}", name, roles, role_));
    if (!builtins_.insert(name).second) fail(Code::type, where, fmt::format("@builtin({}) is used twice", name));
  }

  void add_location(const ir::Interface& interface, const ir::Type& type, const Location& where) {
    if (role_.starts_with("compute")) fail(Code::type, where, "a compute shader has no @location inputs");
    if (!locations_.emplace(*interface.location, interface.blend_source.value_or(0)).second)
      fail(Code::type, where, fmt::format("@location({}) is used twice", *interface.location));
    if ((role_ == "vertex output" || role_ == "fragment input") && ir::is_integral(type.scalar) &&
        interface.interpolation != "flat")
      fail(Code::type, where, "an integer cannot be interpolated", "add @interpolate(flat)");
  }

  void check_blend_sources(const ir::Struct& structure) const {
    std::vector<ir::Type> sources;
    for (const ir::Member& member : structure.members)
      if (member.interface.blend_source) sources.push_back(member.type);
    if (sources.empty()) return;
    if (role_ != "fragment output" || sources.size() != 2 || sources[0] != sources[1] || locations_.size() != 2)
      fail(Code::type, structure.where, "@blend_src needs a fragment output with just two values, of one type");
  }

  std::string role_;
  std::set<std::string_view> builtins_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> locations_;
};

void check_ports(const ir::Function& entry) {
  Ports inputs(entry.stage, "input");
  for (const ir::VariableRef& parameter : entry.parameters)
    inputs.add(parameter->interface, parameter->type, parameter->where);
  Ports outputs(entry.stage, "output");
  if (!entry.result.is(Kind::none)) {
    if (entry.stage == Stage::compute) fail(Code::type, entry.where, "a compute shader returns nothing");
    outputs.add(entry.result_interface, entry.result, entry.where);
  }
  if (entry.stage == Stage::vertex && !outputs.has("position"))
    fail(Code::type, entry.where, "a vertex shader must return @builtin(position)");
}

bool is_allowed(const ir::Builtin& builtin, Stage stage) {
  using Family = ir::Builtin::Family;
  if (builtin.takes_derivatives()) return stage == Stage::fragment;
  if (builtin.family == Family::synchronization) return stage == Stage::compute;
  return stage != Stage::vertex || builtin.family < Family::texture_write;
}

bool is_allowed(const ir::Variable& global, Stage stage) {
  if (global.space == ir::AddressSpace::workgroup) return stage == Stage::compute;
  if (global.space == ir::AddressSpace::storage) return stage != Stage::vertex || global.access == ir::Access::read;
  return stage != Stage::vertex || global.type.texture.kind != ir::TextureType::Kind::storage ||
         global.type.access == ir::Access::read;
}

void check_reach(const ir::FunctionRef& entry) {
  const auto refuse = [&](const Location& where, std::string_view what) {
    fail(Code::type, where,
         fmt::format("'{}' cannot be used in the {} shader '{}'", what, name_of(entry->stage), entry->name));
  };
  const ir::Reach reached = ir::reach(entry);
  for (const ir::FunctionRef& function : reached.functions) {
    ir::for_each_stmt(function->body, [&](const ir::Stmt& stmt) {
      if (stmt.as<ir::Discard>() && entry->stage != Stage::fragment) refuse(stmt.where, "discard");
    });
    ir::for_each_expr(function->body, [&](const ir::Expr& expr) {
      if (expr.op == ir::Op::builtin && !is_allowed(expr.builtin(), entry->stage))
        refuse(expr.where, expr.builtin().name);
      if (expr.op == ir::Op::variable && !is_allowed(*expr.variable(), entry->stage))
        refuse(expr.where, expr.variable()->name);
    });
  }
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::string_view> bound;
  for (const ir::VariableRef& global : reached.globals) {
    if (!global->binding) continue;
    const auto [group, binding] = *global->binding;
    const auto [first, is_new] = bound.emplace(std::pair(group, binding), global->name);
    if (is_new) continue;
    fail(Code::type, global->where,
         fmt::format("'{}' uses both '{}' and '{}' at @group({}) @binding({})", entry->name, first->second,
                     global->name, group, binding));
  }
}

}  // namespace

std::span<const std::string_view> builtin_value_names() {
  static constexpr auto names = [] {
    std::array<std::string_view, builtin_values.size()> all;
    std::ranges::transform(builtin_values, all.begin(), &BuiltinValue::name);
    return all;
  }();
  return names;
}

void check_interface(const ir::Interface& interface, const ir::Type& type, const Location& where) {
  if (!interface.builtin.empty()) {
    const std::string_view wanted = builtin_value(interface.builtin).type;
    const bool fits = interface.builtin == "clip_distances"
                          ? type.count > 0 && type.count <= 8 && *type.element == ir::scalar_type(ir::Scalar::f32)
                          : !type.structure && to_string(type) == wanted;
    if (!fits)
      fail(Code::type, where, fmt::format("@builtin({}) is {}, not {}", interface.builtin, wanted, to_string(type)));
    if (interface.location) fail(Code::type, where, "a value has either @builtin or @location");
  }
  if (interface.location && ((!type.is(Kind::scalar) && !type.is(Kind::vector)) || type.scalar == ir::Scalar::boolean))
    fail(Code::type, where, fmt::format("@location takes a number or a vector of numbers, not {}", to_string(type)));
  if (!interface.interpolation.empty() && !interface.location) fail(Code::type, where, "@interpolate needs @location");
  if (interface.blend_source && interface.location != 0U) fail(Code::type, where, "@blend_src needs @location(0)");
  if (interface.invariant && interface.builtin != "position")
    fail(Code::type, where, "@invariant needs @builtin(position)");
}

void check_entry_points(const ir::Module& module) {
  std::size_t count = 0;
  for (const ir::FunctionRef& function : module.functions) {
    if (function->stage == Stage::none) continue;
    if (++count > limits::entry_points)
      fail(Code::limit, function->where, fmt::format("a shader may have {} entry points", limits::entry_points));
    check_ports(*function);
    check_reach(function);
  }
}

}  // namespace lacquer::wgsl
