#include <lacquer/grade.h>

#include "base/failure.h"
#include "effects/recording.h"
#include "effects/view_textures.h"
#include "graph/executor.h"
#include "sprites/grade_graph.h"

namespace lacquer {
namespace {

void check_frame(const gpu::Context& context, const GradeFrame& frame) {
  if (!frame.target.view) fail(Code::bad_value, {}, "the target has no view");
  check_target(context, frame.target);
  const auto check_buffer = [&](const FrameTexture& buffer, std::string_view name) {
    if (!buffer.view) fail(Code::bad_value, {}, fmt::format("the {} has no view", name));
    check_readable(context, buffer, name);
    if (buffer.view == frame.target.view) fail(Code::bad_value, {}, fmt::format("the {} is also the target", name));
  };
  check_buffer(frame.scene, "scene buffer");
  if (frame.effects) check_buffer(*frame.effects, "effects buffer");
  if (frame.ui) check_buffer(*frame.ui, "UI buffer");
  if (frame.ui && frame.ui->size != frame.target.size)
    fail(Code::bad_value, {}, "the UI buffer needs the target's size");
  check_time(frame.time);
}

}  // namespace

class GradeRenderer::State {
 public:
  State(Device device, const RendererDesc& desc)
      : device_(std::move(device)),
        context_(device_.context()),
        desc_(desc),
        scheduler_(context_, profile_with(context_, desc.form)) {}

  GradeReport record(WGPUCommandEncoder encoder, const Grade& grade, const GradeFrame& frame) {
    if (!encoder) fail(Code::bad_value, {}, "the encoder is null");
    check_frame(context_, frame);
    if (std::exchange(size_, frame.target.size) != frame.target.size) {
      executor_.emplace(context_);
      textures_.emplace(context_);
      for (Snapshot* part : {&shown_.scene, &shown_.bloom, &shown_.effects})
        for (Instant& instant : *part) resize(instant, size_);
    }

    GradeReport report;
    sprites::Graded wanted = sprites::capture_grade(grade, frame, shown_, !desc_.offline, report.fallbacks);
    const Attempt chosen = choose(wanted, frame, report);
    executor_->record(encoder, chosen.graph, *chosen.schedule, nullptr);
    textures_->advance(chosen.graph);
    report.passes = chosen.schedule->plan.passes.size();
    report.full_size_passes = sprites::count_full_size(chosen.graph, chosen.schedule->plan, size_);
    if (report.state == FrameReport::State::planned) shown_ = std::move(wanted);
    has_drawn_ = true;
    return report;
  }

 private:
  Attempt attempt(const sprites::Graded& graded, const GradeFrame& frame, bool urgent) {
    Attempt made{sprites::compose_grade(graded, frame, *textures_)};
    made.schedule = scheduler_.schedule(made.graph, desc_.fusion, urgent);
    return made;
  }

  /// While new passes compile, a live frame has the grade of the one before.
  Attempt choose(const sprites::Graded& wanted, const GradeFrame& frame, GradeReport& report) {
    Attempt planned = attempt(wanted, frame, true);
    if (!planned.ready() && !desc_.offline && has_drawn_) {
      if (Attempt stale = attempt(shown_, frame, false); stale.ready()) {
        report.state = FrameReport::State::stale;
        if (const Diagnostic* error = planned.schedule->error()) report.error = *error;
        return stale;
      }
    }
    wait_for(*planned.schedule);
    return planned;
  }

  Device device_;
  const gpu::Context& context_;
  RendererDesc desc_;
  graph::Scheduler scheduler_;
  Size size_;
  std::optional<graph::Executor> executor_;  ///< These two are made anew for each size.
  std::optional<ViewTextures> textures_;
  sprites::Graded shown_;
  bool has_drawn_ = false;
};

GradeRenderer::GradeRenderer(Device device, const RendererDesc& desc)
    : state_(std::make_unique<State>(std::move(device), desc)) {}
GradeRenderer::~GradeRenderer() = default;
GradeRenderer::GradeRenderer(GradeRenderer&&) noexcept = default;
GradeRenderer& GradeRenderer::operator=(GradeRenderer&&) noexcept = default;

Result<GradeReport> GradeRenderer::record(WGPUCommandEncoder encoder, const Grade& grade, const GradeFrame& frame) {
  return capture([&] { return state_->record(encoder, grade, frame); });
}

}  // namespace lacquer
