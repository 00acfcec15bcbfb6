#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "sprites/quad_stage.h"

namespace lacquer::sprites {
namespace {

using namespace ir;

/// Adds a port for the value, or for each member of a struct, and gives the value in terms of those.
ExprRef add_ports(std::vector<Port>& ports, const std::string& name, const Type& type, const Interface& interface,
                  const Location& where) {
  if (!type.structure) return use(ports.emplace_back(name, interface, make_private(name, type), where).variable);
  std::vector<ExprRef> members;
  for (const Member& each : type.structure->members)
    members.push_back(add_ports(ports, each.name, each.type, each.interface, each.where));
  return construct(type, std::move(members));
}

}  // namespace

const Module& sprite_module() {
  static const Module module = wgsl::read(embedded_source("sprites/sprite.wgsl")).module;
  return module;
}

QuadStage wgsl_stage(const FunctionRef& entry) {
  QuadStage stage;
  Function plain{.name = entry->name, .result = entry->result, .body = entry->body, .where = entry->where};
  std::vector<ExprRef> args;
  Substitution parameters;
  for (const VariableRef& given : entry->parameters) {
    args.push_back(add_ports(stage.inputs, given->name, given->type, given->interface, given->where));
    plain.parameters.push_back(make_variable({.kind = given->kind, .name = given->name, .type = given->type}));
    parameters.replace(given, use(plain.parameters.back()));
  }
  parameters.block(plain.body);

  Block body;
  const ExprRef called = call(make_function(std::move(plain)), std::move(args));
  if (!entry->result.is(Type::Kind::none)) {
    const ExprRef result = let(body, "result", called);
    add_ports(stage.outputs, "output", entry->result, entry->result_interface, entry->where);
    for (std::uint32_t i = 0; i < stage.outputs.size(); ++i)
      body.push_back({Assign{use(stage.outputs[i].variable), entry->result.structure ? member(result, i) : result}});
  }
  stage.main = make_function({.name = "run_" + entry->name, .body = std::move(body), .where = entry->where});
  return stage;
}

}  // namespace lacquer::sprites
