#pragma once

#include <span>

#include "gpu/pool.h"
#include "graph/kernel.h"

namespace lacquer::graph {

/// An image or a buffer of one graph.
enum class ImageId : std::uint32_t {};

/// A texture that outlives the frame. Planning does not need the view.
struct External {
  WGPUTextureView view = nullptr;
  gpu::ResourceDesc desc;
  bool storage = false;  ///< Whether a compute shader may write it.
};

/// The use of an effect that a stage is part of. Conversions and the like have none.
struct Owner {
  std::uint64_t id = 0;
  std::string_view name;
  bool edited = false;  ///< Likely to change again soon, so planned for a quick compile: alone, and short.

  explicit operator bool() const { return id != 0; }
};

/// One use of a kernel. The views must last until the graph is recorded.
struct Stage {
  KernelRef kernel;
  std::vector<ImageId> inputs;  ///< One for each of the kernel's.
  std::span<const std::byte> settings;
  float weight = 1;
  Owner owner;
};

/// What a frame has to compute, as plain data. Stages are in an order in which they can run.
class Graph {
 public:
  struct Node {
    gpu::ResourceDesc desc;
    std::optional<External> external;
    Stage stage;  ///< That makes it. Has no kernel for an image that is imported.
  };

  ImageId import(const External& texture);
  ImageId add(Stage stage, const gpu::ResourceDesc& output);
  /// Makes a stage write to `texture`. Only stages that lead to such a one are run.
  void keep(ImageId image, const External& texture);

  const Node& operator[](ImageId image) const { return nodes_[std::to_underlying(image)]; }
  std::span<const Node> nodes() const { return nodes_; }

  /// Equal for graphs that have the same plan.
  std::vector<std::uint64_t> shape() const;

 private:
  std::vector<Node> nodes_;
};

}  // namespace lacquer::graph
