#pragma once

#include "layers/commands.h"
#include "layers/retained.h"

namespace lacquer::layers {

/// Turns chains and morphs into graphs that are ready to record, or does without them.
class FilterRunner {
 public:
  /// Declares a chain's stages, and gives their result.
  using Declare = std::function<graph::Colored(GraphRun&, const filter::Chain&)>;

  struct Outcome {
    std::unique_ptr<GraphRun> run;  ///< It writes Filtered::output. Null if the input has to be shown as it is.
    bool compiling = false;         ///< Whether the chain is worth asking for again.
    std::optional<Diagnostic> error;
  };

  FilterRunner(const gpu::Context& context, Sheets& sheets, bool offline);

  /// The best that needs no wait, unless offline: the fused chain, its passes one by one, or the chain that ran last.
  Outcome run(Filtered& filtered, const filter::Chain& chain, Size size, const Declare& declare);

  /// Puts the picture of all layers over the frame's scene, and writes the target. Waits if that has to be compiled.
  std::unique_ptr<GraphRun> present(const graph::External& layers, const LayerFrame& frame);

  /// Starts on passes that any chain of these filters can run with.
  void precompile(std::span<const FilterRef> filters);

  std::uint64_t compiles() const { return scheduler_.compiles(); }

 private:
  std::unique_ptr<GraphRun> attempt(const Filtered& filtered, const filter::Chain& chain, const Declare& declare,
                                    Fusion fusion);

  Sheets& sheets_;
  bool offline_;
  graph::Scheduler scheduler_;
  // Held so that their pipelines are.
  graph::ScheduleRef presenting_;
  graph::ScheduleRef copying_;
  std::vector<graph::PipelineRef> precompiled_;
};

}  // namespace lacquer::layers
