#pragma once

#include "base/recent_cache.h"
#include "gpu/compile_queue.h"
#include "gpu/context.h"
#include "scene/forward/shaders.h"

namespace lacquer::scene {

inline constexpr WGPUTextureFormat color_format = WGPUTextureFormat_RGBA16Float;  ///< Of normals too.
inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
inline constexpr WGPUTextureFormat motion_format = WGPUTextureFormat_RG16Float;
inline constexpr WGPUTextureFormat coverage_format = WGPUTextureFormat_R16Float;

/// What the second vertex buffer holds for each instance.
struct Drawn {
  std::uint32_t part = 0;
  std::uint32_t shadow_tile = 0;
};

/// A variant, compiled for a device. Its members may be read once it is done.
class Pipeline : public gpu::CompileQueue::Job {
 public:
  /// A material's group has all of its program's bindings. The others have just what the shaders use.
  struct Group {
    std::vector<ir::VariableRef> variables;
    gpu::BindGroupLayout layout;
  };

  Pipeline(const gpu::Context& context, Variant variant) : context_(context), variant_(std::move(variant)) {}

  bool ready() const { return done() && !error; }
  bool has_material() const { return variant_.program != nullptr; }

  std::optional<Diagnostic> error;
  std::vector<Group> groups;
  gpu::RenderPipeline handle;

 private:
  void run() noexcept override;
  void find_groups(const Stages& stages);
  void check_limits() const;
  void make_layouts(const Stages& stages);
  void compile(const Stages& stages);

  const gpu::Context& context_;
  Variant variant_;
};
using PipelineRef = std::shared_ptr<const Pipeline>;

/// Compiles each variant once, on a thread of its own, and keeps it for as long as it is asked for.
class Pipelines {
 public:
  explicit Pipelines(const gpu::Context& context) : context_(context) {}

  /// It may not be done yet.
  PipelineRef request(const Variant& variant);
  /// Of a pass that draws no mesh. Waits for it, and fails if it cannot be made.
  PipelineRef screen(Pass pass, Shading shading = {});

  void next_frame();
  std::uint64_t created() const { return created_; }

 private:
  const std::shared_ptr<Pipeline>& find(const Variant& variant);

  const gpu::Context& context_;
  RecentCache<decltype(Variant().key()), std::shared_ptr<Pipeline>> materials_;
  std::map<decltype(Variant().key()), std::shared_ptr<Pipeline>> own_;  ///< Those with no material are few, and stay.
  std::uint64_t created_ = 0;
  gpu::CompileQueue queue_;
};

}  // namespace lacquer::scene
