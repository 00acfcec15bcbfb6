#pragma once

#include <lacquer/filter_registry.h>
#include <lacquer/renderer.h>

namespace lacquer {

/// What lies beyond an image's edges, for a filter that reaches there.
enum class FilterEdges {
  transparent,  ///< Nothing, as around an element of a page. What is painted there is cut off.
  extend,       ///< The edge pixels, so that an opaque picture stays opaque.
};

struct FilterRun {
  double time = 0;   ///< In seconds.
  double scale = 1;  ///< The image's pixels for each logical one.
  FilterEdges edges = FilterEdges::transparent;
};

/// Runs filter chains on images in main memory. It keeps its textures and pipelines from one call to the next.
class FilterRenderer {
 public:
  explicit FilterRenderer(const Device& device, FilterRegistry registry = FilterRegistry(),
                          Fusion fusion = Fusion::full);
  ~FilterRenderer();
  FilterRenderer(FilterRenderer&&) noexcept;
  FilterRenderer& operator=(FilterRenderer&&) noexcept;

  /// Gives `result` the size of `source` and fills it, in the format and encoding that it already has. A faulty entry
  /// is an error.
  Result<FrameReport> render(const FilterChain& chain, const Image& source, Image& result, const FilterRun& run = {});

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
