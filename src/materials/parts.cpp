#include "materials/parts.h"

#include "shader/ir/build.h"
#include "shader/ir/walk.h"
#include "shader/wgsl/reader.h"

namespace lacquer {
namespace {

ir::Module with_imports(std::string_view file) {
  ir::Reach all = ir::reach(wgsl::read(embedded_source(file)).module.functions);
  return {.globals = std::move(all.globals), .functions = std::move(all.functions)};
}

const ir::Module& graph_parts() {
  static const ir::Module module = with_imports("materials/graph.wgsl");
  return module;
}

}  // namespace

ir::FunctionRef graph_part(std::string_view name) { return graph_parts().function(name); }

ir::VariableRef graph_global(std::string_view name) { return graph_parts().global(name); }

ir::FunctionRef code_part(std::string_view name) {
  static const ir::Module module = with_imports("materials/code.wgsl");
  return module.function(name);
}

ir::FunctionRef as_helper(const ir::FunctionRef& entry, std::string name) {
  ir::Function helper = *entry;
  helper.name = std::move(name);
  helper.stage = ir::Stage::none;
  return ir::make_function(std::move(helper));
}

ir::FunctionRef function_giving(std::string name, ir::ExprRef result, ir::Block before) {
  const ir::Type type = result->type;
  before.push_back({ir::Return{std::move(result)}});
  return ir::make_function({.name = std::move(name), .result = type, .body = std::move(before)});
}

}  // namespace lacquer
