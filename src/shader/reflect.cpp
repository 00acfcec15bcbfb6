#include "shader/reflect.h"

#include <algorithm>
#include <unordered_set>

#include "shader/ir/walk.h"

namespace lacquer::ir {
namespace {

std::vector<VariableRef> sorted_resources(std::vector<VariableRef> globals) {
  std::unordered_set<const Variable*> seen;
  std::erase_if(globals, [&](const VariableRef& each) { return !each->binding || !seen.insert(each.get()).second; });
  std::ranges::stable_sort(
      globals, {}, [](const VariableRef& each) { return std::pair(each->binding->group, each->binding->binding); });
  return globals;
}

}  // namespace

std::vector<VariableRef> bindings_of(const FunctionRef& entry_point) {
  return sorted_resources(reach(entry_point).globals);
}

std::vector<VariableRef> bindings_of(const Module& module) {
  std::vector<VariableRef> globals = reach(module.functions).globals;
  globals.insert(globals.begin(), module.globals.begin(), module.globals.end());
  return sorted_resources(std::move(globals));
}

std::vector<FunctionRef> entry_points_of(const Module& module) {
  std::vector<FunctionRef> entry_points = module.functions;
  std::erase_if(entry_points, [](const FunctionRef& each) { return each->stage == Stage::none; });
  return entry_points;
}

}  // namespace lacquer::ir
