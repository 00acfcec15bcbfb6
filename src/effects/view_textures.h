#pragma once

#include "base/recent_cache.h"
#include "effects/compose.h"

namespace lacquer {

/// One view's image parameters and history, on the GPU.
class ViewTextures : public LastingTextures {
 public:
  explicit ViewTextures(const gpu::Context& context) : context_(context) {}

  graph::External image(const ImageRef& image, const gpu::ResourceDesc& desc) override;
  History history(const Instant& instant, std::size_t pass, const gpu::ResourceDesc& desc) override;

  /// After a graph is recorded: what it wrote becomes the previous frame, and what has long been unused is freed.
  void advance(const graph::Graph& recorded);
  void forget_history() { histories_ = {}; }

  std::size_t objects() const { return images_.size() + 2 * histories_.size(); }
  std::uint64_t created() const { return created_; }

 private:
  gpu::Texture create(const gpu::ResourceDesc& desc);

  const gpu::Context& context_;
  RecentCache<std::pair<ImageRef, WGPUTextureFormat>, gpu::Texture> images_;
  /// By entry and kernel, so that a changed shader starts afresh.
  RecentCache<std::pair<std::uint64_t, std::uint64_t>, std::array<gpu::Texture, 2>> histories_;
  std::uint64_t created_ = 0;
};

}  // namespace lacquer
