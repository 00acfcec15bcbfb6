#include "scene/rays/material_table.h"

#include <algorithm>
#include <set>

#include "base/failure.h"

namespace lacquer::scene::rays {
namespace {

constexpr std::size_t spare_cases = 8;
constexpr std::uint32_t largest_layer = 2048;
constexpr std::size_t layer_texels = std::size_t{32} << 20;  ///< Of all layers together, which is 256 MiB.
/// A texture that is magnified without filtering needs many texels for each of its own.
constexpr std::uint32_t least_nearest_layer = 512;

std::uint32_t flags_of(const Material& material, const TracedProgram& code) {
  const auto flag = [](bool is_set, Instance::Flag bit) { return is_set ? bit : 0U; };
  return flag(material.program->vertex_offset != nullptr, Instance::displaced) |
         flag(!material.double_sided, Instance::one_sided) |
         flag(material.domain == MaterialDomain::unlit, Instance::unlit) |
         flag(material.coverage == Coverage::mask || code.discards, Instance::masked) |
         flag(material.coverage == Coverage::blend, Instance::blended) |
         flag(material.program->uses.specular_transmission, Instance::glassy);
}

/// See shaders/rays/material_parts.wgsl.
std::uint32_t word_for(const MaterialTexture& texture, std::size_t layer) {
  const auto bits = [](WGPUAddressMode wrap) {
    return wrap == WGPUAddressMode_ClampToEdge ? 0x10000U : wrap == WGPUAddressMode_MirrorRepeat ? 0x40000U : 0U;
  };
  return static_cast<std::uint32_t>(layer) | bits(texture.wrap_u) | bits(texture.wrap_v) << 1;
}

auto key_of(const MaterialTexture& texture) {
  return std::tuple(texture.data.get(), texture.wrap_u, texture.wrap_v, texture.nearest);
}

std::uint32_t layer_side(std::span<const MaterialTexture> textures) {
  std::uint32_t side = 1;
  for (const MaterialTexture& texture : textures)
    side = std::max(
        {side, texture.data->size.width, texture.data->size.height, texture.nearest ? least_nearest_layer : 1});
  side = std::min(std::bit_ceil(side), largest_layer);
  while (std::size_t{side} * side * textures.size() > layer_texels) side /= 2;
  return side;
}

gpu::TextureView view_layers(WGPUTexture texture, WGPUTextureViewDimension dimension, std::uint32_t first,
                             std::uint32_t count) {
  const WGPUTextureViewDescriptor desc{.label = gpu::label,
                                       .dimension = dimension,
                                       .mipLevelCount = 1,
                                       .baseArrayLayer = first,
                                       .arrayLayerCount = count,
                                       .aspect = WGPUTextureAspect_All};
  return gpu::TextureView(wgpuTextureCreateView(texture, &desc));
}

}  // namespace

const TracedProgramRef& MaterialTable::code_for(const Material& material) {
  if (!material.program) fail(Code::bad_value, {}, fmt::format("the material '{}' has no code", material.name));
  auto found =
      std::ranges::find(cases_, material.program->id, [](const MaterialCase& each) { return each.program->source; });
  if (found == cases_.end()) found = cases_.insert(found, {trace_program(*material.program)});
  constexpr std::uint32_t see_through = Instance::masked | Instance::blended | Instance::glassy;
  if (flags_of(material, *found->program) & see_through) found->see_through = true;
  return found->program;
}

void MaterialTable::assign(std::vector<MaterialRef> materials) {
  if (materials == materials_) return;
  materials_.clear();
  entries_.clear();
  is_uploaded_ = false;
  const std::size_t cases_before = cases_.size();
  std::set<std::uint32_t> used;
  for (const MaterialRef& material : materials) {
    const TracedProgramRef& code = code_for(*material);
    entries_[material.get()] = {.program = code->id,
                                .cutoff = material->coverage == Coverage::mask ? material->cutoff : -1e29F,
                                .flags = flags_of(*material, *code),
                                .emits = code->emits && material->domain != MaterialDomain::unlit};
    bind_own_textures(*material, code);
    used.insert(code->id);
  }
  materials_ = std::move(materials);

  // Spare code goes when there has to be a compile anyway.
  if (cases_.size() > cases_before && cases_.size() > used.size() + spare_cases)
    std::erase_if(cases_, [&](const MaterialCase& each) { return !used.contains(each.program->id); });
  std::erase_if(bound_, [](const auto& each) { return each.second.program.expired(); });
}

/// Materials that share their code share these: the last one's count.
void MaterialTable::bind_own_textures(const Material& material, const TracedProgramRef& program) {
  for (const std::size_t index : program->bound_textures) {
    const MaterialTexture& texture = material.textures[index];
    bound_[{program->id, index}] = {program, gpu::TextureView::share(textures_.view(texture.data)),
                                    gpu::Sampler::share(textures_.sampler(texture))};
  }
}

void MaterialTable::upload(const Kernel& resample) {
  if (is_uploaded_) return;
  std::vector<std::uint32_t> words;
  std::vector<MaterialTexture> layered;
  std::map<decltype(key_of({})), std::size_t> layers;
  const auto layer_of = [&](const MaterialTexture& texture) {
    const auto [found, is_new] = layers.try_emplace(key_of(texture), layered.size());
    if (is_new) layered.push_back(texture);
    return found->second;
  };
  for (const MaterialRef& material : materials_) {
    entries_[material.get()].values = static_cast<std::uint32_t>(words.size());
    for (const MaterialTexture& texture : material->textures)
      words.push_back(texture.data->kind == TextureData::Kind::flat ? word_for(texture, layer_of(texture)) : 0);
    const std::vector<std::byte> values = pack_values(*material);
    words.resize(words.size() + values.size() / 4);
    std::ranges::copy_backward(values, std::as_writable_bytes(std::span(words)).end());
  }
  words_.write(words);
  if (!layers_ || !std::ranges::equal(layered, layered_, {}, key_of, key_of)) fill_layers(std::move(layered), resample);
  is_uploaded_ = true;
}

void MaterialTable::fill_layers(std::vector<MaterialTexture> textures, const Kernel& resample) {
  if (textures.size() > context_.limits.maxTextureArrayLayers)
    fail(Code::limit, {},
         fmt::format("rays would need {} textures; {} allows {}", textures.size(), context_.adapter_name,
                     context_.limits.maxTextureArrayLayers));
  const std::uint32_t side = layer_side(textures), count = std::max<std::uint32_t>(textures.size(), 1);
  const gpu::TextureHandle array = create_storage_texture(context_, {side, side, count}, WGPUTextureFormat_RGBA16Float);
  const gpu::CommandEncoder encoder = context_.create_encoder();
  for (std::uint32_t index = 0; index < textures.size(); ++index) {
    const gpu::TextureView layer = view_layers(array, WGPUTextureViewDimension_2D, index, 1);
    Resources resources;
    resources.set("source", textures_.view(textures[index].data));
    resources.set("source_sampler", textures_.sampler(textures[index]));
    resources.set("layer", layer);
    resample.dispatch(untimed(encoder), resources, {side, side, 1});
  }
  context_.submit(encoder);
  layers_ = view_layers(array, WGPUTextureViewDimension_2DArray, 0, count);
  layered_ = std::move(textures);
}

void MaterialTable::bind(Resources& resources) const {
  resources.set("material_words", words_.get());
  resources.set("material_layers", layers_);
  resources.set("layer_sampler", textures_.sampler({}));
  for (const auto& [key, bound] : bound_) {
    resources.set(texture_name(key.first, key.second), bound.view);
    resources.set(sampler_name(key.first, key.second), bound.sampler);
  }
}

}  // namespace lacquer::scene::rays
