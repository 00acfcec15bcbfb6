#pragma once

#include <lacquer/layer_tree.h>

#include "graph/executor.h"
#include "layers/filter/stages.h"
#include "layers/quads.h"

namespace lacquer::layers {

/// A call to the host's painter.
struct HostPaint {
  const GpuPainter* painter;
  SheetRef target;
  double scale;
};

/// A graph with its schedule, and all that it refers to.
struct GraphRun {
  graph::Graph graph;
  filter::Stages stages{graph};
  graph::ScheduleRef schedule;
  std::vector<SheetRef> sheets;

  graph::Colored import(const SheetRef& sheet) {
    sheets.push_back(sheet);
    return {graph.import(sheet->external()), sheet->encoding};
  }
};

/// A frame is planned whole before any of it is recorded, so that all its uniforms and quads go up in two writes.
using Command = std::variant<HostPaint, Batch, std::unique_ptr<GraphRun>>;

/// Records commands, and keeps what it needs for that from frame to frame.
class CommandRecorder {
 public:
  CommandRecorder(const gpu::Context& context, Sheets& sheets);

  void record(WGPUCommandEncoder encoder, std::span<const Command> commands);

  const graph::Executor& executor() const { return executor_; }

 private:
  QuadPainter quads_;
  graph::Executor executor_;
};

}  // namespace lacquer::layers
