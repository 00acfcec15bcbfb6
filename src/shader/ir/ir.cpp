#include "shader/ir/ir.h"

#include <algorithm>

namespace lacquer::ir {
namespace {

template <class Ref>
Ref find_named(const std::vector<Ref>& declarations, std::string_view name) {
  const auto found = std::ranges::find_if(declarations, [&](const Ref& each) { return each->name == name; });
  return found == declarations.end() ? nullptr : *found;
}

}  // namespace

FunctionRef Module::function(std::string_view name) const { return find_named(functions, name); }

VariableRef Module::global(std::string_view name) const { return find_named(globals, name); }

}  // namespace lacquer::ir
