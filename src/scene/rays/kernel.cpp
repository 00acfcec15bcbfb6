#include "scene/rays/kernel.h"

#include <algorithm>
#include <set>

#include "base/failure.h"
#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"
#include "shader/reflect.h"
#include "shader/transform/transforms.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/writer.h"

namespace lacquer::scene::rays {
namespace {

using Kind = ir::Type::Kind;

WGPUTextureFormat storage_format(std::string_view name) {
  static const std::map<std::string_view, WGPUTextureFormat> formats{{"rgba16float", WGPUTextureFormat_RGBA16Float},
                                                                     {"rgba32float", WGPUTextureFormat_RGBA32Float},
                                                                     {"rgba32uint", WGPUTextureFormat_RGBA32Uint},
                                                                     {"rg32uint", WGPUTextureFormat_RG32Uint},
                                                                     {"rgba8snorm", WGPUTextureFormat_RGBA8Snorm}};
  return formats.at(name);
}

WGPUTextureViewDimension dimension_of(const ir::TextureType& texture) {
  if (texture.dimension == ir::TextureType::Dimension::cube) return WGPUTextureViewDimension_Cube;
  if (texture.dimension == ir::TextureType::Dimension::d3) return WGPUTextureViewDimension_3D;
  return texture.arrayed ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D;
}

/// The textures that are read through a sampler. The others may be of formats that cannot be filtered.
std::set<ir::VariableRef> sampled_textures(const ir::FunctionRef& entry) {
  std::set<ir::VariableRef> sampled;
  for (const ir::FunctionRef& function : ir::reach(entry).functions)
    ir::for_each_expr(function->body, [&](const ir::Expr& expr) {
      for (std::size_t i = 1; i < expr.args.size(); ++i)
        if (expr.args[i]->type.is(Kind::sampler)) sampled.insert(expr.args[i - 1]->variable());
    });
  return sampled;
}

WGPUBindGroupLayoutEntry layout_of(const ir::Variable& resource, std::uint32_t binding, bool is_sampled) {
  WGPUBindGroupLayoutEntry entry{.binding = binding, .visibility = WGPUShaderStage_Compute};
  const ir::Type& type = resource.type;
  if (type.is(Kind::sampler)) {
    entry.sampler.type = WGPUSamplerBindingType_Filtering;
  } else if (!type.is(Kind::texture)) {
    entry.buffer.type = resource.space == ir::AddressSpace::uniform ? WGPUBufferBindingType_Uniform
                        : resource.access == ir::Access::read       ? WGPUBufferBindingType_ReadOnlyStorage
                                                                    : WGPUBufferBindingType_Storage;
  } else if (type.texture.kind == ir::TextureType::Kind::storage) {
    entry.storageTexture = {nullptr, WGPUStorageTextureAccess_WriteOnly, storage_format(type.texture.format),
                            dimension_of(type.texture)};
  } else {
    const WGPUTextureSampleType floats =
        is_sampled ? WGPUTextureSampleType_Float : WGPUTextureSampleType_UnfilterableFloat;
    entry.texture = {nullptr, type.scalar == ir::Scalar::u32 ? WGPUTextureSampleType_Uint : floats,
                     dimension_of(type.texture)};
  }
  return entry;
}

/// Only materials can take a kernel past these. On a lent device the error would go to the host.
void check_limits(const gpu::Context& context, std::span<const ir::VariableRef> resources) {
  const auto check = [&](Kind kind, std::string_view what, std::uint32_t limit) {
    const auto count = std::ranges::count_if(resources, [&](const ir::VariableRef& resource) {
      return resource->type.is(kind) && resource->type.texture.kind != ir::TextureType::Kind::storage;
    });
    if (count > limit)
      fail(Code::limit, {},
           fmt::format("the materials need {} {} in one shader; {} allows {}", count, what, context.adapter_name,
                       limit));
  };
  check(Kind::texture, "textures", context.limits.maxSampledTexturesPerShaderStage);
  check(Kind::sampler, "samplers", context.limits.maxSamplersPerShaderStage);
}

}  // namespace

WGPUBindGroupEntry Resources::at(const std::string& name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) fail(Code::unsupported, {}, fmt::format("rays have nothing to bind to '{}'", name));
  return found->second;
}

gpu::ComputePass begin_pass(WGPUCommandEncoder encoder, const std::optional<WGPUComputePassTimestampWrites>& times) {
  const WGPUComputePassDescriptor desc{.label = gpu::label, .timestampWrites = times ? &*times : nullptr};
  return gpu::ComputePass(wgpuCommandEncoderBeginComputePass(encoder, &desc));
}

BeginPass untimed(WGPUCommandEncoder encoder) {
  return [encoder](std::string_view) { return begin_pass(encoder, std::nullopt); };
}

ir::FunctionRef read_entry(std::string_view file, std::string_view entry, const std::vector<std::string>& defines) {
  wgsl::ReadOptions options;
  for (const std::string& name : defines) options.defines[name] = "1";
  const SourceRef source = embedded_source(fmt::format("rays/{}.wgsl", file));
  // Before materials come in, since they would make it too large to unroll.
  return ir::unroll_loops(wgsl::read(source, options).module.function(entry));
}

void Kernel::run() noexcept {
  const Result<> result = capture([&] { compile(assemble_()); });
  if (!result) error_ = result.error();
  assemble_ = nullptr;
}

void Kernel::compile(const ir::FunctionRef& entry) {
  name_ = entry->name;
  for (std::size_t axis = 0; axis < entry->workgroup_size.size(); ++axis)
    workgroup_[axis] = std::get<std::int64_t>(entry->workgroup_size[axis]->constant().scalars[0]);

  const std::vector<ir::VariableRef> resources = ir::bindings_of(entry);
  check_limits(context_, resources);
  const std::set<ir::VariableRef> sampled = sampled_textures(entry);
  std::vector<WGPUBindGroupLayoutEntry> entries;
  ir::Substitution renumber;
  for (const ir::VariableRef& resource : resources) {
    ir::Variable moved = *resource;
    moved.binding = {0, static_cast<std::uint32_t>(entries.size())};
    entries.push_back(layout_of(moved, moved.binding->binding, sampled.contains(resource)));
    bindings_.push_back(moved.name);
    renumber.replace(resource, ir::use(ir::make_variable(std::move(moved))));
  }

  layout_ = gpu::create_group_layout(context_, entries);
  const gpu::PipelineLayout layout = gpu::create_pipeline_layout(context_, std::array{WGPUBindGroupLayout(layout_)});
  const gpu::ShaderModule module =
      context_.create_shader_module(wgsl::write({.functions = {renumber.function(entry)}}));
  pipeline_ = gpu::create_compute_pipeline(context_, module, name_, layout);
}

void Kernel::check() const {
  wait();
  if (error_) throw Failure(*error_);
}

void Kernel::dispatch(const BeginPass& begin, const Resources& resources, std::array<std::uint32_t, 3> threads) const {
  std::vector<WGPUBindGroupEntry> entries;
  for (const std::string& name : bindings_) {
    entries.push_back(resources.at(name));
    entries.back().binding = entries.size() - 1;
  }
  const gpu::BindGroup group = gpu::create_bind_group(context_, layout_, entries);
  const auto groups = [&](int axis) { return (threads[axis] + workgroup_[axis] - 1) / workgroup_[axis]; };
  const gpu::ComputePass pass = begin(name_);
  wgpuComputePassEncoderSetPipeline(pass, pipeline_);
  wgpuComputePassEncoderSetBindGroup(pass, 0, group, 0, nullptr);
  wgpuComputePassEncoderDispatchWorkgroups(pass, groups(0), groups(1), groups(2));
  wgpuComputePassEncoderEnd(pass);
}

gpu::TextureHandle create_storage_texture(const gpu::Context& context, WGPUExtent3D size, WGPUTextureFormat format) {
  const WGPUTextureDescriptor desc{.label = gpu::label,
                                   .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding,
                                   .dimension = WGPUTextureDimension_2D,
                                   .size = size,
                                   .format = format,
                                   .mipLevelCount = 1,
                                   .sampleCount = 1};
  gpu::TextureHandle texture(wgpuDeviceCreateTexture(context.device, &desc));
  context.check();
  return texture;
}

gpu::TextureView create_image(const gpu::Context& context, Size size, WGPUTextureFormat format) {
  return gpu::TextureView(
      wgpuTextureCreateView(create_storage_texture(context, {size.width, size.height, 1}, format), nullptr));
}

std::size_t capacity_for(const gpu::Context& context, std::size_t bytes, std::optional<std::size_t> wanted) {
  constexpr std::size_t grain = 256;  // No binding's least size is more.
  const std::size_t limit = std::min(context.limits.maxStorageBufferBindingSize, context.limits.maxBufferSize);
  if (bytes > limit)
    fail(Code::limit, {},
         fmt::format("tracing the scene takes a buffer of {} MiB; {} allows {}", (bytes >> 20) + 1,
                     context.adapter_name, limit >> 20));
  return std::min(wanted.value_or(bytes + bytes / 4 + grain), limit) / 16 * 16;
}

bool GrowingBuffer::reserve(std::size_t bytes) {
  if (buffer_ && bytes <= capacity_) return false;
  const std::size_t capacity = capacity_for(context_, bytes);
  buffer_ = context_.create_buffer(capacity, usage_ | WGPUBufferUsage_CopyDst);
  capacity_ = capacity;
  return true;
}

void GrowingBuffer::write(const void* data, std::size_t bytes) {
  reserve(bytes);
  if (bytes > 0) wgpuQueueWriteBuffer(context_.queue, buffer_, 0, data, bytes);
}

}  // namespace lacquer::scene::rays
