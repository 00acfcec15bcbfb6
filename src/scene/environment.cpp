#include "scene/environment.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "base/failure.h"
#include "base/vectors.h"
#include "gpu/bindings.h"
#include "gpu/format.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/writer.h"

namespace lacquer::scene {
namespace {

using Kind = Environment::Kind;

constexpr std::uint32_t radiance_side = 256;
constexpr std::uint32_t radiance_levels = 6;
constexpr std::uint32_t irradiance_side = 16;
constexpr std::uint32_t table_side = 32;

/// As in shaders/environment/bake.wgsl.
struct alignas(16) Recipe {
  Vec3 tint{};
  float rotation = 0;
  Vec3 to_sun{};
  std::uint32_t picture_is_srgb = 0;
  Vec3 sunlight{};
  std::uint32_t samples = 0;
  float side = radiance_side;
  float last_level = radiance_levels - 1;

  bool operator==(const Recipe&) const = default;
};
enum Binding : std::uint32_t { output_binding, recipe_binding, picture_binding, sharp_binding, sampler_binding };

Recipe recipe_for(const Environment& environment, Vec3 to_sun, Vec3 sunlight) {
  Recipe recipe{.tint = to_array(to_glm(environment.color) * environment.intensity)};
  if (environment.kind == Kind::sky) {
    recipe.to_sun = to_sun;
    recipe.sunlight = sunlight;
    recipe.samples = 8;
  }
  if (environment.kind == Kind::image) {
    if (!environment.image) fail(Code::bad_value, {}, "the environment is of the kind 'image', but has none");
    recipe.rotation = std::fmod(environment.rotation / 360, 1.0F);
    recipe.picture_is_srgb = environment.image->encoding.space == ColorSpace::srgb;
    recipe.samples = 32;
  }
  const glm::vec3 sum = to_glm(recipe.tint) + to_glm(recipe.to_sun) + to_glm(recipe.sunlight) + recipe.rotation;
  if (glm::any(glm::isnan(sum)))
    fail(Code::bad_value, {}, "the environment or its sun has a value that is not a number");
  return recipe;
}

std::uint32_t background_side(const Environment& environment) {
  if (environment.kind != Kind::image) return environment.kind == Kind::sky ? 128 : 1;
  return std::clamp(std::bit_ceil(environment.image->size.width / 4), 32U, 1024U);
}

/// Square layers with levels, which compute shaders write.
struct Layers {
  Layers() = default;
  Layers(const gpu::Context& context, std::uint32_t texels, std::uint32_t level_count, std::uint32_t layer_count = 6)
      : side(texels), levels(level_count), count(layer_count) {
    const WGPUTextureDescriptor desc{.label = gpu::label,
                                     .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding,
                                     .dimension = WGPUTextureDimension_2D,
                                     .size = {side, side, count},
                                     .format = WGPUTextureFormat_RGBA16Float,
                                     .mipLevelCount = levels,
                                     .sampleCount = 1};
    texture = gpu::TextureHandle(wgpuDeviceCreateTexture(context.device, &desc));
    context.check();
    whole = view(count == 6 ? WGPUTextureViewDimension_Cube : WGPUTextureViewDimension_2D, 0, levels);
  }

  gpu::TextureView view(WGPUTextureViewDimension dimension, std::uint32_t level, std::uint32_t level_count = 1) const {
    const WGPUTextureViewDescriptor desc{.label = gpu::label,
                                         .format = WGPUTextureFormat_RGBA16Float,
                                         .dimension = dimension,
                                         .baseMipLevel = level,
                                         .mipLevelCount = level_count,
                                         .arrayLayerCount = count,
                                         .aspect = WGPUTextureAspect_All};
    return gpu::TextureView(wgpuTextureCreateView(texture, &desc));
  }

  std::uint32_t side = 0, levels = 0, count = 0;
  gpu::TextureHandle texture;
  gpu::TextureView whole;
};

/// A dispatch that fills one level.
struct Step {
  WGPUComputePipeline pipeline;
  gpu::BindGroup group;
  std::uint32_t side, layers;
};

void record(WGPUCommandEncoder encoder, std::span<const Step> steps) {
  const gpu::ComputePass pass(wgpuCommandEncoderBeginComputePass(encoder, nullptr));
  for (const Step& step : steps) {
    const std::uint32_t groups = (step.side + 7) / 8;
    wgpuComputePassEncoderSetPipeline(pass, step.pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, step.group, 0, nullptr);
    wgpuComputePassEncoderDispatchWorkgroups(pass, groups, groups, step.layers);
  }
  wgpuComputePassEncoderEnd(pass);
}

}  // namespace

class EnvironmentMaps::State {
 public:
  explicit State(const gpu::Context& context)
      : radiance(context, radiance_side, radiance_levels),
        irradiance(context, irradiance_side, 1),
        background(context, 1, 1),
        table(context, table_side, 1, 1),
        context_(context),
        sampler_(gpu::create_smooth_sampler(context)),
        uniforms_(context.create_buffer(sizeof(Recipe), WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst)) {}

  bool update(WGPUCommandEncoder encoder, const Environment& environment, const Recipe& recipe) {
    const std::pair source{environment.kind, environment.kind == Kind::image ? environment.image : nullptr};
    if (source == source_ && recipe == recipe_) return false;
    if (source != source_) steps_ = plan(environment);
    if (!source_) record(encoder, {{step("integrate_brdf", table, 0, {})}});
    source_ = source;
    recipe_ = recipe;
    wgpuQueueWriteBuffer(context_.queue, uniforms_, 0, &recipe, sizeof recipe);
    record(encoder, steps_);
    return true;
  }

  Layers radiance, irradiance, background, table;

 private:
  WGPUComputePipeline pipeline(const std::string& entry) {
    static const ir::Module code = wgsl::read(embedded_source("environment/bake.wgsl")).module;
    gpu::ComputePipeline& made = pipelines_[entry];
    if (made) return made;
    const gpu::ShaderModule module = context_.create_shader_module(wgsl::write({.functions = {code.function(entry)}}));
    return made = gpu::create_compute_pipeline(context_, module, entry);
  }

  Step step(const std::string& entry, const Layers& output, std::uint32_t level,
            std::vector<WGPUBindGroupEntry> inputs) {
    WGPUComputePipeline runs = pipeline(entry);
    const gpu::BindGroupLayout layout(wgpuComputePipelineGetBindGroupLayout(runs, 0));
    const gpu::TextureView written = output.view(WGPUTextureViewDimension_2DArray, level);
    inputs.push_back(gpu::bind(output_binding, written));
    return {runs, gpu::create_bind_group(context_, layout, inputs), output.side >> level, output.count};
  }

  Step paint(const Environment& environment, const Layers& sharp) {
    const WGPUBindGroupEntry recipe = gpu::bind(recipe_binding, uniforms_);
    if (environment.kind != Kind::image)
      return step(environment.kind == Kind::sky ? "paint_sky" : "paint_color", sharp, 0, {recipe});
    const Image& image = *environment.image;
    const gpu::Texture picture = gpu::create_texture(context_, image.size, gpu::texture_format(image.format));
    gpu::upload(context_, picture, image.pixels);
    return step("paint_picture", sharp, 0, {recipe, gpu::bind(picture_binding, picture.view)});
  }

  std::vector<Step> plan(const Environment& environment) {
    const std::uint32_t side = background_side(environment);
    const Layers sharp(context_, side, std::bit_width(side));
    const WGPUBindGroupEntry sampler = gpu::bind(sampler_binding, sampler_),
                             all = gpu::bind(sharp_binding, sharp.whole);

    std::vector steps{paint(environment, sharp)};
    for (std::uint32_t level = 1; level < sharp.levels; ++level) {
      const gpu::TextureView before = sharp.view(WGPUTextureViewDimension_Cube, level - 1);
      steps.push_back(step("halve", sharp, level, {gpu::bind(sharp_binding, before), sampler}));
    }
    for (std::uint32_t level = 0; level < radiance.levels; ++level)
      steps.push_back(step("blur", radiance, level, {gpu::bind(recipe_binding, uniforms_), all, sampler}));
    steps.push_back(step("gather_irradiance", irradiance, 0, {all, sampler}));
    background = sharp;
    return steps;
  }

  const gpu::Context& context_;
  gpu::Sampler sampler_;
  gpu::Buffer uniforms_;
  std::map<std::string, gpu::ComputePipeline> pipelines_;
  std::optional<std::pair<Kind, ImageRef>> source_;
  std::vector<Step> steps_;  ///< For that source. A moving sun only runs them again.
  Recipe recipe_;
};

EnvironmentMaps::EnvironmentMaps(const gpu::Context& context) : state_(std::make_unique<State>(context)) {}
EnvironmentMaps::~EnvironmentMaps() = default;

bool EnvironmentMaps::update(WGPUCommandEncoder encoder, const Environment& environment, Vec3 to_sun, Vec3 sunlight) {
  return state_->update(encoder, environment, recipe_for(environment, to_sun, sunlight));
}

WGPUTextureView EnvironmentMaps::radiance() const { return state_->radiance.whole; }
WGPUTextureView EnvironmentMaps::irradiance() const { return state_->irradiance.whole; }
WGPUTextureView EnvironmentMaps::background() const { return state_->background.whole; }
WGPUTextureView EnvironmentMaps::brdf_table() const { return state_->table.whole; }

}  // namespace lacquer::scene
