#include <lacquer/stage.h>

#include <cmath>

#include "base/failure.h"
#include "effects/offscreen.h"
#include "sprites/arrange.h"

namespace lacquer {

struct StageRenderer::State {
  StageReport record(WGPUCommandEncoder encoder, const Stage& stage, const FrameTexture& target, double time) {
    if (std::isnan(time) || std::abs(time) > 1e9)
      fail(Code::bad_value, {}, "the time should be within 1e9 seconds of 0");
    const Camera2D camera = sprites::camera_at(stage, target.size, time);
    const Vec2 screen{static_cast<float>(target.size.width) / camera.zoom,
                      static_cast<float>(target.size.height) / camera.zoom};
    SpriteReport drawn = unwrap(batcher.record(encoder, {.size = target.size,
                                                         .time = time,
                                                         .camera = camera,
                                                         .ui_zoom = camera.zoom,
                                                         .background = stage.background,
                                                         .quality = stage.quality,
                                                         .scene = scene.arrange(stage.scene, time, stage.sort_by_y),
                                                         .effects = effects.arrange(stage.effects, time, false),
                                                         .ui = ui.arrange(stage.ui, time, false, screen)}));
    const std::vector<Lantern> lanterns = sprites::lanterns_at(stage, time);
    drawn.buffers.lanterns = lanterns;
    drawn.buffers.target = target;

    StageReport report{unwrap(grader.record(encoder, stage.grade, drawn.buffers)), drawn.draws};
    report.fallbacks.append_range(drawn.fallbacks);
    if (drawn.compiling) report.state = FrameReport::State::stale;
    if (drawn.error) report.error = drawn.error;
    return report;
  }

  Device device;
  SpriteRenderer batcher;
  GradeRenderer grader;
  sprites::Arrangement scene, effects, ui;
  Offscreen picture{device.context()};  ///< For `render`.
};

StageRenderer::StageRenderer(const Device& device, const RendererDesc& desc)
    : state_(std::make_unique<State>(device, SpriteRenderer(device, desc), GradeRenderer(device, desc))) {}
StageRenderer::~StageRenderer() = default;
StageRenderer::StageRenderer(StageRenderer&&) noexcept = default;
StageRenderer& StageRenderer::operator=(StageRenderer&&) noexcept = default;

Result<StageReport> StageRenderer::record(WGPUCommandEncoder encoder, const Stage& stage, const FrameTexture& target,
                                          double time) {
  return capture([&] { return state_->record(encoder, stage, target, time); });
}

Result<StageReport> StageRenderer::render(const Stage& stage, Image& result, double time) {
  return capture([&] {
    return state_->picture.render(result, [&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      return state_->record(encoder, stage, target, time);
    });
  });
}

}  // namespace lacquer
