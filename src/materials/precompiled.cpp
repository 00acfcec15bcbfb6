#include "materials/precompiled.h"

#include <algorithm>

#include "base/failure.h"
#include "materials/programs.h"
#include "shader/ir/build.h"
#include "shader/ir/walk.h"
#include "shader/transform/part_substitution.h"
#include "shader/wgsl/reader.h"

namespace lacquer {
namespace {

using ir::ExprRef;
using ir::VariableRef;

/// The value as a struct of another read that has the same members. Null if it is not like that.
ExprRef as_twin(const ExprRef& value, const ir::Type& type) {
  if (value->type == type) return value;
  if (!type.structure || !value->type.structure ||
      type.structure->members.size() != value->type.structure->members.size())
    return nullptr;
  std::vector<ExprRef> members;
  members.reserve(type.structure->members.size());
  for (std::uint32_t i = 0; i < type.structure->members.size(); ++i)
    members.push_back(as_twin(ir::member(value, i), type.structure->members[i].type));
  return std::ranges::contains(members, nullptr) ? nullptr : ir::construct(type, std::move(members));
}

[[noreturn]] void refuse_change(const Location& where, std::string_view name) {
  fail(Code::contract, where, fmt::format("'{}' is not as it was when the material was compiled", name),
       "compile the material again");
}

/// Puts the globals that a renderer knows in the place of the file's copies.
void share_globals(const MaterialProgram& program, const ir::Module& file, ir::Substitution& substitution) {
  for (const VariableRef& global : ir::reach(functions_of(program)).globals) {
    const auto copy = std::ranges::find_if(file.globals, [&](const VariableRef& each) {
      return global->binding ? each->binding == global->binding
                             : is_embedded(global->where) && each->name == global->name;
    });
    if (copy == file.globals.end()) continue;
    const ExprRef shared = as_twin(ir::use(global), (*copy)->type);
    if (!shared) refuse_change((*copy)->where, (*copy)->name);
    substitution.replace(*copy, shared);
  }
}

}  // namespace

std::optional<Draft> draft_precompiled(const Material& material, const SourceRef& source) {
  if (!source->text.starts_with(digest_line(*material.program)) || source->text == to_wgsl(material))
    return std::nullopt;
  const ir::Module file = wgsl::read(source).module;
  ir::PartSubstitution substitution;
  share_globals(*material.program, file, substitution);

  Draft draft{material, *material.program};
  for (ir::FunctionRef* own : {&draft.program.surface, &draft.program.vertex_offset}) {
    if (!*own) continue;
    const ir::FunctionRef found = file.function((*own)->name);
    if (!found || !found->parameters.empty() || found->stage != ir::Stage::none) refuse_change({source}, (*own)->name);
    ir::Function outer{.name = found->name, .result = (*own)->result};
    const ExprRef result =
        as_twin(ir::let(outer.body, "tuned", ir::call(substitution.function(found), {})), outer.result);
    if (!result) refuse_change(found->where, found->name);
    outer.body.push_back({ir::Return{result}});
    *own = ir::make_function(std::move(outer));
  }
  return draft;
}

}  // namespace lacquer
