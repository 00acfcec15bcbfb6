#pragma once

#include <lacquer/scene.h>

#include "gpu/texture.h"

namespace lacquer::scene {

/// The light from far away, and the table of the BRDF that goes with it, as lacquer::pbr::environment reads them.
/// Colour, intensity and rotation are baked in. The sun's own disc is not in it: that is a directional light.
class EnvironmentMaps {
 public:
  explicit EnvironmentMaps(const gpu::Context& context);
  ~EnvironmentMaps();

  /// Records a bake, if the environment has changed, or the sun that lights its sky. Says whether it did.
  /// The views below stay the same, except for `background()`.
  bool update(WGPUCommandEncoder encoder, const Environment& environment, Vec3 to_sun, Vec3 sunlight);

  WGPUTextureView radiance() const;    ///< A cube, for `environment_map`.
  WGPUTextureView irradiance() const;  ///< A cube, for `irradiance_map`.
  WGPUTextureView background() const;  ///< A cube, for `background_map`: as sharp as the picture that it came from.
  WGPUTextureView brdf_table() const;  ///< For `brdf_table`.

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer::scene
