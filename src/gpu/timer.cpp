#include "gpu/timer.h"

#include <wgpu.h>

#include <array>
#include <cstring>

#include "base/failure.h"
#include "gpu/texture.h"

namespace lacquer::gpu {
namespace {

using Ticks = std::array<std::uint64_t, 2 * Timer::capacity>;

}  // namespace

Timer::Timer(const Context& context) : context_(context) {
  if (!context.has(WGPUFeatureName_TimestampQuery))
    fail(Code::unsupported, {}, "this device cannot time passes", "open it with WGPUFeatureName_TimestampQuery");
  const WGPUQuerySetDescriptor desc{.label = label, .type = WGPUQueryType_Timestamp, .count = 2 * capacity};
  queries_ = QuerySet(wgpuDeviceCreateQuerySet(context.device, &desc));
  resolved_ = context.create_buffer(sizeof(Ticks), WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
  readable_ = context.create_buffer(sizeof(Ticks), WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
}

void Timer::resolve(WGPUCommandEncoder encoder) const {
  if (count_ > 0) wgpuCommandEncoderResolveQuerySet(encoder, queries_, 0, 2 * count_, resolved_, 0);
}

std::vector<Timer::Span> Timer::read() {
  // The mapped buffer is never in the caller's encoder, so reading too early gives old times and not an abort.
  const CommandEncoder encoder = context_.create_encoder();
  wgpuCommandEncoderCopyBufferToBuffer(encoder, resolved_, 0, readable_, 0, sizeof(Ticks));
  context_.submit(encoder);
  Ticks ticks;
  std::memcpy(ticks.data(), map_for_reading(context_, readable_, sizeof ticks), sizeof ticks);
  wgpuBufferUnmap(readable_);

  const double tick = wgpuQueueGetTimestampPeriod(context_.queue) * 1e-6;
  const auto at = [&](std::size_t query) { return tick * static_cast<std::int64_t>(ticks[query] - ticks[0]); };
  std::vector<Span> spans(std::exchange(count_, 0));
  for (std::size_t pass = 0; pass < spans.size(); ++pass) spans[pass] = {at(2 * pass), at(2 * pass + 1)};
  return spans;
}

}  // namespace lacquer::gpu
