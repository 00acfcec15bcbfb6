#include "layers/commands.h"

#include "base/overloaded.h"

namespace lacquer::layers {
namespace {

/// Enough for a swap chain to come round. Any more would hold on to the textures of every size during a resize.
constexpr std::uint64_t idle_frames = 4;

}  // namespace

CommandRecorder::CommandRecorder(const gpu::Context& context, Sheets& sheets)
    : quads_(context, sheets), executor_(context, idle_frames, 1) {}

void CommandRecorder::record(WGPUCommandEncoder encoder, std::span<const Command> commands) {
  std::vector<Quad> quads;
  std::vector<graph::Executor::Run> runs;
  for (const Command& command : commands) {
    if (const auto* batch = std::get_if<Batch>(&command)) quads.append_range(batch->quads());
    if (const auto* run = std::get_if<std::unique_ptr<GraphRun>>(&command))
      runs.push_back({&(*run)->graph, (*run)->schedule.get()});
  }
  quads_.begin_frame(quads);
  executor_.begin_frame(runs);

  const Overloaded record_one{
      [&](const HostPaint& paint) {
        const OpenPass pass(encoder, *paint.target, false);
        paint.painter->paint({pass, paint.target->texture.size, paint.scale});
      },
      [&](const Batch& batch) { quads_.record_next(encoder, batch); },
      [&](const std::unique_ptr<GraphRun>& run) { executor_.record_next(encoder, {&run->graph, run->schedule.get()}); },
  };
  for (const Command& command : commands) std::visit(record_one, command);
}

}  // namespace lacquer::layers
