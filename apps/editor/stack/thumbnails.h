#pragma once

#include <lacquer/canvas.h>

#include <future>
#include <map>

#include "editor/workbench.h"

namespace lacquer::editor {

/// Small pictures of effects over the sample. They are made one at a time, on a thread and a device of their own.
class Thumbnails {
 public:
  static constexpr Size size{192, 108};

  explicit Thumbnails(Workbench& bench);
  ~Thumbnails();

  /// Null until it is ready, and for an effect that cannot be drawn. Ask in each frame for those in view.
  const Canvas* of(const EffectRef& effect);

 private:
  class Painter;

  void collect();

  Workbench& bench_;
  std::unique_ptr<Painter> painter_;
  std::map<EffectRef, std::optional<Canvas>> made_;
  EffectRef under_way_;
  std::future<Result<Image>> painting_;
};

}  // namespace lacquer::editor
