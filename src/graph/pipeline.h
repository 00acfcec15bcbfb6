#pragma once

#include "gpu/compile_queue.h"
#include "gpu/context.h"
#include "graph/program.h"

namespace lacquer::graph {

/// A program, compiled for a device. Its members may be read once it is done.
class Pipeline : public gpu::CompileQueue::Job {
 public:
  Pipeline(const gpu::Context& context, Program program) : context_(context), program_(std::move(program)) {}

  std::optional<Diagnostic> error;
  Assembly assembly;
  gpu::BindGroupLayout layout;
  gpu::ComputePipeline compute;  ///< One of these two.
  gpu::RenderPipeline render;

 private:
  void run() noexcept override;
  void check_limits() const;
  void make_layout();
  void compile();

  const gpu::Context& context_;
  Program program_;
};
using PipelineRef = std::shared_ptr<Pipeline>;

}  // namespace lacquer::graph
