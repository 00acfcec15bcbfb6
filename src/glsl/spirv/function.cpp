#include "glsl/spirv/function.h"

#include <algorithm>
#include <ranges>

#include "base/failure.h"
#include "glsl/spirv/operations.h"
#include "shader/ir/build.h"
#include "shader/ir/checked.h"
#include "shader/ir/walk.h"
#include "shader/limits.h"

namespace lacquer::spirv {

namespace checked = ir::checked;
using enum spv::Op;
using ir::ExprRef;
using ir::Op;
using Kind = ir::Variable::Kind;

FunctionReader::FunctionReader(Module& module, const FunctionCode& code)
    : module_(module), make_(module.make), code_(code), values_(module, code) {
  for (const auto& [at, inst] : std::views::enumerate(code.body)) {
    if (inst.op == OpLabel) labels_[inst.result] = at;
    if (inst.op == OpVariable) locals_[inst.result].inst = &inst;
    for (const Id input : inst.inputs()) last_use_[input] = at;
    for (std::size_t i = 1; inst.op == OpFunctionCall && i < inst.operands.size(); ++i) {
      if (locals_.contains(inst.operands[i]) && module.binary.functions.at(inst.operands[0]).by_value[i - 1])
        locals_[inst.operands[i]].is_argument = true;
    }
  }
}

ir::Function FunctionReader::read() {
  const Binary& binary = module_.binary;
  const std::string mangled = binary.name_of(code_.id);
  make_.where = module_.locate(binary.lines.contains(code_.id) ? binary.lines.at(code_.id) : 0);
  function_ = {
      .name = mangled.substr(0, mangled.find('(')), .result = module_.type(code_.result_type), .where = make_.where};
  open_.push_back({values_.block = &function_.body, ++blocks_made_});
  read_parameters();
  for (Id label = code_.body.at(0).result; label != 0;) label = read_block(label, {});

  const ir::Return* last = function_.body.empty() ? nullptr : function_.body.back().as<ir::Return>();
  if (last && !last->value) function_.body.pop_back();
  // WGSL cannot tell that one of the chained cases returns.
  if (!last && has_chained_cases_ && function_.result != ir::Type{})
    values_.emit(ir::Return{make_.construct(function_.result, {})});
  return std::move(function_);
}

void FunctionReader::read_parameters() {
  const auto add = [&](const std::string& name, const ir::Type& type) {
    if (function_.parameters.size() == limits::parameters)
      fail(Code::limit, make_.where, fmt::format("a function can have {} parameters", limits::parameters));
    function_.parameters.push_back(
        ir::make_variable({.kind = Kind::parameter, .name = name, .type = type, .where = make_.where}));
    return make_.use(function_.parameters.back());
  };
  for (const auto& [i, inst] : std::views::enumerate(code_.parameters)) {
    const std::string name = module_.binary.name_of(inst.result);
    const ir::Type type = module_.type(inst.type);
    if (type.is_handle()) {
      const ExprRef texture = add(name, type);
      values_.define_handle(
          inst.result, texture,
          module_.has_sampler(inst.type) ? add(name + "_sampler", {.kind = ir::Type::Kind::sampler}) : nullptr);
    } else if (!code_.by_value[i]) {
      const ExprRef pointer = add(name, ir::pointer_type(type, ir::AddressSpace::function, ir::Access::read_write));
      module_.changing.insert(pointer->variable().get());
      values_.define_place(inst.result, checked::dereference(pointer, make_.where));
    } else if (module_.binary.declarations.at(inst.type).op == OpTypePointer && module_.writes[inst.result] > 0) {
      values_.define_place(inst.result, temporary(name, type, add(name + "_in", type)));
    } else {
      values_.define_place(inst.result, add(name, type));
    }
  }
}

ExprRef FunctionReader::temporary(std::string name, const ir::Type& type, ExprRef value) {
  const ir::VariableRef variable =
      ir::make_variable({.kind = Kind::var, .name = std::move(name), .type = type, .where = make_.where});
  module_.changing.insert(variable.get());
  values_.emit(ir::Declare{variable, std::move(value)});
  return make_.use(variable);
}

void FunctionReader::declare(Id id, ir::Block& into) {
  Local& local = locals_[id];
  const std::string name = module_.binary.name_of(id);
  ir::Block* const current = std::exchange(values_.block, &into);
  const std::vector<Id>& operands = local.inst->operands;
  const ExprRef place = temporary(name.empty() ? "chosen" : name, module_.type(local.inst->type),
                                  operands.size() > 1 ? module_.constant(operands[1]) : nullptr);
  values_.block = current;
  local.variable = place->variable();
  local.fresh_in = &into == current && operands.size() == 1 ? open_.back().number : 0;
  ids_[local.variable.get()] = id;
  values_.define_place(id, place);
}

ExprRef FunctionReader::take(Id id) {
  if (const auto local = locals_.find(id); local != locals_.end() && !local->second.is_argument) {
    if (!local->second.variable) {
      // The compiler's own: an unnamed one is the result of `?:`, and outlives the branch that first sets it.
      const std::string name = module_.binary.name_of(id);
      const std::size_t outward = name == "param" || name == "indexable" ? 1 : name.empty() ? 2 : open_.size();
      declare(id, *open_[open_.size() - std::min(outward, open_.size())].block);
    }
    local->second.fresh_in = 0;
  }
  return values_.take(id);
}

ExprRef FunctionReader::take_last(Id id) {
  ExprRef value = take(id);
  ir::Block& block = *values_.block;
  const auto* last = block.empty() ? nullptr : block.back().as<ir::Declare>();
  if (id != last_call_ || !last || value->op != Op::variable || value->variable() != last->variable) return value;
  value = last->value;
  block.pop_back();
  return value;
}

void FunctionReader::store(Id pointer, Id stored) {
  Local* local = locals_.contains(pointer) ? &locals_[pointer] : nullptr;
  if (local && local->is_argument) {
    values_.drop_use(pointer);
    return values_.define(pointer, take(stored));
  }
  if (local && !local->variable && module_.binary.declarations.contains(stored) &&
      module_.binary.name_of(pointer) == "indexable") {
    local->is_argument = true;  // A constant can be indexed as it is.
    return values_.define_place(pointer, take(stored));
  }

  const bool is_fresh = local && local->fresh_in == open_.back().number;
  if (is_fresh && stored == 0) return values_.drop_use(pointer);
  if (is_fresh) {
    const ExprRef value = take_last(stored);
    const auto declares = [&](const ir::Stmt& stmt) {
      return stmt.as<ir::Declare>() && stmt.as<ir::Declare>()->variable == local->variable;
    };
    values_.block->erase(std::ranges::find_if(*values_.block | std::views::reverse, declares).base() - 1);
    // An array stays in memory, so that indexing it does not copy it. What a case declares may have to move.
    if (module_.writes[pointer] == 1 && !value->type.element && !std::ranges::contains(case_depths_, open_.size())) {
      module_.changing.erase(local->variable.get());
      ids_.erase(local->variable.get());
      local->variable = values_.bind(value, local->variable->name)->variable();
      values_.define_place(pointer, make_.use(local->variable));
    } else {
      values_.emit(ir::Declare{local->variable, value});
    }
    local->fresh_in = 0;
    return values_.drop_use(pointer);
  }

  ir::Assign assign{take(pointer)};
  assign.value = stored == 0 ? make_.construct(assign.target->type, {}) : take(stored);
  values_.settle(ir::root_variable(*assign.target));
  const ir::Expr& value = *assign.value;
  if (value.op >= Op::add && value.op <= Op::shift_right && same_place(*assign.target, *value.args[0]))
    assign = {assign.target, value.args[1], value.op};
  values_.emit(std::move(assign));
}

void FunctionReader::call(const Instruction& inst) {
  const ir::FunctionRef callee = module_.function(inst.operands[0]);
  Args args;
  for (const Id id : inst.inputs().subspan(1)) {
    const bool by_pointer = callee->parameters[args.size()]->type.is(ir::Type::Kind::pointer);
    const ExprRef arg = take(id);
    args.push_back(!by_pointer                  ? arg
                   : arg->op == Op::dereference ? arg->args[0]
                                                : checked::address_of(arg, make_.where));
    if (arg->type.is_handle() && values_.sampler_of(id)) args.push_back(values_.sampler_of(id));
  }
  const ExprRef result = checked::call(callee, std::move(args), make_.where);
  const bool is_used = values_.uses_left(inst.result) > 0;
  if (is_used && !module_.side_effects.in(result)) return values_.define(inst.result, result);
  values_.settle();
  if (!is_used) return values_.emit(ir::Evaluate{result});
  last_call_ = values_.uses_left(inst.result) == 1 ? inst.result : 0;
  values_.define(inst.result, values_.bind(result, callee->name + "_result"));
}

void FunctionReader::shuffle(const Instruction& inst) {
  Args sources{take(inst.operands[0])};
  sources.push_back(inst.operands[1] == inst.operands[0] ? sources[0] : take(inst.operands[1]));
  const std::uint32_t width = sources[0]->type.rows;
  std::vector<std::pair<std::size_t, std::string>> runs;
  for (const std::uint32_t lane : std::span(inst.operands).subspan(2)) {
    const std::size_t source = lane < width ? 0 : 1;
    if (runs.empty() || runs.back().first != source) runs.emplace_back(source, "");
    runs.back().second += "xyzw"[lane - source * width];
  }
  if (runs.size() > 2)
    for (ExprRef& source : sources) source = values_.repeatable(source);
  Args parts;
  for (const auto& [source, lanes] : runs) parts.push_back(make_.swizzle(sources[source], lanes));
  values_.define(inst.result, make_.construct(module_.type(inst.type), std::move(parts)));
}

void FunctionReader::read_instruction(const Instruction& inst) {
  const std::vector<Id>& operands = inst.operands;
  switch (inst.op) {
    case OpVariable:
    case OpPhi: return;
    case OpLifetimeStart:
      if (locals_.contains(operands[0]) && !locals_[operands[0]].variable) declare(operands[0], *values_.block);
      return;
    case OpStore: return store(operands[0], operands[1]);
    case OpFunctionCall: return call(inst);
    case OpVectorShuffle: return shuffle(inst);
    case OpImage:
    case OpLoad: {
      const ExprRef value = take(operands[0]);
      if (value->type.is_handle()) return values_.define_handle(inst.result, value, values_.sampler_of(operands[0]));
      return values_.define(inst.result, value->op == Op::variable ? make_.use(value->variable()) : value);
    }
    case OpSampledImage: return values_.define_handle(inst.result, take(operands[0]), take(operands[1]));
    case OpAccessChain: {
      ExprRef place = take(operands[0]);
      for (const Id index : inst.inputs().subspan(1)) place = make_.part(place, take(index));
      return values_.define_place(inst.result, place);
    }
    case OpCompositeInsert: {
      const ExprRef whole = temporary("t", module_.type(inst.type), take(operands[1]));
      ExprRef part = whole;
      for (const std::uint32_t index : std::span(operands).subspan(2)) part = make_.part(part, index);
      values_.emit(ir::Assign{part, take(operands[0])});
      return values_.define(inst.result, whole);
    }
    default: break;
  }
  if (inst.type == 0)
    fail(Code::unsupported, make_.where, fmt::format("this cannot be translated ({})", name_of(inst.op)));
  const ir::Type type = module_.type(inst.type);
  Args args;
  for (const Id id : inst.inputs()) {
    args.push_back(take(id));
    if (args.back()->type.is_handle()) args.push_back(values_.sampler_of(id));
  }
  values_.define(inst.result, translate_operation(make_, inst, type, std::move(args)));
}

ir::Function read_function(Module& module, const FunctionCode& code) { return FunctionReader(module, code).read(); }

}  // namespace lacquer::spirv
