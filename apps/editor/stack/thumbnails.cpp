#include "editor/stack/thumbnails.h"

#include <lacquer/image_renderer.h>

#include "editor/viewport/footage.h"

namespace lacquer::editor {

/// Nothing of it is shared with the window's thread.
class Thumbnails::Painter {
 public:
  Result<Image> paint(const EffectRef& effect) {
    if (!sample_) {
      sample_ = Device::create().and_then([&](const Device& device) {
        renderer_.emplace(device);
        return paint_sample(device, size);
      });
    }
    Stack stack(library_);
    Image painted;
    return sample_->and_then([&](const Image&) { return stack.add(effect); })
        .and_then([&](Entry*) { return renderer_->render(stack, **sample_, painted, 1); })
        .transform([&](const FrameReport&) { return std::move(painted); });
  }

 private:
  Library library_;
  std::optional<ImageRenderer> renderer_;
  std::optional<Result<Image>> sample_;
};

Thumbnails::Thumbnails(Workbench& bench) : bench_(bench), painter_(std::make_unique<Painter>()) {}
Thumbnails::~Thumbnails() = default;

void Thumbnails::collect() {
  if (!painting_.valid()) return;
  if (!bench_.offline && painting_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  std::optional<Canvas>& made = made_[under_way_];
  const auto upload = [&](const Image& image) { return Canvas::create(bench_.device, image); };
  if (const Result<Canvas> canvas = painting_.get().and_then(upload)) made = *canvas;
}

const Canvas* Thumbnails::of(const EffectRef& effect) {
  collect();
  if (const auto found = made_.find(effect); found != made_.end()) return found->second ? &*found->second : nullptr;
  if (!painting_.valid()) {
    under_way_ = effect;
    painting_ = std::async(std::launch::async, [this, effect] { return painter_->paint(effect); });
  }
  bench_.offline ? bench_.keep_busy() : bench_.wake(0.1);
  return nullptr;
}

}  // namespace lacquer::editor
