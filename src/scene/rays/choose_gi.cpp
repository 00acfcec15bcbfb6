#include <lacquer/scene_renderer.h>

#include "base/failure.h"
#include "gpu/context.h"

namespace lacquer {

GiCapabilities gi_capabilities(const Device& device) {
  const gpu::Context& context = device.context();
  const WGPULimits& limits = context.limits;
  GiCapabilities capabilities{.hardware = context.adapter_type != WGPUAdapterType_CPU, .can_trace = true};
  const auto require = [&](std::string_view name, std::uint32_t limit, std::uint32_t least) {
    if (limit >= least || !std::exchange(capabilities.can_trace, false)) return;
    capabilities.lacking = fmt::format("{} is {}, and rays need {}", name, limit, least);
  };
  require("maxStorageBuffersPerShaderStage", limits.maxStorageBuffersPerShaderStage, 8);
  require("maxStorageTexturesPerShaderStage", limits.maxStorageTexturesPerShaderStage, 3);
  require("maxSampledTexturesPerShaderStage", limits.maxSampledTexturesPerShaderStage, 16);
  require("maxComputeInvocationsPerWorkgroup", limits.maxComputeInvocationsPerWorkgroup, 256);
  require("maxComputeWorkgroupSizeX", limits.maxComputeWorkgroupSizeX, 256);
  return capabilities;
}

GiStatus choose_gi(GiMode requested, const GiCapabilities& capabilities) {
  if (requested == GiMode::forward) return {requested, GiMode::forward};
  if (!capabilities.can_trace) return {requested, GiMode::forward, "the device's " + capabilities.lacking};
  if (requested != GiMode::automatic) return {requested, requested};
  if (capabilities.hardware) return {requested, GiMode::ray_traced};
  return {requested, GiMode::forward, "the adapter is a software one, which traces rays slowly"};
}

}  // namespace lacquer
