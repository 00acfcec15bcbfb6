#include <lacquer/renderer.h>

#include <algorithm>

#include "base/failure.h"
#include "effects/recording.h"
#include "effects/scene_inputs.h"
#include "effects/view_textures.h"
#include "graph/conversions.h"
#include "graph/executor.h"

namespace lacquer {
namespace {

/// A view that has not been recorded for this many records of others is forgotten.
constexpr std::uint64_t view_idle_records = 1024;

/// All that a view has on the GPU. A resize replaces it whole, so nothing of the old size lingers.
struct Workspace {
  Workspace(const gpu::Context& context, Size frame_size) : size(frame_size), executor(context), textures(context) {}

  std::uint64_t created() const { return executor.created() + textures.created(); }

  Size size;
  graph::Executor executor;
  ViewTextures textures;
};

/// A view's state for one range of phases.
struct Track {
  Snapshot shown;
  bool has_drawn = false;
  /// What the stack falls back on while a fused pass compiles. Holding them keeps them.
  std::vector<graph::PipelineRef> spares;
  graph::ScheduleRef unfused;
  std::vector<std::uint64_t> spares_are_for;
};

struct View {
  std::unique_ptr<Workspace> workspace;
  std::map<std::pair<Phase, Phase>, Track> tracks;
};

}  // namespace

class Renderer::State {
 public:
  State(Device device, const RendererDesc& desc)
      : device_(std::move(device)),
        context_(device_.context()),
        desc_(desc),
        scheduler_(context_, profile_with(context_, desc.form)) {}

  FrameReport record(WGPUCommandEncoder encoder, const Stack& stack, const Frame& frame) {
    check_views(encoder, frame);
    check_scene(frame, true);
    const auto [workspace, track] = enter(frame);
    const std::uint64_t created_before = workspace.created();

    Snapshot wanted = take_snapshot(stack, frame, track.shown, !desc_.offline);
    FrameReport report;
    const Attempt chosen = choose(wanted, frame, workspace, track, report);
    if (report.state == FrameReport::State::planned && std::ranges::any_of(wanted, &Instant::edited_frames))
      report.state = FrameReport::State::unfused;
    if (!desc_.offline) keep_spares(stack, wanted, frame, track);

    if (desc_.time_passes && !timer_) timer_.emplace(context_);
    workspace.executor.record(encoder, chosen.graph, *chosen.schedule, timer_ ? &*timer_ : nullptr);
    workspace.textures.advance(chosen.graph);
    for (const graph::Pass& pass : chosen.schedule->plan.passes)
      if (timer_ && timed_.size() < gpu::Timer::capacity) timed_.push_back({effects_in(chosen.graph, pass)});

    created_ += workspace.created() - created_before;
    report.passes = chosen.schedule->plan.passes.size();
    if (report.state != FrameReport::State::stale) track.shown = std::move(wanted);
    track.has_drawn = true;
    return report;
  }

  void prepare(const Stack& stack, const Frame& frame) {
    check_scene(frame, false);
    Track& track = enter(frame).second;
    const Snapshot wanted = take_snapshot(stack, frame, {}, false);
    LastingTextures stand_ins;
    wait_for(*attempt(wanted, frame, stand_ins, desc_.fusion, true).schedule);
    if (desc_.offline) return;
    keep_spares(stack, wanted, frame, track);
    wait_for(*track.unfused);
    wait_for({.pipelines = track.spares});
  }

  void forget_history(std::uint32_t id) {
    View* view = views_.find(id);
    if (!view) return;
    view->workspace->textures.forget_history();
    for (auto& [phases, track] : view->tracks) {
      for (Instant& instant : track.shown) {
        instant.updated.reset();
        instant.fed.reset();
      }
    }
  }

  std::vector<PassTime> pass_times() {
    if (!desc_.time_passes) fail(Code::bad_value, {}, "RendererDesc::time_passes is not set");
    const auto spans = timer_ ? timer_->read() : std::vector<gpu::Timer::Span>();
    std::vector<PassTime> times = std::exchange(timed_, {});
    for (std::size_t i = 0; i < times.size(); ++i) times[i].milliseconds = spans[i].end - spans[i].begin;
    return times;
  }

  RendererStats stats() const {
    RendererStats stats{.created = created_ + scheduler_.compiles()};
    views_.for_each([&](const View& view) {
      stats.objects += view.workspace->executor.objects() + view.workspace->textures.objects();
      stats.pool_bytes += view.workspace->executor.bytes();
    });
    return stats;
  }

 private:
  std::pair<Workspace&, Track&> enter(const Frame& frame) {
    check_frame(context_, frame);
    views_.tick(view_idle_records);
    View& view = views_.get(frame.view, [] { return View(); });
    if (!view.workspace || view.workspace->size != frame.source.size)
      view.workspace = std::make_unique<Workspace>(context_, frame.source.size);
    return {*view.workspace, view.tracks[{frame.first, frame.last}]};
  }

  ComposeOptions options(Fusion fusion) const {
    return {.filters_full_precision = filters_full_precision_, .always_fade = fusion == Fusion::none};
  }

  Attempt attempt(const Snapshot& snapshot, const Frame& frame, LastingTextures& textures, Fusion fusion, bool urgent) {
    Attempt made{compose(snapshot, frame, textures, options(fusion))};
    made.schedule = scheduler_.schedule(made.graph, fusion, urgent);
    return made;
  }

  /// The best picture that can be drawn without waiting; failing that, the right one after a wait.
  Attempt choose(const Snapshot& wanted, const Frame& frame, Workspace& workspace, Track& track, FrameReport& report) {
    Attempt planned = attempt(wanted, frame, workspace.textures, desc_.fusion, true);
    if (planned.ready()) return planned;

    if (!desc_.offline) {
      report.state = FrameReport::State::unfused;
      Attempt unfused = attempt(wanted, frame, workspace.textures, Fusion::none, false);
      if (unfused.ready()) return unfused;
    }
    if (!desc_.offline && track.has_drawn) {
      report.state = FrameReport::State::stale;
      if (const Diagnostic* error = planned.schedule->error()) report.error = *error;
      for (Instant& instant : track.shown) {
        pack_view(instant, frame);
        resize(instant, frame.source.size);
      }
      for (const Fusion fusion : {desc_.fusion, Fusion::none})
        if (Attempt stale = attempt(track.shown, frame, workspace.textures, fusion, false); stale.ready()) return stale;
    }
    report = {.waited = true};
    wait_for(*planned.schedule);
    return planned;
  }

  /// Has a pass compiled for every stage that the stack could come to need, active or not.
  void keep_spares(const Stack& stack, const Snapshot& wanted, const Frame& frame, Track& track) {
    const WGPUTextureFormat format = working_format(frame, options(Fusion::none));
    std::vector<std::pair<graph::KernelRef, WGPUTextureFormat>> stages;
    const EffectProgram* previous = nullptr;
    for (const auto& [entry, phase] : stack.order()) {
      if (phase < frame.first || phase > frame.last) continue;
      const EffectProgram& program = *entry->effect()->program;
      if (std::exchange(previous, &program) == &program)  // The two may come to be cross-faded.
        stages.emplace_back(graph::fade_kernel(entry->effect()->encoding.alpha), format);
      for (const EffectPass& pass : program.passes) {
        const bool replaced_by_fade = &pass == &program.passes.back() && !pass.kernel->output;
        stages.emplace_back(replaced_by_fade ? program.faded : pass.kernel, pass.format(format));
      }
      if (program.passes.back().kernel->output) stages.emplace_back(program.faded, format);
    }
    std::vector<std::uint64_t> key{frame.source.format, frame.target.format, frame.target.usage};
    for (const auto& [kernel, kernel_format] : stages) key.push_back(kernel->id);
    if (key == track.spares_are_for) return;

    using enum graph::Conversion;
    for (const auto conversion : {to_srgb, to_linear, to_linear_half, to_premultiplied, to_straight, copy, resize})
      stages.emplace_back(graph::conversion_kernel(conversion), format);
    std::vector<graph::PipelineRef> spares;
    spares.reserve(stages.size());
    for (const auto& [kernel, kernel_format] : stages) spares.push_back(scheduler_.prefetch(kernel, kernel_format));
    LastingTextures stand_ins;
    track.unfused = attempt(wanted, frame, stand_ins, Fusion::none, false).schedule;  // For the passes to the target.
    track.spares = std::move(spares);
    track.spares_are_for = std::move(key);
  }

  Device device_;
  const gpu::Context& context_;
  RendererDesc desc_;
  bool filters_full_precision_ = context_.has(WGPUFeatureName_Float32Filterable);
  graph::Scheduler scheduler_;
  RecentCache<std::uint32_t, View> views_;
  std::optional<gpu::Timer> timer_;
  std::vector<PassTime> timed_;
  std::uint64_t created_ = 0;
};

Renderer::Renderer(Device device, const RendererDesc& desc)
    : state_(std::make_unique<State>(std::move(device), desc)) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

Result<FrameReport> Renderer::record(WGPUCommandEncoder encoder, const Stack& stack, const Frame& frame) {
  return capture([&] { return state_->record(encoder, stack, frame); });
}

Result<> Renderer::prepare(const Stack& stack, const Frame& frame) {
  return capture([&] { state_->prepare(stack, frame); });
}

void Renderer::forget_history(std::uint32_t view) { state_->forget_history(view); }

Result<std::vector<PassTime>> Renderer::pass_times() {
  return capture([&] { return state_->pass_times(); });
}

RendererStats Renderer::stats() const { return state_->stats(); }

}  // namespace lacquer
