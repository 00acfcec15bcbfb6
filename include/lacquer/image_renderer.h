#pragma once

#include <lacquer/renderer.h>

namespace lacquer {

/// Runs stacks on images in main memory. It keeps its textures and pipelines from one call to the next.
class ImageRenderer {
 public:
  /// It is always offline.
  explicit ImageRenderer(const Device& device, RendererDesc desc = {});
  ~ImageRenderer();
  ImageRenderer(ImageRenderer&&) noexcept;
  ImageRenderer& operator=(ImageRenderer&&) noexcept;

  /// Gives `result` the size of `source` and fills it, in the format and encoding that it already has.
  Result<FrameReport> render(const Stack& stack, const Image& source, Image& result, double time = 0);

  /// For a new, unrelated picture: effects that remember earlier frames start afresh.
  void forget_history();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
