#include <lacquer/device.h>
#include <lacquer/installation.h>
#include <wgpu.h>

#include <cstdlib>
#include <vector>

#include "base/failure.h"
#include "gpu/context.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace lacquer {
namespace {

struct Found {
  gpu::Instance instance;
  gpu::Adapter adapter;
};

Found find_adapter(bool software) {
  const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                  .backends = WGPUInstanceBackend_Primary,
                                  .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor desc{.nextInChain = &extras.chain};
  Found found{.instance = gpu::Instance(wgpuCreateInstance(&desc))};

  const WGPURequestAdapterOptions options{.featureLevel = WGPUFeatureLevel_Core,
                                          .powerPreference = WGPUPowerPreference_HighPerformance,
                                          .forceFallbackAdapter = software};
  const auto keep = [](WGPURequestAdapterStatus, WGPUAdapter adapter, WGPUStringView, void* result, void*) {
    *static_cast<gpu::Adapter*>(result) = gpu::Adapter(adapter);
  };
  wgpuInstanceRequestAdapter(
      found.instance, &options,
      {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = keep, .userdata1 = &found.adapter});
  return found;
}

/// The system's own drivers come first, so a machine with a GPU never pays for loading the software one.
Found find_adapter_or_fall_back(bool software) {
  Found found = find_adapter(software);
#ifdef LACQUER_SOFTWARE_DRIVER
  if (!found.adapter) {
    const std::filesystem::path built_with = LACQUER_SOFTWARE_DRIVER;
    setenv("VK_ADD_DRIVER_FILES", find_installed("share/vulkan/icd.d" / built_with.filename(), built_with).c_str(), 1);
    found = find_adapter(software);
  }
#endif
  if (!found.adapter)
    fail(Code::device, {}, "there is no GPU, and no software adapter", "install a Vulkan driver, or Mesa's lavapipe");
  return found;
}

gpu::DeviceHandle open_device(WGPUAdapter adapter) {
  std::vector features{WGPUFeatureName_TimestampQuery,
                       WGPUFeatureName_ShaderF16,
                       WGPUFeatureName_Float32Filterable,
                       WGPUFeatureName_TextureCompressionBC,
                       WGPUFeatureName_DepthClipControl,
                       WGPUFeatureName_RG11B10UfloatRenderable,
                       static_cast<WGPUFeatureName>(WGPUNativeFeature_Subgroup)};
  std::erase_if(features, [&](WGPUFeatureName feature) { return !wgpuAdapterHasFeature(adapter, feature); });
  WGPULimits limits{};
  wgpuAdapterGetLimits(adapter, &limits);

  // With no callback, wgpu aborts.
  const auto on_lost = [](const WGPUDevice* device, WGPUDeviceLostReason, WGPUStringView, void*, void*) {
    gpu::Context::on_error(device, WGPUErrorType_Unknown, gpu::view_of("the device is lost"), nullptr, nullptr);
  };
  const WGPUDeviceDescriptor desc{
      .label = gpu::label,
      .requiredFeatureCount = features.size(),
      .requiredFeatures = features.data(),
      .requiredLimits = &limits,
      .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_lost},
      .uncapturedErrorCallbackInfo = {.callback = gpu::Context::on_error}};
  const auto keep = [](WGPURequestDeviceStatus, WGPUDevice opened, WGPUStringView why, void* device, void* message) {
    *static_cast<gpu::DeviceHandle*>(device) = gpu::DeviceHandle(opened);
    *static_cast<std::string*>(message) = gpu::string_of(why);
  };
  gpu::DeviceHandle device;
  std::string message;
  wgpuAdapterRequestDevice(
      adapter, &desc,
      {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = keep, .userdata1 = &device, .userdata2 = &message});
  if (!device) fail(Code::device, {}, fmt::format("cannot open the GPU: {}", message));
  return device;
}

/// lavapipe keeps its memory in a file. Where that cannot grow to wgpu's first block, the process dies of SIGBUS.
void check_file_size_limit([[maybe_unused]] WGPUAdapter adapter) {
#ifdef __linux__
  constexpr rlim_t first_block = 128 << 20;
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur > first_block) return;
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter, &info);
  const bool is_software = info.adapterType == WGPUAdapterType_CPU;
  wgpuAdapterInfoFreeMembers(info);
  if (is_software)
    fail(Code::device, {}, "the software adapter cannot run while files are limited to 128 MiB or less",
         "raise `ulimit -f`");
#endif
}

}  // namespace

Result<Device> Device::create(const DeviceDesc& desc) {
  return capture([&] {
    const auto [instance, adapter] = find_adapter_or_fall_back(desc.software);
    check_file_size_limit(adapter);
    return Device(std::make_shared<gpu::Context>(instance, adapter, open_device(adapter)));
  });
}

Result<Device> Device::borrow(WGPUDevice device, WGPUAdapter adapter) {
  return capture([&] {
    if (!device || !adapter) fail(Code::bad_value, {}, "the device or its adapter is null");
    return Device(std::make_shared<gpu::Context>(gpu::Instance(), adapter, gpu::DeviceHandle::share(device)));
  });
}

WGPUDevice Device::handle() const { return context_->device; }

WGPUQueue Device::queue() const { return context_->queue; }

const std::string& Device::adapter_name() const { return context_->adapter_name; }

}  // namespace lacquer
