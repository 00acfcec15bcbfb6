#include "graph/graph.h"

#include <cassert>

namespace lacquer::graph {

ImageId Graph::import(const External& texture) {
  nodes_.push_back({.desc = texture.desc, .external = texture});
  return static_cast<ImageId>(nodes_.size() - 1);
}

ImageId Graph::add(Stage stage, const gpu::ResourceDesc& output) {
  assert(stage.inputs.size() == stage.kernel->inputs.size());
  nodes_.push_back({.desc = output, .stage = std::move(stage)});
  return static_cast<ImageId>(nodes_.size() - 1);
}

void Graph::keep(ImageId image, const External& texture) {
  Node& node = nodes_[std::to_underlying(image)];
  assert(!node.external && node.desc.size == texture.desc.size);
  node.desc = texture.desc;
  node.external = texture;
}

std::vector<std::uint64_t> Graph::shape() const {
  const auto pair = [](std::uint64_t high, std::uint32_t low) { return high << 32 | low; };
  std::vector<std::uint64_t> words;
  words.reserve(5 * nodes_.size());
  for (const auto& [desc, external, stage] : nodes_) {
    const std::uint32_t flags =
        (external ? 1 + external->storage : 0) | (stage.owner ? 4 : 0) | (stage.owner.edited ? 8 : 0);
    words.push_back(stage.kernel ? stage.kernel->id << 4 | flags : 0);
    words.push_back(pair(desc.size.width, desc.size.height));
    words.push_back(pair(desc.format, desc.buffer_bytes));
    for (const ImageId input : stage.inputs) words.push_back(std::to_underlying(input));
  }
  return words;
}

}  // namespace lacquer::graph
