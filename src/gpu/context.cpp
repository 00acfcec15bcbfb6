#include "gpu/context.h"

#include <wgpu.h>

#include "base/failure.h"
#include "base/text.h"

namespace lacquer::gpu {
namespace {

/// The first error since the last check. Error scopes will not do: their stack is the device's, not the thread's.
thread_local std::string pending_error;

void on_scope_popped(WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void*, void*) {
  // While the scope is open it also catches the errors of the host's threads, which are not about this shader.
  if (type != WGPUErrorType_NoError && string_of(message).contains(label.data)) pending_error = string_of(message);
}

}  // namespace

Context::Context(Instance instance, WGPUAdapter adapter, DeviceHandle device)
    : instance(std::move(instance)),
      adapter(Adapter::share(adapter)),
      device(std::move(device)),
      queue(wgpuDeviceGetQueue(this->device)) {
  wgpuDeviceGetLimits(this->device, &limits);
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter, &info);
  adapter_type = info.adapterType;
  adapter_name = string_of(info.device);
  wgpuAdapterInfoFreeMembers(info);
}

void Context::on_error(const WGPUDevice*, WGPUErrorType, WGPUStringView message, void*, void*) {
  if (pending_error.empty()) pending_error = string_of(message);
}

void Context::check() const {
  if (pending_error.empty()) return;
  const std::string message = std::exchange(pending_error, {});
  fail(Code::device, {}, fmt::format("{} reports: {}", adapter_name, trim(message)));
}

CommandEncoder Context::create_encoder() const {
  const WGPUCommandEncoderDescriptor desc{.label = label};
  return CommandEncoder(wgpuDeviceCreateCommandEncoder(device, &desc));
}

void Context::submit(WGPUCommandEncoder encoder) const {
  const CommandBuffer commands(wgpuCommandEncoderFinish(encoder, nullptr));
  check();
  const WGPUCommandBuffer raw = commands;
  wgpuQueueSubmit(queue, 1, &raw);
}

void Context::wait() const { wgpuDevicePoll(device, true, nullptr); }

ShaderModule Context::create_shader_module(std::string_view wgsl) const {
  const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = view_of(wgsl)};
  const WGPUShaderModuleDescriptor desc{.nextInChain = &source.chain, .label = label};
  // A host that lends its device owns the error callback. The scope is open only while the text is checked.
  const bool lent = !instance;
  if (lent) wgpuDevicePushErrorScope(device, WGPUErrorFilter_Validation);
  ShaderModule module(wgpuDeviceCreateShaderModule(device, &desc));
  if (lent) wgpuDevicePopErrorScope(device, {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_scope_popped});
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
