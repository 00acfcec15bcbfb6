#include "shader/wgsl/inventory.h"

#include <algorithm>
#include <unordered_set>

#include "shader/ir/walk.h"
#include "shader/wgsl/expression_writer.h"

namespace lacquer::wgsl {
namespace {

class Collector {
 public:
  Inventory found;

  void add(const ir::StructRef& structure) {
    if (structure->is_predeclared() || !seen_.insert(structure.get()).second) return;
    for (const ir::Member& member : structure->members) add(member.type);
    const auto same = [&](const ir::Struct* known) { return ir::same_struct(*known, *structure); };
    const auto first = is_embedded(structure->where) ? std::ranges::find_if(found.structs, same) : found.structs.end();
    if (first == found.structs.end())
      found.structs.push_back(structure.get());
    else
      found.twins.emplace_back(structure.get(), *first);
  }

  void add(const ir::VariableRef& variable) {
    if (variable->kind < ir::Variable::Kind::global) return add(variable->type);
    if (!seen_.insert(variable.get()).second) return;
    add(variable->type);
    add(variable->initializer);
    found.globals.push_back(variable.get());
  }

  void add(const ir::FunctionRef& function) {
    if (!seen_.insert(function.get()).second) return;
    for (const ir::ExprRef& size : function->workgroup_size) add(size);
    for (const ir::VariableRef& parameter : function->parameters) add(parameter);
    add(function->result);
    add(function->body);
    found.functions.push_back(function.get());
  }

 private:
  void add(const ir::Type& type) {
    if (type.structure) add(type.structure);
    if (type.element) add(*type.element);
    add(type.override_count);
  }

  void add(const ir::ExprRef& expr) {
    if (!expr) return;
    if (expr->op == ir::Op::constant || expr->op == ir::Op::construct) add(expr->type);
    if (is_written_by_name(*expr)) found.named_constants.push_back(expr.get());
    if (expr->op == ir::Op::variable) add(expr->variable());
    if (expr->op == ir::Op::call) add(expr->callee());
    for (const ir::ExprRef& arg : expr->args) add(arg);
  }

  void add(const ir::Block& block) {
    const auto add_part = [&](const auto& part) { add(part); };
    for (const ir::Stmt& stmt : block) {
      if (const auto* declare = stmt.as<ir::Declare>()) add(declare->variable);
      ir::for_each_part(stmt, add_part, add_part);
    }
  }

  std::unordered_set<const void*> seen_;
};

}  // namespace

Inventory take_inventory(const ir::Module& module) {
  Collector collector;
  for (const ir::StructRef& structure : module.structs) collector.add(structure);
  for (const ir::VariableRef& global : module.globals) collector.add(global);
  for (const ir::FunctionRef& function : module.functions) collector.add(function);
  return std::move(collector.found);
}

}  // namespace lacquer::wgsl
