// lacquer-bench-layers: the CPU time that a frame of layers takes to record, as the tree grows.

#include <lacquer/layer_compositor.h>

#include <algorithm>
#include <chrono>

#include "base/failure.h"
#include "gpu/texture.h"

namespace lacquer {
namespace {

constexpr int columns = 100;
constexpr int cell = 16;

/// Filtered cells of 256 sizes, all children of the root: the shape in which one change has the most siblings.
class Grid {
 public:
  Grid(const Device& device, int count, FilterChain LayerStyle::* chain)
      : context_(device.context()),
        compositor_(device, {.offline = true}),
        target_(gpu::create_texture(context_, {columns * cell, columns * cell}, WGPUTextureFormat_RGBA8Unorm)),
        chain_(chain) {
    // So that no compile is timed.
    const LayerId first = unwrap(tree_.add(tree_.root(), {0, 0, cell, cell}, style(1)));
    frame([] {});
    unwrap(tree_.remove(first));
    build_ms = frame([&] {
      for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, columns);
        const LayerRect rect{1.0 * column * cell, 1.0 * row * cell, 1.0 + i % cell, 1.0 + i / cell % cell};
        cells_.push_back(unwrap(tree_.add(tree_.root(), rect, style(0))));
      }
    });
  }

  /// The median for frames in which that many layers get a new filter value.
  double changing(std::size_t count, std::size_t frames) {
    std::vector<double> times;
    while (times.size() < frames) {
      const LayerStyle next = style(static_cast<double>(++changes_));
      times.push_back(frame([&] {
        for (std::size_t i = 0; i < count; ++i)
          unwrap(tree_.set_style(cells_[(i + cells_.size() / 2) % cells_.size()], next));
      }));
    }
    std::ranges::sort(times);
    return times[frames / 2];
  }

  double build_ms = 0;

 private:
  LayerStyle style(double angle) const {
    LayerStyle made{.background = "#3399ff"};
    made.*chain_ = {{"hueRotate", {{"angle", angle}}}};
    return made;
  }

  /// Milliseconds for the edit and the recording. The submit and the GPU's work are left out.
  double frame(const std::function<void()>& edit) {
    const gpu::CommandEncoder encoder = context_.create_encoder();
    const auto start = std::chrono::steady_clock::now();
    edit();
    unwrap(compositor_.record(encoder, tree_, {.target = {target_.handle, target_.view}}));
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    context_.submit(encoder);
    context_.wait();
    return taken.count();
  }

  const gpu::Context& context_;
  LayerTree tree_;
  Compositor compositor_;
  gpu::Texture target_;
  FilterChain LayerStyle::* chain_;
  std::vector<LayerId> cells_;
  std::size_t changes_ = 0;
};

void run() {
  const Device device = unwrap(Device::create());
  fmt::println("CPU milliseconds to edit and record a frame, on {}", device.adapter_name());
  for (const auto& [name, chain] :
       {std::pair{"filters", &LayerStyle::filter}, {"backdrops", &LayerStyle::backdrop_filter}}) {
    fmt::println("{:>10}{:>12}{:>12}{:>12}{:>12}", name, "first", "unchanged", "one changed", "all changed");
    for (const int count : {100, 1000, 3000, 10000}) {
      Grid grid(device, count, chain);
      const double all = grid.changing(count, 3);
      const double none = grid.changing(0, 31);
      fmt::println("{:>10}{:>12.2f}{:>12.3f}{:>12.3f}{:>12.2f}", count, grid.build_ms, none, grid.changing(1, 31), all);
    }
  }
}

}  // namespace
}  // namespace lacquer

int main() {
  const lacquer::Result<> result = lacquer::capture(lacquer::run);
  if (!result) fmt::println(stderr, "{}", to_string(result.error()));
  return result ? 0 : 1;
}
