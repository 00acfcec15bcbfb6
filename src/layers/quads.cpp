#include "layers/quads.h"

#include "base/source.h"
#include "gpu/bindings.h"
#include "gpu/render_pipeline.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/writer.h"

namespace lacquer::layers {
namespace {

/// As the shader names them.
enum Flag : std::uint32_t {
  has_image = 1,
  on_texels = 2,
  is_opaque = 4,
  is_straight = 8,
  to_linear = 16,
  to_srgb = 32,
  has_clip = 64,
};

std::array<float, 4> floats(const std::array<double, 4>& numbers) {
  std::array<float, 4> narrow{};
  std::ranges::copy(numbers, narrow.begin());
  return narrow;
}

std::array<float, 9> rows_of(const Homography& map) {
  std::array<float, 9> narrow{};
  for (std::size_t row = 0; row < 3; ++row) std::ranges::copy(map.rows[row], &narrow[3 * row]);
  return narrow;
}

Rgba premultiplied(Rgba color, ColorSpace space) {
  for (double& channel : std::span(color).first(3))
    channel = (space == ColorSpace::srgb ? linear_to_srgb(channel) : channel) * color[3];
  return color;
}

void set_image(Quad& quad, const Fill& fill, const Homography& to_box, ColorSpace space) {
  const Box all = Box::of(fill.image->texture.size);
  const Box window = fill.window.value_or(all);
  const Homography to_texels = Homography::between(fill.image_box, all);
  const auto& [x, y, w] = to_texels.rows;
  quad.to_texels = floats({x[0], y[1], x[2], y[2]});
  quad.window = floats({window.left, window.top, window.width(), window.height()});

  const Encoding encoding = fill.image->encoding;
  quad.flags |= has_image;
  if ((to_texels * to_box).is_whole_shift()) quad.flags |= on_texels;
  if (fill.ignores_alpha) quad.flags |= is_opaque;
  if (encoding.alpha == AlphaMode::straight) quad.flags |= is_straight;
  if (encoding.space != space) quad.flags |= space == ColorSpace::linear ? to_linear : to_srgb;
}

gpu::RenderPipeline make_pipeline(const gpu::Context& context, WGPUShaderModule module, WGPUBindGroupLayout group,
                                  std::string_view entry, const WGPUBlendState* blend) {
  constexpr WGPUVertexFormat by_count[] = {WGPUVertexFormat_Float32, WGPUVertexFormat_Float32x2,
                                           WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32x4};
  std::vector<WGPUVertexAttribute> attributes;
  std::uint64_t offset = 0;
  for (const std::size_t count : {4, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 1, 1}) {
    attributes.push_back({by_count[count - 1], offset, static_cast<std::uint32_t>(attributes.size())});
    offset += count * sizeof(float);
  }
  attributes.back().format = WGPUVertexFormat_Uint32;
  const WGPUVertexBufferLayout instances{WGPUVertexStepMode_Instance, sizeof(Quad), attributes.size(),
                                         attributes.data()};

  const gpu::PipelineLayout layout = gpu::create_pipeline_layout(context, {&group, 1});
  const std::array targets{gpu::color_target(picture_format, blend)};
  return gpu::create_render_pipeline(context, {.layout = layout,
                                               .vertex = {module, "vertex"},
                                               .fragment = {module, entry},
                                               .buffers = {&instances, 1},
                                               .targets = targets,
                                               .topology = WGPUPrimitiveTopology_TriangleStrip});
}

}  // namespace

void Batch::erase(const Box& pixels) { add({}, pixels, true, nullptr); }

void Batch::draw(const Pen& pen, const Outline& outline, const Fill& fill) {
  const std::optional<Homography> to_box = pen.to_target.inverse();
  const Box pixels = pen.to_target(outline.box()).rounded() & pen.limit;
  if (!to_box || pixels.empty()) return;

  const Outline clip = pen.clip ? *pen.clip : Outline();
  Quad quad{.to_box = rows_of(*to_box),
            .to_clip = rows_of(pen.to_clip * *to_box),
            .sizes = floats({outline.width, outline.height, clip.width, clip.height}),
            .radii = floats(outline.radii),
            .clip_radii = floats(clip.radii),
            .fill = floats(premultiplied(fill.color, target_->encoding.space)),
            .opacity = static_cast<float>(pen.opacity),
            .flags = pen.clip ? has_clip : 0u};
  if (fill.image) set_image(quad, fill, *to_box, target_->encoding.space);
  add(quad, pixels, false, fill.image);
}

void Batch::draw(const Pen& pen, const Box& box, const SheetRef& image, bool ignores_alpha) {
  const Outline outline(box.width(), box.height());
  draw(pen.within(Homography::shift(box.left, box.top)), outline,
       {.image = image, .image_box = outline.box(), .ignores_alpha = ignores_alpha});
}

void Batch::add(Quad quad, const Box& pixels, bool erases, const SheetRef& image) {
  const Box all = Box::of(target_->texture.size);
  const auto x = [&](double pixel) { return 2 * pixel / all.right - 1; };
  const auto y = [&](double pixel) { return 1 - 2 * pixel / all.bottom; };
  quad.bounds = floats({x(pixels.left), y(pixels.top), x(pixels.right), y(pixels.bottom)});
  quads_.push_back(quad);

  if (runs_.empty() || runs_.back().erases != erases || (image && runs_.back().image && image != runs_.back().image))
    runs_.push_back({.erases = erases});
  if (image) runs_.back().image = image;
  ++runs_.back().count;
}

OpenPass::OpenPass(WGPUCommandEncoder encoder, const Sheet& target, bool keeps) {
  const WGPURenderPassColorAttachment attachment{.view = target.texture.view,
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = keeps ? WGPULoadOp_Load : WGPULoadOp_Clear,
                                                 .storeOp = WGPUStoreOp_Store};
  const WGPURenderPassDescriptor desc{.label = gpu::label, .colorAttachmentCount = 1, .colorAttachments = &attachment};
  pass_ = gpu::RenderPass(wgpuCommandEncoderBeginRenderPass(encoder, &desc));
}

QuadPainter::QuadPainter(const gpu::Context& context, Sheets& sheets)
    : blank_(sheets.create({1, 1}, picture_format, sheets.picture_encoding)),
      ring_(context, 1, WGPUBufferUsage_Vertex) {
  static const std::string wgsl = wgsl::write(wgsl::read(embedded_source("layers/quad.wgsl")).module);
  const gpu::ShaderModule module = context.create_shader_module(wgsl);
  over_ = make_pipeline(context, module, sheets.layout(), "fragment", &gpu::blend_over);
  erase_ = make_pipeline(context, module, sheets.layout(), "erase", nullptr);
}

void QuadPainter::begin_frame(std::span<const Quad> quads) {
  if (!quads.empty()) offset_ = ring_.write(std::as_bytes(quads));
}

void QuadPainter::record_next(WGPUCommandEncoder encoder, const Batch& batch) {
  const OpenPass pass(encoder, *batch.target_, batch.keeps_);
  const std::uint64_t bytes = batch.quads().size_bytes();
  if (bytes == 0) return;
  wgpuRenderPassEncoderSetVertexBuffer(pass, 0, ring_.buffer(), std::exchange(offset_, offset_ + bytes), bytes);
  std::uint32_t first = 0;
  for (const Batch::Run& run : batch.runs_) {
    wgpuRenderPassEncoderSetPipeline(pass, run.erases ? erase_ : over_);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, (run.image ? run.image : blank_)->group, 0, nullptr);
    wgpuRenderPassEncoderDraw(pass, 4, run.count, 0, std::exchange(first, first + run.count));
  }
}

}  // namespace lacquer::layers
