#include <algorithm>
#include <mutex>

#include "base/embedded.h"
#include "materials/node_code.h"

namespace lacquer {
namespace {

/// The files of a category are shaders/nodes/CATEGORY.wgsl and CATEGORY.*.wgsl.
constexpr std::string_view folder = "nodes/";

const std::vector<NodeTypeRef>& nodes_in(const EmbeddedFile& file) {
  static std::mutex mutex;
  static std::map<std::string_view, std::vector<NodeTypeRef>> read;
  const std::scoped_lock lock(mutex);
  std::vector<NodeTypeRef>& types = read[file.name];
  if (types.empty()) types = read_nodes(embedded_source(file.name));
  return types;
}

}  // namespace

NodeTypeRef builtin_node(std::string_view name) {
  const std::string prefix = std::string(folder).append(name.substr(0, name.find('/'))) + '.';
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.name.starts_with(prefix)) continue;
    for (const NodeTypeRef& type : nodes_in(file))
      if (type->name == name) return type;
  }
  return nullptr;
}

std::vector<NodeTypeRef> builtin_nodes() {
  std::vector<NodeTypeRef> types;
  for (const EmbeddedFile& file : embedded_files())
    if (file.name.starts_with(folder)) types.append_range(nodes_in(file));
  std::ranges::sort(types, {}, &NodeType::name);
  return types;
}

}  // namespace lacquer
