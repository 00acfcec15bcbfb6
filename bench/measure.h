#pragma once

#include <lacquer/renderer.h>

#include <functional>

namespace lacquer::gpu {
class Timer;
struct Texture;
}  // namespace lacquer::gpu

namespace lacquer::bench {

inline constexpr std::string_view reference_chain[] = {"color_split", "color_grading", "vibrance",   "sepia",
                                                       "scanlines",   "vignette",      "film_grain", "posterize"};

/// Medians for one frame, rgba16float in and out, on noise.
struct Timings {
  std::size_t passes = 0;  ///< When fused.
  double fused_ms = 0;
  double unfused_fragment_ms = 0;  ///< One pass for each effect.
  double unfused_compute_ms = 0;
  double copy_ms = 0;                ///< An empty stack, in the faster form.
  std::vector<PassTime> pass_times;  ///< Of one fused frame. Timing each pass slows it a little.
  double record_us = 0;              ///< CPU time in Renderer::record for a live frame, wgpu's own included.
};

/// Opaque rgba16float. Noise defeats the frame-buffer compression that would flatter a flat image.
gpu::Texture make_noise(const gpu::Context& context, Size size);

double median(std::vector<double> samples);

/// The GPU's milliseconds for each of several frames in a row, with the barriers between their passes.
double time_on_gpu(const gpu::Context& context, gpu::Timer& timer, int frames,
                   const std::function<void(WGPUCommandEncoder)>& record);

/// Takes a few seconds. Fails on a device without timestamps.
Timings measure(const Device& device, const Stack& stack, Size size);

/// A few lines for people to read.
std::string summarize(const Timings& timings, const Device& device, Size size);

}  // namespace lacquer::bench
