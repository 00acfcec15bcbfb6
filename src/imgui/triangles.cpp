#include "imgui/triangles.h"

#include <algorithm>

#include "gpu/bindings.h"
#include "gpu/render_pipeline.h"
#include "imgui/textures.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/writer.h"

namespace lacquer::imgui {
namespace {

/// One for each command, so that no uniforms are needed.
struct Instance {
  std::array<float, 4> canvas;
  std::array<std::uint32_t, 2> encoding;
};

gpu::RenderPipeline create_pipeline(const gpu::Context& context) {
  const gpu::ShaderModule module =
      context.create_shader_module(wgsl::write(wgsl::read(embedded_source("imgui/draw.wgsl")).module));
  const std::array of_vertex{
      WGPUVertexAttribute{WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, pos), 0},
      WGPUVertexAttribute{WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, uv), 1},
      WGPUVertexAttribute{WGPUVertexFormat_Unorm8x4, offsetof(ImDrawVert, col), 2},
  };
  const std::array of_instance{
      WGPUVertexAttribute{WGPUVertexFormat_Float32x4, offsetof(Instance, canvas), 3},
      WGPUVertexAttribute{WGPUVertexFormat_Uint32x2, offsetof(Instance, encoding), 4},
  };
  const std::array buffers{
      WGPUVertexBufferLayout{WGPUVertexStepMode_Vertex, sizeof(ImDrawVert), of_vertex.size(), of_vertex.data()},
      WGPUVertexBufferLayout{WGPUVertexStepMode_Instance, sizeof(Instance), of_instance.size(), of_instance.data()},
  };
  const std::array targets{gpu::color_target(GpuPainter().format, &gpu::blend_over)};
  return gpu::create_render_pipeline(
      context,
      {.vertex = {module, "vertex"}, .fragment = {module, "fragment"}, .buffers = buffers, .targets = targets});
}

/// False if nothing of the canvas is left.
bool set_clip(const LayerCanvas& canvas, const ImRect& box, const ImVec4& clip) {
  const auto pixel = [&](float offset, std::uint32_t limit) {
    return static_cast<std::uint32_t>(std::clamp<double>(offset * canvas.scale + 0.01, 0, limit));
  };
  const auto left = pixel(clip.x - box.Min.x, canvas.size.width), right = pixel(clip.z - box.Min.x, canvas.size.width);
  const auto top = pixel(clip.y - box.Min.y, canvas.size.height),
             bottom = pixel(clip.w - box.Min.y, canvas.size.height);
  if (right <= left || bottom <= top) return false;
  wgpuRenderPassEncoderSetScissorRect(canvas.pass, left, top, right - left, bottom - top);
  return true;
}

}  // namespace

Triangles::Triangles(const gpu::Context& context)
    : context_(context),
      pipeline_(create_pipeline(context)),
      layout_(wgpuRenderPipelineGetBindGroupLayout(pipeline_, 0)),
      linear_(gpu::create_sampler(context, WGPUFilterMode_Linear)),
      nearest_(gpu::create_sampler(context, WGPUFilterMode_Nearest)) {}

void Triangles::describe(WGPUTextureView view, Encoding encoding) {
  described_[view] = {gpu::TextureView::share(view), encoding};
}

void Triangles::upload(const ImDrawData& data, std::span<const Run> runs) {
  if (runs.empty()) return;
  std::vector<ImDrawVert> vertices;
  std::vector<ImDrawIdx> indices;
  for (const ImDrawList* list : data.CmdLists) {
    vertices.append_range(list->VtxBuffer);
    indices.append_range(list->IdxBuffer);
  }
  indices.resize(indices.size() + indices.size() % 2);  // Writes are in fours of bytes.

  std::vector<Instance> instances(runs.back().commands.back().number + 1);
  for (const Run& run : runs)
    for (const Command& command : run.commands) {
      Instance& instance = instances[command.number];
      instance.canvas = {run.box.Min.x, run.box.Min.y, run.box.GetWidth(), run.box.GetHeight()};
      if (const auto found = described_.find(view_of(command.draw->TexRef._TexID)); found != described_.end()) {
        const Encoding encoding = found->second.encoding;
        instance.encoding = {encoding.space == ColorSpace::linear, encoding.alpha == AlphaMode::premultiplied};
      }
    }
  gpu::fill(context_, vertices_, std::as_bytes(std::span(vertices)), WGPUBufferUsage_Vertex);
  gpu::fill(context_, indices_, std::as_bytes(std::span(indices)), WGPUBufferUsage_Index);
  gpu::fill(context_, instances_, std::as_bytes(std::span(instances)), WGPUBufferUsage_Vertex);
}

void Triangles::set_up(const LayerCanvas& canvas) const {
  constexpr auto index_format = sizeof(ImDrawIdx) == 2 ? WGPUIndexFormat_Uint16 : WGPUIndexFormat_Uint32;
  wgpuRenderPassEncoderSetPipeline(canvas.pass, pipeline_);
  wgpuRenderPassEncoderSetViewport(canvas.pass, 0, 0, canvas.size.width, canvas.size.height, 0, 1);
  wgpuRenderPassEncoderSetVertexBuffer(canvas.pass, 0, vertices_, 0, WGPU_WHOLE_SIZE);
  wgpuRenderPassEncoderSetVertexBuffer(canvas.pass, 1, instances_, 0, WGPU_WHOLE_SIZE);
  wgpuRenderPassEncoderSetIndexBuffer(canvas.pass, indices_, index_format, 0, WGPU_WHOLE_SIZE);
}

WGPUBindGroup Triangles::bind(WGPUTextureView view, WGPUSampler sampler) {
  const auto make = [&] {
    const std::array entries{gpu::bind(0, view), gpu::bind(1, sampler)};
    return std::pair(gpu::TextureView::share(view), gpu::create_bind_group(context_, layout_, entries));
  };
  return groups_.get({view, sampler}, make).second;
}

void Triangles::draw(const Run& run, const LayerCanvas& canvas) {
  ImGuiPlatformIO& io = ImGui::GetPlatformIO();
  WGPUSampler sampler = linear_;
  set_up(canvas);
  for (const auto& [list, draw, first_vertex, first_index, number] : run.commands) {
    if (is_state_change(*draw)) {
      sampler = draw->UserCallback == io.DrawCallback_SetSamplerNearest ? nearest_ : linear_;
      continue;
    }
    if (!set_clip(canvas, run.box, draw->ClipRect)) continue;
    if (draw->UserCallback) {
      LayerCanvas lent = canvas;
      io.Renderer_RenderState = &lent;
      draw->UserCallback(list, draw);
      io.Renderer_RenderState = nullptr;
      set_up(canvas);
    } else if (const WGPUTextureView view = view_of(draw->TexRef.GetTexID())) {
      wgpuRenderPassEncoderSetBindGroup(canvas.pass, 0, bind(view, sampler), 0, nullptr);
      wgpuRenderPassEncoderDrawIndexed(canvas.pass, draw->ElemCount, 1, first_index, first_vertex, number);
    }
  }
}

void Triangles::end_frame() {
  described_.clear();
  groups_.tick(2);
}

}  // namespace lacquer::imgui
