#include <lacquer/scene_renderer.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/failure.h"
#include "effects/offscreen.h"
#include "scene/forward/passes.h"
#include "scene/history.h"
#include "scene/rays/traced_passes.h"

namespace lacquer {
namespace {

using scene::Target;

/// A view that has not been drawn for this many frames of others is forgotten.
constexpr std::uint64_t view_idle_frames = 1024;
constexpr std::size_t frames_to_converge = 32;
constexpr std::uint32_t samples_of_a_still = 9;

struct View {
  scene::History history;
  scene::ToneMappedLook look;
  ActiveProfile profile;
  scene::ForwardView forward;
  scene::rays::TracedView traced;
};

/// A golden-ratio lattice about the pixel's centre. The centre comes last, so that it is what the buffers are left
/// with.
std::vector<Vec2> sample_points(std::uint32_t count) {
  std::vector<Vec2> points;
  for (std::uint32_t left = count; left-- > 0;) {
    const double step = left % 2 ? -0.5 * (left + 1) : 0.5 * left;
    points.push_back(
        {static_cast<float>(step / (count | 1)), static_cast<float>(std::remainder(step * std::numbers::phi, 1.0))});
  }
  return points;
}

/// Whether it is only there to give the exact colours of its materials.
bool is_bake(const Scene& scene, std::span<const scene::Part> parts) {
  return !scene.tonemap && std::ranges::all_of(parts, [](const scene::Part& part) {
    return part.material && part.material->domain == MaterialDomain::unlit;
  });
}

std::vector<Vec2> jitters_for(const Scene& scene, const SceneFrame& frame, const scene::History& history,
                              const SceneNeeds& needs, bool is_still) {
  const bool counts_paths = frame.gi.value_or(scene.gi) == GiMode::path_traced;
  const std::uint32_t most = counts_paths ? SceneFrame::max_paths : SceneFrame::max_samples;
  if (frame.samples && (*frame.samples == 0 || *frame.samples > most))
    fail(Code::bad_value, {}, fmt::format("the samples of a pixel must be from 1 to {}", most));
  if (counts_paths) return {Vec2{}};
  if (needs.jitter) return {jitter_for(history.clock.frames)};
  return sample_points(
      frame.samples.value_or(is_still && !is_bake(scene, history.parts.parts()) ? samples_of_a_still : 1));
}

/// Rays have already found what `ssao` and `ssr` would guess at. So those are given none of the picture to work on.
SceneNeeds drawn_needs(SceneNeeds needs, GiMode mode) {
  if (mode == GiMode::forward) return needs;
  needs.ambient = needs.reflected = needs.reflectance = false;
  if (mode == GiMode::path_traced) needs.normals |= needs.depth;  // Only the prepass is drawn.
  return needs;
}

/// The two runs of a frame's effects.
struct EffectFrames {
  EffectFrames(const Scene& scene, const SceneFrame& frame, View& view, const SceneNeeds& needs, GiMode mode)
      : targets(*view.forward.targets),
        opaque(scene.environment.visible),
        common{.target = frame.target,
               .time = frame.time,
               .first = Phase::hdr_post,
               .view = frame.view,
               .dither = scene.tonemap || scene::has_tonemap(view.profile.stack),
               .pointer = frame.pointer,
               .scene = view.history.buffers} {
    SceneBuffers& buffers = *common.scene;
    if (needs.depth) buffers.depth = targets.described(Target::depth);
    if (needs.normals) buffers.normals = targets.described(Target::normals);
    if (needs.motion) buffers.motion = targets.described(Target::motion);
    const auto split = [&](Target part) { return targets.described(mode == GiMode::forward ? part : Target::nothing); };
    if (needs.ambient) buffers.ambient = split(Target::ambient);
    if (needs.reflected) buffers.reflected = split(Target::reflected);
    if (needs.reflectance) buffers.reflectance = split(Target::reflectance);
  }

  /// From `picture` to the frame's target.
  Frame post(Target picture, Vec2 jitter) const {
    Frame frame = common;
    frame.source = targets.described(picture);
    frame.source.opaque = opaque;
    frame.scene->camera.jitter = jitter;
    return frame;
  }

  /// From `color` to `after_gi`.
  Frame gi(Vec2 jitter) const {
    Frame frame = post(Target::color, jitter);
    frame.target = targets.described(Target::after_gi);
    frame.first = frame.last = Phase::gi;
    return frame;
  }

  scene::Targets& targets;
  bool opaque;
  Frame common;
};

void add_run(FrameReport& total, const FrameReport& run) {
  total.state = std::max(total.state, run.state);
  total.passes += run.passes;
  total.waited = total.waited || run.waited;
  if (!total.error) total.error = run.error;
}

}  // namespace

class SceneRenderer::State {
 public:
  State(Device device, const RendererDesc& desc)
      : device_(std::move(device)), context_(device_.context()), desc_(desc), effects_(device_, desc) {}

  SceneReport record(WGPUCommandEncoder encoder, const Scene& scene, const SceneFrame& frame, bool is_still = false) {
    if (!encoder || !frame.target.view) fail(Code::bad_value, {}, "the encoder or the target's view is null");
    View& view = enter(frame);
    workshop_->offline = desc_.offline || is_still;
    scene::History& history = view.history;
    history.advance(scene, frame);
    scene.volumes.resolve(view.look.of(scene, frame.target), history.camera.position, view.profile);
    const SceneNeeds needs = scene_needs(view.profile.stack);
    GiStatus gi = choose_gi(frame.gi.value_or(scene.gi), capabilities_);
    const bool building =
        gi.effective != GiMode::forward && tracer().prepare(view.traced, scene, history.parts.parts(), history.lights,
                                                            frame.time, frame.target.size, workshop_->offline, gi);
    const scene::Shot shot{.parts = history.parts,
                           .scene = scene,
                           .lights = history.lights,
                           .camera = history.camera,
                           .buffers = history.buffers,
                           .size = frame.target.size,
                           .jitters = jitters_for(scene, frame, history, needs, is_still),
                           .clock = history.clock,
                           .previous_clock = history.previous_clock,
                           .pointer = frame.pointer,
                           .needs = drawn_needs(needs, gi.effective),
                           .traced = gi.effective == GiMode::ray_traced};
    const scene::ForwardPlan plan(*workshop_, view.forward, shot);

    if (shot.traced && !plan.shading.traced)
      gi = {gi.requested, GiMode::forward, "the materials are being compiled for traced light"};

    SceneReport report{.gi = std::move(gi),
                       .drawn = plan.parts_seen,
                       .culled = history.parts.parts().size() - plan.parts_seen,
                       .lights_without_shadows = plan.shadows.left_out,
                       .error = view.forward.choice.error};
    const std::uint32_t paths = frame.samples.value_or(SceneFrame::default_paths);
    with_environment(encoder, view, shot, [&] {
      draw(encoder, view, shot, plan, {scene, frame, view, needs, report.gi.effective}, paths, report);
    });

    const bool compiling = building || view.forward.choice.compiling ||
                           (report.effects.state != FrameReport::State::planned && !report.effects.error);
    if (compiling) history.still_frames = 0;
    report.settled = !compiling && (!needs.jitter || history.still_frames >= frames_to_converge) &&
                     view.traced.has_converged(report.gi, paths);
    return report;
  }

  SceneReport render(const Scene& scene, SceneFrame frame, Image& result) {
    return picture_.render(result, [&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      frame.target = target;
      return record(encoder, scene, frame, true);
    });
  }

  void prepare(const Scene& scene, const SceneFrame& frame) {
    View& view = enter(frame);
    scene::PartList parts;
    parts.update(scene.objects);
    GiStatus gi = choose_gi(frame.gi.value_or(scene.gi), capabilities_);
    if (gi.effective != GiMode::forward)
      tracer().prepare(view.traced, scene, parts.parts(), scene::pack_lights(scene.lights), frame.time,
                       frame.target.size, true, gi);
    const Stack& look = view.look.of(scene, frame.target);
    for (const Stack& stack : scene.volumes.reachable(look)) {
      const SceneNeeds needs = scene_needs(stack);
      const scene::MeshPasses passes =
          scene::passes_for(scene, parts.parts(), drawn_needs(needs, gi.effective), gi.effective == GiMode::ray_traced);
      scene::MaterialChoice().update(parts.parts(), passes, true, workshop_->uploads, workshop_->pipelines);
      const EffectFrames frames(scene, frame, view, needs, gi.effective);
      if (stack.uses(Phase::gi)) unwrap(effects_.prepare(stack, frames.gi({})));
      unwrap(effects_.prepare(stack, frames.post(Target::color, {})));
    }
  }

  void forget_history(std::uint32_t id) {
    if (View* view = views_.find(id)) {
      view->history.forget();
      view->traced.forget();
    }
    effects_.forget_history(id);
  }

  const ActiveProfile* profile(std::uint32_t id) {
    const View* view = views_.find(id);
    return view && view->history.has_begun() ? &view->profile : nullptr;
  }

  std::vector<PassTime> pass_times() {
    std::vector<PassTime> times = unwrap(effects_.pass_times());
    if (!workshop_) return times;
    std::vector<PassTime> own;
    const std::vector<std::string> names = std::exchange(workshop_->timed, {});
    for (const auto& [begin, end] : workshop_->timer->read()) own.push_back({{names[own.size()]}, end - begin});
    times.insert_range(times.begin(), own);
    return times;
  }

  RendererStats stats() const {
    RendererStats stats = effects_.stats();
    if (!workshop_) return stats;
    stats.created += workshop_->factory.created() + workshop_->textures.created() + workshop_->pipelines.created();
    if (tracer_) stats.created += tracer_->created();
    stats.objects += workshop_->uploads.objects() + workshop_->textures.objects();
    views_.for_each(
        [&](const View& view) { stats.objects += view.forward.targets->objects() + view.forward.buffers.size(); });
    return stats;
  }

 private:
  View& enter(const SceneFrame& frame) {
    gpu::check_size(context_, frame.target.size);
    if (!workshop_) workshop_.emplace(context_, desc_);
    workshop_->next_frame();
    views_.tick(view_idle_frames);
    View& view = views_.get(frame.view, [] { return View(); });
    std::optional<scene::Targets>& targets = view.forward.targets;
    if (!targets || targets->size != frame.target.size) targets.emplace(workshop_->factory, frame.target.size);
    targets->next_frame();
    return view;
  }

  scene::rays::Tracer& tracer() { return tracer_ ? *tracer_ : tracer_.emplace(context_, workshop_->textures); }

  /// A frame that fails may never be submitted, so a bake that it has recorded cannot be counted on.
  template <class Draw>
  void with_environment(WGPUCommandEncoder encoder, View& view, const scene::Shot& shot, const Draw& draw) {
    std::optional<scene::EnvironmentMaps>& maps = workshop_->environment;
    if (!maps) maps.emplace(context_);
    const bool baked = maps->update(encoder, shot.scene.environment, shot.buffers.to_sun, shot.buffers.sunlight);
    const Result<> drawn = capture(draw);
    if (!drawn && baked) maps.reset();
    if (!drawn && tracer_) tracer_->abandon(view.traced);
    unwrap(drawn);
  }

  void draw(WGPUCommandEncoder encoder, View& view, const scene::Shot& shot, const scene::ForwardPlan& plan,
            const EffectFrames& frames, std::uint32_t paths, SceneReport& report) {
    const Stack& stack = view.profile.stack;
    const auto run = [&](const Frame& frame) {
      if (workshop_->offline && !desc_.offline) unwrap(effects_.prepare(stack, frame));
      add_run(report.effects, unwrap(effects_.record(encoder, stack, frame)));
    };
    const bool has_gi = stack.uses(Phase::gi), averaged = shot.jitters.size() > 1;
    const Target picture = has_gi ? Target::after_gi : Target::color;

    scene::ForwardPasses passes(encoder, *workshop_, view.forward, plan);
    const scene::rays::TracedPasses rays(encoder, *workshop_, tracer(), view.traced, shot, plan, report.gi.effective);
    const bool is_reference = report.gi.effective == GiMode::path_traced;
    if (!is_reference) passes.shadows();
    for (std::size_t sample = 0; sample < shot.jitters.size(); ++sample) {
      passes.begin_sample(sample);
      passes.prepass();
      if (is_reference)
        report.gi.samples = rays.reference(passes, frames.targets, paths);
      else
        passes.opaque(shot.scene.environment.visible, rays.light(passes, frames.targets));
      if (has_gi) run(frames.gi(shot.jitters[sample]));
      if (!is_reference) passes.see_through(picture);
      if (averaged) passes.accumulate(picture, sample);
    }
    run(frames.post(averaged ? Target::mean : picture, shot.jitters.back()));
    if (workshop_->timer) workshop_->timer->resolve(encoder);
    report.draws = passes.draws();
  }

  Device device_;
  const gpu::Context& context_;
  RendererDesc desc_;
  GiCapabilities capabilities_ = gi_capabilities(device_);
  Renderer effects_;
  std::optional<scene::Workshop> workshop_;  ///< Made by the first call that can return an error.
  std::optional<scene::rays::Tracer> tracer_;
  RecentCache<std::uint32_t, View> views_;
  Offscreen picture_{context_};  ///< What `render` draws to.
};

SceneRenderer::SceneRenderer(Device device, const RendererDesc& desc)
    : state_(std::make_unique<State>(std::move(device), desc)) {}
SceneRenderer::~SceneRenderer() = default;
SceneRenderer::SceneRenderer(SceneRenderer&&) noexcept = default;
SceneRenderer& SceneRenderer::operator=(SceneRenderer&&) noexcept = default;

Result<SceneReport> SceneRenderer::record(WGPUCommandEncoder encoder, const Scene& scene, const SceneFrame& frame) {
  return capture([&] { return state_->record(encoder, scene, frame); });
}

Result<SceneReport> SceneRenderer::render(const Scene& scene, const SceneFrame& frame, Image& result) {
  return capture([&] { return state_->render(scene, frame, result); });
}

Result<> SceneRenderer::prepare(const Scene& scene, const SceneFrame& frame) {
  return capture([&] { state_->prepare(scene, frame); });
}

void SceneRenderer::forget_history(std::uint32_t view) { state_->forget_history(view); }

const ActiveProfile* SceneRenderer::profile(std::uint32_t view) const { return state_->profile(view); }

Result<std::vector<PassTime>> SceneRenderer::pass_times() {
  return capture([&] { return state_->pass_times(); });
}

RendererStats SceneRenderer::stats() const { return state_->stats(); }

}  // namespace lacquer
