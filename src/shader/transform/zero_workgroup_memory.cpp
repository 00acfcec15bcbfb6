#include "shader/ir/build.h"
#include "shader/ir/walk.h"
#include "shader/transform/transforms.h"

namespace lacquer::ir {
namespace {

Type u32() { return scalar_type(Scalar::u32); }

ExprRef number(std::int64_t value) { return constant(u32(), value); }

ExprRef compare(Op op, ExprRef a, ExprRef b) {
  return operate(op, scalar_type(Scalar::boolean), {std::move(a), std::move(b)});
}

Block clear(const ExprRef& place);

/// Clears the elements `first`, `first + stride`...
Stmt clear_elements(const ExprRef& array, ExprRef first, std::int64_t stride) {
  const VariableRef i = make_variable({.kind = Variable::Kind::var, .name = "i", .type = u32()});
  return {Loop{.start = {{Declare{i, std::move(first)}}},
               .condition = compare(Op::less, use(i), number(array->type.count)),
               .body = clear(operate(Op::index, *array->type.element, {array, use(i)})),
               .continuing = {{Assign{use(i), number(stride), Op::add}}}}};
}

Block clear(const ExprRef& place) {
  const Type& type = place->type;
  if (type.is(Type::Kind::array)) return {clear_elements(place, number(0), 1)};
  if (type.is(Type::Kind::atomic)) {
    const ExprRef pointer =
        operate(Op::address_of, pointer_type(type, AddressSpace::workgroup, Access::read_write), {place});
    return {{Evaluate{call("atomicStore", {}, {pointer, construct(scalar_type(type.scalar))})}}};
  }
  if (!type.is(Type::Kind::structure)) return {{Assign{place, construct(type)}}};
  Block block;
  for (std::uint32_t i = 0; i < type.structure->members.size(); ++i) block.append_range(clear(member(place, i)));
  return block;
}

/// The invocation's index in its workgroup. Adds a parameter for it if there is none.
ExprRef invocation_index(Function& entry) {
  constexpr std::string_view builtin = "local_invocation_index";
  for (const VariableRef& parameter : entry.parameters) {
    if (parameter->interface.builtin == builtin) return use(parameter);
    if (!parameter->type.structure) continue;
    const std::vector<Member>& members = parameter->type.structure->members;
    for (std::uint32_t i = 0; i < members.size(); ++i)
      if (members[i].interface.builtin == builtin) return member(use(parameter), i);
  }
  return use(entry.parameters.emplace_back(make_variable({.kind = Variable::Kind::parameter,
                                                          .name = "invocation",
                                                          .type = u32(),
                                                          .interface = {.builtin = std::string(builtin)}})));
}

}  // namespace

FunctionRef zero_workgroup_memory(const FunctionRef& entry) {
  std::vector<VariableRef> memory = reach(entry).globals;
  std::erase_if(memory, [](const VariableRef& global) { return global->space != AddressSpace::workgroup; });
  if (memory.empty()) return entry;

  std::int64_t invocations = 1;
  for (const ExprRef& side : entry->workgroup_size) invocations *= std::get<std::int64_t>(side->constant().scalars[0]);
  Function copy = *entry;
  const ExprRef index = invocation_index(copy);
  Block start;
  for (const VariableRef& variable : memory) {
    if (variable->type.is(Type::Kind::array))
      start.push_back(clear_elements(use(variable), index, invocations));
    else
      start.push_back({If{compare(Op::equal, index, number(0)), clear(use(variable))}});
  }
  start.push_back({Evaluate{call("workgroupBarrier", {}, {})}});
  copy.body.insert_range(copy.body.begin(), start);
  return make_function(std::move(copy));
}

}  // namespace lacquer::ir
