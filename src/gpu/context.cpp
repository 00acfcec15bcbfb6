#include "gpu/context.h"

#include <wgpu.h>

#include <map>

#include "base/failure.h"
#include "base/text.h"

namespace lacquer::gpu {
namespace {

/// Each device's first error since its last check. Error scopes will not do: their stack is the device's, not the
/// thread's.
thread_local std::map<WGPUDevice, std::string> pending_errors;

/// Makes a call whose error, if its message has `mark`, the next check must find. A host that lends its device owns
/// the error callback, so there it takes a scope, which also catches the errors of the host's threads while it is open.
template <class Call>
auto watched(const Context& context, std::string_view mark, const Call& call) {
  if (context.instance) return call();
  wgpuDevicePushErrorScope(context.device, WGPUErrorFilter_Validation);
  auto made = call();
  std::string error;
  const auto keep = [](WGPUPopErrorScopeStatus, WGPUErrorType, WGPUStringView message, void* out, void*) {
    *static_cast<std::string*>(out) = string_of(message);
  };
  wgpuDevicePopErrorScope(context.device,
                          {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = keep, .userdata1 = &error});
  if (error.contains(mark)) pending_errors.try_emplace(context.device, std::move(error));
  return made;
}

}  // namespace

Context::Context(Instance instance, WGPUAdapter adapter, DeviceHandle device)
    : instance(std::move(instance)),
      adapter(Adapter::share(adapter)),
      device(std::move(device)),
      queue(wgpuDeviceGetQueue(this->device)) {
  pending_errors.erase(this->device);  // An earlier device may have had the same address.
  wgpuDeviceGetLimits(this->device, &limits);
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter, &info);
  adapter_type = info.adapterType;
  adapter_name = string_of(info.device);
  wgpuAdapterInfoFreeMembers(info);
}

void Context::on_error(const WGPUDevice* device, WGPUErrorType, WGPUStringView message, void*, void*) {
  pending_errors.try_emplace(*device, string_of(message));
}

void Context::check() const {
  if (const auto error = pending_errors.extract(device))
    fail(Code::device, {}, fmt::format("{} reports: {}", adapter_name, trim(error.mapped())));
}

CommandEncoder Context::create_encoder() const {
  const WGPUCommandEncoderDescriptor desc{.label = label};
  CommandEncoder encoder(wgpuDeviceCreateCommandEncoder(device, &desc));
  check();
  return encoder;
}

void Context::submit(WGPUCommandEncoder encoder) const {
  const CommandBuffer commands(
      watched(*this, "wgpuCommandEncoderFinish", [&] { return wgpuCommandEncoderFinish(encoder, nullptr); }));
  check();
  const WGPUCommandBuffer raw = commands;
  wgpuQueueSubmit(queue, 1, &raw);
}

void Context::wait() const { wgpuDevicePoll(device, true, nullptr); }

ShaderModule Context::create_shader_module(std::string_view wgsl) const {
  const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = view_of(wgsl)};
  const WGPUShaderModuleDescriptor desc{.nextInChain = &source.chain, .label = label};
  ShaderModule module(watched(*this, label.data, [&] { return wgpuDeviceCreateShaderModule(device, &desc); }));
  check();
  return module;
}

Buffer Context::create_buffer(std::uint64_t bytes, WGPUBufferUsage usage) const {
  if (bytes > limits.maxBufferSize)
    fail(Code::limit, {},
         fmt::format("a buffer of {} bytes is too large: {} allows {}", bytes, adapter_name, limits.maxBufferSize));
  const WGPUBufferDescriptor desc{.label = label, .usage = usage, .size = bytes};
  Buffer buffer(wgpuDeviceCreateBuffer(device, &desc));
  check();
  return buffer;
}

}  // namespace lacquer::gpu
