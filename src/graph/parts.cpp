#include "graph/parts.h"

#include "shader/wgsl/reader.h"

namespace lacquer::graph {
namespace {

const ir::Module& parts() {
  static const ir::Module module = wgsl::read(embedded_source("graph/pass.wgsl")).module;
  return module;
}

}  // namespace

ir::FunctionRef part(std::string_view name) { return parts().function(name); }

ir::VariableRef placeholder(std::string_view name) { return parts().global(name); }

}  // namespace lacquer::graph
