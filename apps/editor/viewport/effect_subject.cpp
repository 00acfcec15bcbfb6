#include "editor/viewport/effect_subject.h"

#include <algorithm>

namespace lacquer::editor {

RendererDesc renderer_desc(const Workbench& bench) {
  return {.offline = bench.offline,
          .time_passes = wgpuDeviceHasFeature(bench.device.handle(), WGPUFeatureName_TimestampQuery) != 0};
}

Drawn progress_of(const FrameReport& report) {
  if (report.state == FrameReport::State::planned) return Drawn::settled;
  return report.state == FrameReport::State::unfused ? Drawn::unfused : Drawn::provisional;
}

bool has_history(const Stack& stack) {
  return std::ranges::any_of(stack.order(), [](const Stack::Placed& placed) {
    return placed.entry->active() && placed.entry->effect()->has_history;
  });
}

bool reads_pointer(const Stack& stack) {
  const auto is_mouse = [](const Param& param) { return param.feed == Feed::mouse || param.feed == Feed::toy_mouse; };
  return std::ranges::any_of(stack.order(), [&](const Stack::Placed& placed) {
    return placed.entry->active() && std::ranges::any_of(placed.entry->effect()->params, is_mouse);
  });
}

Result<FrameReport> draw_stack(Renderer& renderer, const Stack& stack, const FrameTexture& source, const Canvas& target,
                               const Shot& shot) {
  Result<FrameReport> report;
  const Result<> submitted = target.draw([&](WGPUCommandEncoder encoder, const FrameTexture& texture) {
    report = renderer.record(
        encoder, stack,
        {.source = source, .target = texture, .time = shot.time, .view = shot.view(), .pointer = shot.pointer});
    return report.transform([](auto&&) {});
  });
  if (!submitted) return std::unexpected(submitted.error());
  return report->error ? std::unexpected(*report->error) : report;
}

EffectSubject::EffectSubject(Workbench& bench)
    : stack(bench.library),
      bench_(bench),
      renderer_(bench.device, renderer_desc(bench)),
      shrinker_(bench.device, {.offline = true}) {}

Result<> EffectSubject::set_footage(const std::filesystem::path& path) {
  return Footage::open(bench_, path).transform([&](Footage footage) {
    footage_ = std::move(footage);
    renderer_.forget_history();
    touch();
  });
}

Subject::Traits EffectSubject::traits() const {
  if (!footage_) footage_ = Footage::open(bench_, {});
  Traits traits = *footage_ ? (*footage_)->traits() : Traits();
  traits.has_before = true;
  traits.needs_its_size = has_history(stack);
  traits.transparent = true;  // Any effect may make it so.
  traits.reads_pointer = reads_pointer(stack);
  return traits;
}

Result<FrameTexture> EffectSubject::source_for(Size size) {
  const FrameTexture whole = (*footage_)->texture();
  if (whole.size == size) return whole;
  if (!draft_ || draft_->texture().size != size) {
    const Result<Canvas> made = Canvas::create(bench_.device, size, PixelFormat::rgba16f);
    if (!made) return std::unexpected(made.error());
    draft_ = *made;
  }
  const auto shrink = [&](WGPUCommandEncoder encoder, const FrameTexture& target) {
    return shrinker_.record(encoder, Stack(bench_.library), {whole, target}).transform([](auto&&) {});
  };
  return draft_->draw(shrink).transform([&] { return draft_->texture(); });
}

Result<Drawn> EffectSubject::draw(const Canvas& target, const Shot& shot) {
  const bool is_hdr = traits().description.hdr;
  const Result<bool> has_frame = footage_->and_then(
      [&](Footage& footage) { return footage.seek(shot.time, bench_.offline || shot.use == Shot::Use::exported); });
  const Result<FrameTexture> source = has_frame.and_then([&](bool) { return source_for(target.texture().size); });
  if (!source) return std::unexpected(source.error());

  Stack run = shot.use == Shot::Use::before ? Stack(bench_.library) : stack;
  if (const Entry* own = run.find("tonemap"); is_hdr && !shot.hdr && !(own && own->active()))
    std::ignore = run.enable("tonemap");
  const Result<FrameReport> report = draw_stack(renderer_, run, *source, target, shot);
  std::vector<PassTime> times = renderer_.pass_times().value_or(std::vector<PassTime>());
  if (!report) return std::unexpected(report.error());
  const bool is_whole = source->view == (*footage_)->texture().view;
  if (shot.use == Shot::Use::shown && is_whole)
    times_ = report->state == FrameReport::State::planned ? std::move(times) : std::vector<PassTime>();
  return *has_frame ? progress_of(*report) : Drawn::provisional;
}

}  // namespace lacquer::editor
