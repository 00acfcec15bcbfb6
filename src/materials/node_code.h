#pragma once

#include <lacquer/node_type.h>

#include "shader/wgsl/reader.h"

namespace lacquer {

/// How a node that is written in WGSL is called.
struct NodeCode {
  /// Its parameters are the node's inputs, in order. A texture is two: itself, and then its sampler.
  ir::FunctionRef function;

  /// Where an output is in the result.
  struct Output {
    std::optional<std::uint32_t> member;  ///< If the result is a struct.
    std::string lanes;                    ///< A swizzle of that, such as "rgb". May be empty.
    bool tangent_space = false;           ///< It is a normal, which an output node takes to the world.
  };
  std::vector<Output> outputs;

  /// For each input that has a fallback, the `fn() -> T` that gives it. Null for the others.
  std::vector<ir::FunctionRef> fallbacks;
  bool reads_data = false;  ///< Its texture is never colour, as a normal map is not.
};

/// The node types that a WGSL file declares. Fails for a faulty one.
std::vector<NodeTypeRef> read_nodes(const SourceRef& source, const wgsl::ReadOptions& options = {});

/// One of those in shaders/nodes, which are read a category at a time, on first use. Null if there is none.
/// Safe to call from many threads.
NodeTypeRef builtin_node(std::string_view name);
std::vector<NodeTypeRef> builtin_nodes();

}  // namespace lacquer
