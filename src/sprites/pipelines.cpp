#include "sprites/pipelines.h"

#include <cstddef>

#include "base/failure.h"
#include "gpu/bindings.h"
#include "gpu/render_pipeline.h"
#include "shader/wgsl/writer.h"
#include "sprites/quad_stage.h"

namespace lacquer::sprites {
namespace {

/// A minute or so: a spell that is cast now and then should not compile each time.
constexpr std::uint64_t idle_frames = 4096;

constexpr WGPUVertexAttribute attributes[] = {
    {WGPUVertexFormat_Float32x2, offsetof(Sprite, position), 0},
    {WGPUVertexFormat_Uint16x4, offsetof(Sprite, region), 1},
    {WGPUVertexFormat_Float32x2, offsetof(Sprite, scale), 2},
    {WGPUVertexFormat_Float32x2, offsetof(Sprite, pivot), 3},
    {WGPUVertexFormat_Float32, offsetof(Sprite, rotation), 4},
    {WGPUVertexFormat_Unorm8x4, offsetof(Sprite, tint), 5},
    {WGPUVertexFormat_Float32, offsetof(Sprite, intensity), 6},
    {WGPUVertexFormat_Uint8x2, offsetof(Sprite, flip_x), 7},
};

const std::string& sprite_wgsl() {
  const ir::Module& module = sprite_module();
  static const std::string text = wgsl::write({.functions = {module.function("vertex"), module.function("fragment")}});
  return text;
}

}  // namespace

void Pipelines::Pipeline::run() noexcept {
  const Result<> compiled =
      capture([&] { handle = owner_.compile(shader ? shader->wgsl : sprite_wgsl(), attachment); });
  if (compiled) return;
  error = compiled.error();
  if (shader) error->message = fmt::format("shader '{}': {}", shader->id, error->message);
}

Pipelines::Pipelines(const gpu::Context& context) : context_(context) {
  constexpr WGPUShaderStage both = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;
  constexpr WGPUBufferBindingLayout uniform{.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true};
  const WGPUBindGroupLayoutEntry entries[] = {
      {.binding = 0,
       .visibility = WGPUShaderStage_Fragment,
       .texture = {.sampleType = WGPUTextureSampleType_Float, .viewDimension = WGPUTextureViewDimension_2D}},
      {.binding = 1, .visibility = WGPUShaderStage_Fragment, .sampler = {.type = WGPUSamplerBindingType_Filtering}},
      {.binding = 2, .visibility = both, .buffer = uniform},
      {.binding = 3, .visibility = both, .buffer = uniform},
  };
  group_layout_ = gpu::create_group_layout(context, entries);
  layout_ = gpu::create_pipeline_layout(context, std::array{group_layout()});
}

Pipelines::Ref Pipelines::get(const QuadShaderRef& shader, Attachment attachment) {
  return known_.get({shader, attachment}, [&] {
    const Ref made = std::make_shared<Pipeline>(*this, shader, attachment);
    queue_.push_back(made);
    return made;
  });
}

void Pipelines::next_frame() { known_.tick(idle_frames); }

gpu::RenderPipeline Pipelines::compile(const std::string& wgsl, Attachment attachment) const {
  const gpu::ShaderModule module = context_.create_shader_module(wgsl);
  // Colours are premultiplied, so this serves for light too, whose alpha is 0.
  const std::array targets{gpu::color_target(attachment.format, &gpu::blend_over)};
  const WGPUVertexBufferLayout instances{WGPUVertexStepMode_Instance, sizeof(Sprite), std::size(attributes),
                                         attributes};
  return gpu::create_render_pipeline(context_, {.layout = layout_,
                                                .vertex = {module, "vertex"},
                                                .fragment = {module, "fragment"},
                                                .buffers = {&instances, 1},
                                                .targets = targets,
                                                .topology = WGPUPrimitiveTopology_TriangleStrip,
                                                .samples = attachment.samples});
}

}  // namespace lacquer::sprites
