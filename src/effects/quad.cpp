#include "effects/quad.h"

#include <algorithm>

#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/reflect.h"
#include "shader/wgsl/reader.h"

namespace lacquer {
namespace {

using namespace ir;

/// Null if the square has no such input. Sets `from_mesh` if a full-screen pass would not have it.
ExprRef input_of(const Function& entry, const Type& type, const Interface& interface, bool& from_mesh) {
  if (type.structure) {
    std::vector<ExprRef> members;
    for (const Member& each : type.structure->members)
      members.push_back(input_of(entry, each.type, each.interface, from_mesh));
    return std::ranges::contains(members, nullptr) ? nullptr : construct(type, std::move(members));
  }
  if (interface.builtin == "position") return use(entry.parameters[0]);
  if (interface.builtin == "front_facing") return constant(type, true);
  from_mesh |= interface.location.has_value();
  return interface.location ? quad_input(entry, *interface.location, type) : nullptr;
}

}  // namespace

Function full_screen_entry(std::string name, const Location& where) {
  const auto input = [](std::string label, int width, Interface interface) {
    return make_variable({.kind = Variable::Kind::parameter,
                          .name = std::move(label),
                          .type = vector_type(Scalar::f32, width),
                          .interface = std::move(interface)});
  };
  return {.name = std::move(name),
          .parameters = {input("position", 4, {.builtin = "position"}), input("uv", 2, {.location = 0})},
          .result = vector_type(Scalar::f32, 4),
          .where = where,
          .stage = Stage::fragment,
          .result_interface = {.location = 0}};
}

ExprRef quad_input(const Function& entry, std::uint32_t location, const Type& type) {
  static const FunctionRef point = wgsl::read(embedded_source("lib/forward_io.wgsl")).module.function("on_quad");
  const std::vector<Member>& members = point->result.structure->members;
  const auto found = std::ranges::find(members, location, [](const Member& each) { return each.interface.location; });
  if (found == members.end() || found->type != type) return nullptr;
  if (type == entry.parameters[1]->type) return use(entry.parameters[1]);
  return member(call(point, {use(entry.parameters[0]), use(entry.parameters[1])}),
                static_cast<std::uint32_t>(found - members.begin()));
}

Module on_quad(Module module) {
  const std::vector<FunctionRef> entries = entry_points_of(module);
  if (entries.size() != 1 || entries[0]->stage != Stage::fragment) return module;
  const Function& own = *entries[0];
  Function entry = full_screen_entry("fragment", own.where);
  entry.result = own.result;
  entry.result_interface = own.result_interface;

  bool from_mesh = false;
  Substitution inputs;
  for (const VariableRef& parameter : own.parameters) {
    const ExprRef value = input_of(entry, parameter->type, parameter->interface, from_mesh);
    if (!value) return module;
    const VariableRef given = make_variable({.name = parameter->name, .type = parameter->type});
    entry.body.push_back({Declare{given, value}});
    inputs.replace(parameter, use(given));
  }
  if (!from_mesh) return module;
  entry.body.append_range(inputs.function(entries[0])->body);
  std::ranges::replace(module.functions, entries[0], make_function(std::move(entry)));
  return module;
}

}  // namespace lacquer
