#include "bench/measure.h"

#include <algorithm>
#include <chrono>
#include <random>

#include "base/failure.h"
#include "base/half.h"
#include "base/text.h"
#include "gpu/texture.h"
#include "gpu/timer.h"

namespace lacquer::bench {
namespace {

constexpr int rounds = 15;
/// Long enough that a GPU is at its working clock, and that the timer's own cost is lost in it.
constexpr double batch_ms = 8;
constexpr int most_frames_in_batch = 60;

class Rig {
 public:
  Rig(const gpu::Context& context, Size size)
      : context_(context),
        timer_(context),
        source_(make_noise(context, size)),
        target_(gpu::create_texture(context, size, source_.format)) {}

  Frame frame() const { return {{source_.handle, source_.view}, {target_.handle, target_.view}}; }

  double time(Renderer& renderer, const Stack& stack, int frames) {
    return time_on_gpu(context_, timer_, frames,
                       [&](WGPUCommandEncoder encoder) { unwrap(renderer.record(encoder, stack, frame())); });
  }

  /// The clock runs, so that the uniforms of animated effects change as they would in use.
  std::pair<double, std::size_t> time_recording(Renderer& renderer, const Stack& stack) const {
    unwrap(renderer.prepare(stack, frame()));
    std::vector<double> samples;
    std::size_t passes = 0;
    const gpu::CommandEncoder encoder = context_.create_encoder();
    for (Frame now = frame(); samples.size() < most_frames_in_batch; now.time += 1.0 / 60) {
      const auto start = std::chrono::steady_clock::now();
      passes = unwrap(renderer.record(encoder, stack, now)).passes;
      samples.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
    return {median(std::move(samples)), passes};
  }

 private:
  const gpu::Context& context_;
  gpu::Timer timer_;
  gpu::Texture source_;
  gpu::Texture target_;
};

struct Contender {
  Renderer renderer;
  const Stack& stack;
  int frames = 1;
  std::vector<double> samples;
};

}  // namespace

gpu::Texture make_noise(const gpu::Context& context, Size size) {
  gpu::Texture texture = gpu::create_texture(context, size, WGPUTextureFormat_RGBA16Float);
  std::array<std::uint16_t, 1024> levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = to_half(static_cast<double>(i) / (levels.size() - 1));
  std::minstd_rand random(1);
  std::vector<std::uint16_t> halves(size.area() * 4);
  for (std::size_t i = 0; i < halves.size(); ++i)
    halves[i] = i % 4 == 3 ? levels.back() : levels[random() % levels.size()];
  gpu::upload(context, texture, std::as_bytes(std::span(halves)));
  return texture;
}

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

double time_on_gpu(const gpu::Context& context, gpu::Timer& timer, int frames,
                   const std::function<void(WGPUCommandEncoder)>& record) {
  const gpu::CommandEncoder encoder = context.create_encoder();
  const auto mark = [&] {
    const auto writes = timer.next<WGPUComputePassTimestampWrites>();
    const WGPUComputePassDescriptor desc{.timestampWrites = &*writes};
    wgpuComputePassEncoderEnd(gpu::ComputePass(wgpuCommandEncoderBeginComputePass(encoder, &desc)));
  };
  mark();
  for (int i = 0; i < frames; ++i) record(encoder);
  mark();
  timer.resolve(encoder);
  context.submit(encoder);
  const auto marks = timer.read();
  return (marks[1].end - marks[0].end) / frames;
}

Timings measure(const Device& device, const Stack& stack, Size size) {
  Rig rig(device.context(), size);
  const Stack empty;
  const auto renderer = [&](Fusion fusion, std::optional<PassForm> form) {
    return Renderer(device, {.offline = true, .fusion = fusion, .form = form});
  };
  Contender all[] = {
      {renderer(Fusion::full, std::nullopt), stack},
      {renderer(Fusion::per_effect, PassForm::fragment), stack},
      {renderer(Fusion::per_effect, PassForm::compute), stack},
      {renderer(Fusion::full, PassForm::fragment), empty},
      {renderer(Fusion::full, PassForm::compute), empty},
  };
  for (Contender& each : all) {
    rig.time(each.renderer, each.stack, 1);  // Compiles.
    each.frames = static_cast<int>(
        std::clamp<double>(batch_ms / rig.time(each.renderer, each.stack, 1), 1, most_frames_in_batch));
  }
  // They take turns, so that a change in the machine's load or clock falls on all alike.
  for (int round = 0; round < rounds; ++round)
    for (Contender& each : all) each.samples.push_back(rig.time(each.renderer, each.stack, each.frames));

  Renderer timed(device, {.offline = true, .time_passes = true});
  std::vector<PassTime> pass_times;
  for (int round = 0; round < 3; ++round) {
    rig.time(timed, stack, 1);
    pass_times = unwrap(timed.pass_times());
  }
  Renderer live(device);
  const auto [record_us, passes] = rig.time_recording(live, stack);
  return {.passes = passes,
          .fused_ms = median(all[0].samples),
          .unfused_fragment_ms = median(all[1].samples),
          .unfused_compute_ms = median(all[2].samples),
          .copy_ms = std::min(median(all[3].samples), median(all[4].samples)),
          .pass_times = std::move(pass_times),
          .record_us = record_us};
}

std::string summarize(const Timings& timings, const Device& device, Size size) {
  std::string text = fmt::format(
      "{}, {}x{}\n"
      "  fused ({} {:<7}   {:9.4f} ms   {:.2f}x as fast as unfused, {:.2f}x the time of a copy\n"
      "  unfused, fragment  {:9.4f} ms\n"
      "  unfused, compute   {:9.4f} ms\n"
      "  copy               {:9.4f} ms\n"
      "  recording (CPU)    {:9.4f} ms\n",
      device.adapter_name(), size.width, size.height, timings.passes, timings.passes == 1 ? "pass)" : "passes)",
      timings.fused_ms, std::min(timings.unfused_fragment_ms, timings.unfused_compute_ms) / timings.fused_ms,
      timings.fused_ms / timings.copy_ms, timings.unfused_fragment_ms, timings.unfused_compute_ms, timings.copy_ms,
      timings.record_us / 1000);
  for (std::size_t i = 0; timings.passes > 1 && i < timings.pass_times.size(); ++i)
    text += fmt::format("  pass {:<13} {:9.4f} ms   {}\n", i + 1, timings.pass_times[i].milliseconds,
                        join(timings.pass_times[i].effects));
  return text;
}

}  // namespace lacquer::bench
