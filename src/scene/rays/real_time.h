#pragma once

#include <lacquer/frame.h>

#include "scene/rays/frame.h"
#include "scene/rays/kernels.h"

namespace lacquer::scene::rays {

/// Lights one view's prepass with a few rays to a pixel, and denoises that over time and space.
class RealTime {
 public:
  static constexpr std::array steps{Step::survey,       Step::direct,    Step::launch, Step::launch_mirrors,
                                    Step::trace,        Step::bounce,    Step::land,   Step::accumulate,
                                    Step::smooth_round, Step::last_round};

  /// Fails if the device has no room for the paths of such a picture.
  static std::uint32_t path_capacity(const gpu::Context& context, Size picture);

  RealTime(const gpu::Context& context, Size picture);

  /// Starts a picture, for each of whose samples `record` is then called.
  void begin(const CameraView& camera, Change change, std::size_t samples);
  /// `resources` has the world, the view and the prepass.
  void record(WGPUCommandEncoder encoder, const Kernels& kernels, const BeginPass& begin, Resources resources);
  void forget() { index_ = 0; }

  WGPUTextureView diffuse() const { return diffuse_; }
  WGPUTextureView specular() const { return specular_; }
  /// Whether enough frames have passed, since the scene or the camera changed, for the noise to be gone.
  bool settled() const;

  const Size size;

 private:
  struct Signals {
    gpu::TextureView diffuse, specular;
  };
  /// What a frame leaves for the next.
  struct Legacy {
    gpu::TextureView guides, sampled, reservoirs, tallies;
    Signals signals;
  };

  void follow_paths(const Kernels& kernels, const BeginPass& begin, Resources& resources) const;
  void denoise(const Kernels& kernels, const BeginPass& begin, Resources& resources) const;

  gpu::TextureView planes_, exact_, diffused_, reflected_, diffuse_, specular_;
  Legacy now_, before_;
  Signals scratch_;
  std::uint32_t capacity_;  ///< In paths.
  gpu::Buffer paths_, shadows_, queues_;
  GrowingBuffer frames_, numbers_;

  CameraView camera_;
  std::uint32_t index_ = 0;
  std::uint32_t sample_ = 0;
  std::uint32_t steady_from_ = 0;   ///< The index of a frame.
  std::uint32_t since_change_ = 0;  ///< Frames since the scene changed,
  std::uint32_t since_motion_ = 0;  ///< and since it or the camera did.
};

}  // namespace lacquer::scene::rays
