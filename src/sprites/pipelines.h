#pragma once

#include <lacquer/sprites.h>

#include "base/recent_cache.h"
#include "gpu/compile_queue.h"
#include "gpu/context.h"

namespace lacquer::sprites {

/// What a pipeline draws into.
struct Attachment {
  WGPUTextureFormat format = WGPUTextureFormat_Undefined;
  std::uint32_t samples = 1;

  auto operator<=>(const Attachment&) const = default;
};

/// Compiles the pipelines that draw sprites and quads, on a thread of its own. All have one layout.
class Pipelines {
 public:
  /// Its members may be read once it is done.
  class Pipeline : public gpu::CompileQueue::Job {
   public:
    Pipeline(const Pipelines& owner, QuadShaderRef shader, Attachment attachment)
        : shader(std::move(shader)), attachment(attachment), owner_(owner) {}

    const QuadShaderRef shader;  ///< Null for sprites.
    const Attachment attachment;
    gpu::RenderPipeline handle;
    std::optional<Diagnostic> error;

   private:
    void run() noexcept override;

    const Pipelines& owner_;
  };
  using Ref = std::shared_ptr<Pipeline>;

  explicit Pipelines(const gpu::Context& context);

  /// Never waits.
  Ref get(const QuadShaderRef& shader, Attachment attachment);
  /// Forgets those that have long been unused.
  void next_frame();

  /// The atlas, its sampler, and two uniforms at dynamic offsets: the settings and the view.
  WGPUBindGroupLayout group_layout() const { return group_layout_; }

 private:
  gpu::RenderPipeline compile(const std::string& wgsl, Attachment attachment) const;

  const gpu::Context& context_;
  gpu::BindGroupLayout group_layout_;
  gpu::PipelineLayout layout_;
  RecentCache<std::pair<QuadShaderRef, Attachment>, Ref> known_;
  gpu::CompileQueue queue_;
};

}  // namespace lacquer::sprites
