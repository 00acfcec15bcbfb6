#include <lacquer/sprites.h>

#include <bit>
#include <cmath>

#include "base/failure.h"
#include "base/schema.h"
#include "effects/feed.h"
#include "effects/param_values.h"
#include "effects/recording.h"
#include "gpu/bindings.h"
#include "gpu/uniform_ring.h"
#include "sprites/atlases.h"
#include "sprites/pipelines.h"
#include "sprites/view.h"

namespace lacquer {
namespace {

using namespace sprites;

/// The only count besides 1 that WebGPU has.
constexpr std::uint32_t multisamples = 4;

/// As shaders/lib/quad.wgsl declares it.
struct alignas(16) ViewUniform {
  Mat4 projection;
  Vec2 size;
  float time;
  float zoom;
  Vec2 atlas_size;
  std::uint32_t snaps;
  std::uint32_t is_encoded;
  std::uint32_t is_premultiplied;
  std::uint32_t is_additive;
};

Vec2 sides_of(Size size) { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }

std::vector<std::byte> pack_settings(const QuadShader& shader, std::span<const Setting> given, const Frame& frame) {
  const std::vector<Value> values = values_of(shader.params, given, shader.id);
  std::vector<std::byte> bytes(shader.settings_bytes);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Param& param = shader.params[i];
    std::vector<double> numbers = fed_value(param, values[i].numbers, {}, frame);
    if (param.clock) numbers[0] = clock_at(*param.clock, numbers[0], frame.time, shader.params, values);
    pack(param, numbers, bytes);
  }
  return bytes;
}

/// One of the three buffers.
class Canvas {
 public:
  /// Makes its textures anew if they differ. An empty size frees them.
  void fit(const gpu::Context& context, Size size, Attachment wanted) {
    if (size == texture_.size && wanted == attachment_) return;
    *this = {};
    if (size.area() == 0) return;
    const gpu::Texture texture = gpu::create_texture(context, size, wanted.format);
    if (wanted.samples > 1) {
      const WGPUTextureDescriptor desc{.label = gpu::label,
                                       .usage = WGPUTextureUsage_RenderAttachment,
                                       .dimension = WGPUTextureDimension_2D,
                                       .size = {size.width, size.height, 1},
                                       .format = wanted.format,
                                       .mipLevelCount = 1,
                                       .sampleCount = wanted.samples};
      const gpu::TextureHandle samples(wgpuDeviceCreateTexture(context.device, &desc));
      context.check();
      samples_ = gpu::TextureView(wgpuTextureCreateView(samples, nullptr));
    }
    texture_ = texture;
    attachment_ = wanted;
  }

  gpu::RenderPass begin(WGPUCommandEncoder encoder, WGPUColor clear) const {
    WGPURenderPassColorAttachment color{.view = texture_.view,
                                        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                        .loadOp = WGPULoadOp_Clear,
                                        .storeOp = WGPUStoreOp_Store,
                                        .clearValue = clear};
    if (samples_) {
      color.resolveTarget = std::exchange(color.view, samples_);
      color.storeOp = WGPUStoreOp_Discard;
    }
    const WGPURenderPassDescriptor desc{.label = gpu::label, .colorAttachmentCount = 1, .colorAttachments = &color};
    return gpu::RenderPass(wgpuCommandEncoderBeginRenderPass(encoder, &desc));
  }

  FrameTexture described() const {
    FrameTexture described(texture_.handle, texture_.view);
    described.alpha = AlphaMode::premultiplied;
    return described;
  }

  bool exists() const { return texture_.size.area() > 0; }
  Attachment attachment() const { return attachment_; }

 private:
  gpu::Texture texture_;
  gpu::TextureView samples_;  ///< Null with one for each pixel.
  Attachment attachment_;
};

/// A pipeline, with settings in the layout of its shader.
struct Brush {
  Pipelines::Ref pipeline;
  std::vector<std::byte> settings;
};

struct Draw {
  const Canvas* canvas;
  const SpriteBatch* batch;
  Pipelines::Ref pipeline;
  ColorSpace space;
  std::array<std::uint32_t, 2> offsets;  ///< Of its settings and its view.
  WGPUBindGroup group = nullptr;
};

}  // namespace

class SpriteRenderer::State {
 public:
  State(Device device, const RendererDesc& desc)
      : device_(std::move(device)),
        context_(device_.context()),
        offline_(desc.offline),
        pipelines_(context_),
        atlases_(context_, pipelines_.group_layout()),
        ring_(context_, 1) {}

  SpriteReport record(WGPUCommandEncoder encoder, const SpriteFrame& frame) {
    if (!encoder) fail(Code::bad_value, {}, "the encoder is null");
    check_time(frame.time);
    report_ = {.buffers = {.time = frame.time, .camera = frame.camera}};
    fit_canvases(frame);

    draws_.clear();
    uniforms_.clear();
    const View world(frame.camera, frame.size);
    View screen({.zoom = frame.ui_zoom}, frame.size);
    screen.origin = {};
    for (const SpriteBatch& batch : frame.scene) plan(scene_, batch, world, frame);
    for (const SpriteBatch& batch : frame.effects) plan(effects_, batch, world, frame);
    for (const SpriteBatch& batch : frame.ui) plan(ui_, batch, screen, frame);
    upload();

    first_instance_ = 0;
    paint(encoder, scene_, {frame.background[0], frame.background[1], frame.background[2], 1});
    report_.buffers.scene = scene_.described();
    report_.buffers.scene.opaque = true;
    if (effects_.exists()) report_.buffers.effects = paint(encoder, effects_, {});
    if (ui_.exists()) report_.buffers.ui = paint(encoder, ui_, {});
    report_.draws = draws_.size();
    pipelines_.next_frame();
    atlases_.next_frame();
    return std::move(report_);
  }

 private:
  void fit_canvases(const SpriteFrame& frame) {
    gpu::check_size(context_, frame.size);
    const auto [scale, wanted_samples] = frame.quality;
    if (std::isnan(scale) || scale < 0.125 || scale > 8)
      fail(Code::bad_value, {}, "render_scale should be from 0.125 to 8");
    const std::uint32_t limit = context_.limits.maxTextureDimension2D;
    const Size scaled = scaled_size(frame.size, scale, limit);
    if (scaled != scaled_size(frame.size, scale, UINT32_MAX))
      report_.fallbacks.push_back(
          fmt::format("the scene is {}x{}, short of render_scale {}: {} allows {} pixels a side", scaled.width,
                      scaled.height, scale, context_.adapter_name, limit));
    const std::uint32_t samples = wanted_samples > 1 ? multisamples : 1;
    if (samples != wanted_samples && !frame.effects.empty())
      report_.fallbacks.push_back(fmt::format("effects have {} samples, not {}: WebGPU has only 1 and {}", samples,
                                              wanted_samples, multisamples));

    scene_.fit(context_, scaled, {WGPUTextureFormat_RGBA8UnormSrgb});
    effects_.fit(context_, frame.effects.empty() ? Size{} : frame.size, {WGPUTextureFormat_RGBA16Float, samples});
    ui_.fit(context_, frame.ui.empty() ? Size{} : frame.size, {WGPUTextureFormat_RGBA8Unorm});
  }

  /// While a shader compiles, or if the device refuses it, the last of its id that was drawn. That may be none.
  Brush brush_for(const SpriteBatch& batch, Attachment attachment, const SpriteFrame& frame) {
    Brush brush{pipelines_.get(batch.shader, attachment)};
    if (offline_ || !batch.shader) {
      brush.pipeline->wait();
      if (brush.pipeline->error) throw Failure(*brush.pipeline->error);
    }
    if (!batch.shader) return brush;

    Frame told{.time = frame.time};
    told.source.size = frame.size;
    brush.settings = pack_settings(*batch.shader, batch.settings, told);
    Brush& last = last_drawn_[batch.shader->id];
    const bool is_done = brush.pipeline->done();
    report_.compiling |= !is_done;
    if (is_done && brush.pipeline->error) report_.error = brush.pipeline->error;
    if (is_done && !brush.pipeline->error) last = std::move(brush);
    return last.pipeline && last.pipeline->attachment == attachment ? last : Brush{};
  }

  /// Gives where they start.
  std::uint32_t add_uniforms(std::span<const std::byte> bytes) {
    const std::size_t start = uniforms_.size(), alignment = context_.limits.minUniformBufferOffsetAlignment;
    uniforms_.append_range(bytes);
    uniforms_.resize((uniforms_.size() + alignment - 1) / alignment * alignment);
    return start;
  }

  void plan(const Canvas& canvas, const SpriteBatch& batch, const View& view, const SpriteFrame& frame) {
    if ((&canvas == &effects_) != (batch.shader != nullptr))
      fail(Code::bad_value, {}, "each batch of effects needs a shader, and no other can have one");
    const Brush brush = brush_for(batch, canvas.attachment(), frame);
    if (batch.sprites.empty() || !brush.pipeline) return;

    const QuadShaderRef& shader = brush.pipeline->shader;
    const Encoding encoding =
        shader ? shader->encoding : Encoding{&canvas == &ui_ ? ColorSpace::srgb : ColorSpace::linear};
    const ViewUniform uniform{.projection = view.projection(),
                              .size = sides_of(frame.size),
                              .time = static_cast<float>(frame.time),
                              .zoom = static_cast<float>(view.zoom),
                              .atlas_size = sides_of(batch.atlas ? batch.atlas->size : Size{}),
                              .snaps = view.snaps && (!shader || batch.atlas),  // Bare quads move smoothly.
                              .is_encoded = encoding.space == ColorSpace::srgb,
                              .is_premultiplied = encoding.alpha == AlphaMode::premultiplied,
                              .is_additive = shader && shader->blend == QuadBlend::additive};
    settings_bytes_ = std::max<std::uint32_t>(settings_bytes_, std::bit_ceil(brush.settings.size()));
    const std::array offsets{add_uniforms(brush.settings), add_uniforms(std::as_bytes(std::span(&uniform, 1)))};
    draws_.push_back({&canvas, &batch, brush.pipeline, encoding.space, offsets});
  }

  void upload() {
    if (draws_.empty()) return;
    add_uniforms(std::vector<std::byte>(settings_bytes_));  // Room for the last draw's binding.
    const std::uint32_t base = ring_.write(uniforms_);
    std::uint64_t bytes = 0;
    for (Draw& draw : draws_) {
      for (std::uint32_t& offset : draw.offsets) offset += base;
      draw.group =
          atlases_.group(draw.batch->atlas, draw.space, {ring_.buffer(), settings_bytes_, sizeof(ViewUniform)});
      bytes += draw.batch->sprites.size_bytes();
    }
    gpu::reserve(context_, instances_, bytes, WGPUBufferUsage_Vertex);
    std::uint64_t offset = 0;
    for (const Draw& draw : draws_) {
      const std::span<const Sprite> sprites = draw.batch->sprites;
      wgpuQueueWriteBuffer(context_.queue, instances_, offset, sprites.data(), sprites.size_bytes());
      offset += sprites.size_bytes();
    }
  }

  FrameTexture paint(WGPUCommandEncoder encoder, const Canvas& canvas, WGPUColor clear) {
    const gpu::RenderPass pass = canvas.begin(encoder, clear);
    if (instances_) wgpuRenderPassEncoderSetVertexBuffer(pass, 0, instances_, 0, WGPU_WHOLE_SIZE);
    for (const Draw& draw : draws_) {
      if (draw.canvas != &canvas) continue;
      const auto count = static_cast<std::uint32_t>(draw.batch->sprites.size());
      wgpuRenderPassEncoderSetPipeline(pass, draw.pipeline->handle);
      wgpuRenderPassEncoderSetBindGroup(pass, 0, draw.group, draw.offsets.size(), draw.offsets.data());
      wgpuRenderPassEncoderDraw(pass, 4, count, 0, std::exchange(first_instance_, first_instance_ + count));
    }
    wgpuRenderPassEncoderEnd(pass);
    return canvas.described();
  }

  Device device_;
  const gpu::Context& context_;
  bool offline_;
  Pipelines pipelines_;
  Atlases atlases_;
  gpu::UniformRing ring_;
  gpu::Buffer instances_;
  Canvas scene_, effects_, ui_;
  std::map<std::string, Brush> last_drawn_;
  /// Every draw binds the most that any has needed. Among pipelines of one layout, wgpu holds each to the first's
  /// needs.
  std::uint32_t settings_bytes_ = 16;

  // Of the frame that is being recorded.
  SpriteReport report_;
  std::vector<Draw> draws_;
  std::vector<std::byte> uniforms_;
  std::uint32_t first_instance_ = 0;
};

SpriteRenderer::SpriteRenderer(Device device, const RendererDesc& desc)
    : state_(std::make_unique<State>(std::move(device), desc)) {}
SpriteRenderer::~SpriteRenderer() = default;
SpriteRenderer::SpriteRenderer(SpriteRenderer&&) noexcept = default;
SpriteRenderer& SpriteRenderer::operator=(SpriteRenderer&&) noexcept = default;

Result<SpriteReport> SpriteRenderer::record(WGPUCommandEncoder encoder, const SpriteFrame& frame) {
  return capture([&] { return state_->record(encoder, frame); });
}

}  // namespace lacquer
