#pragma once

// Runs nodes on the GPU, with inputs of a test's choice at each pixel.

#include <algorithm>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <random>

#include "base/failure.h"
#include "effects/view_uniforms.h"
#include "gpu/bindings.h"
#include "gpu/texture.h"
#include "materials/node_code.h"
#include "materials/texture_upload.h"
#include "shader/ir/build.h"
#include "shader/ir/checked.h"
#include "shader/ir/walk.h"
#include "shader/transform/link.h"
#include "shader/wgsl/writer.h"
#include "testing/files.h"
#include "testing/gpu.h"

namespace lacquer::testing {

using glm::dvec2, glm::dvec3, glm::dvec4;

/// As `SurfacePoint`, but for `pixel`, which has no half added.
struct Point {
  dvec2 pixel{};
  dvec3 position{}, normal{};
  dvec4 tangent{};
  dvec2 uv{};
  dvec4 color{};
  dvec3 origin{};
};
using At = const Point&;

/// A value for each input of a node, or for each output.
using Pins = std::vector<dvec4>;

struct NodeCall {
  std::string name;
  /// Changes the inputs from their defaults. Without it, those that have a fallback take that.
  std::function<void(const Point&, Pins&)> set;

  std::vector<Pins> inputs, outputs;  ///< At each pixel, after a run.
};

/// Four numbers from -2 to 2 that a float holds exactly.
inline dvec4 random_value(std::mt19937& random) {
  const auto next = [&] { return static_cast<double>(random() >> 10) / (1 << 20) - 2; };
  return {next(), next(), next(), next()};
}

/// Where a plane that fills the picture starts, and how it goes on from one pixel to the next.
inline constexpr dvec3 plane_start{-0.25, 0.5, 0.125};
inline constexpr dvec3 plane_across{8 / 512.0, 1 / 512.0, 2 / 512.0};
inline constexpr dvec3 plane_down{1 / 512.0, -8 / 512.0, 3 / 512.0};

/// The points of that plane. All but their positions is random.
inline std::vector<Point> random_points(Size size) {
  std::mt19937 random(1);
  std::vector<Point> points;
  for (std::uint32_t i = 0; i < size.area(); ++i) {
    const dvec2 pixel = glm::uvec2(i % size.width, i / size.width);
    points.push_back({pixel, plane_start + pixel.x * plane_across + pixel.y * plane_down, random_value(random),
                      dvec4(dvec3(random_value(random)), i % 3 == 0 ? -1 : 1), random_value(random),
                      random_value(random), random_value(random)});
  }
  return points;
}

/// The first lanes of a `vec4f`, as a `type`.
inline ir::ExprRef narrowed(const ir::ExprRef& vector, const ir::Type& type) {
  return ir::checked::construct(type, {ir::checked::member(vector, {"xyzw", type.rows}, {}, {})}, {});
}

inline ir::ExprRef output_of(const ir::ExprRef& result, const NodeCode::Output& output) {
  const ir::ExprRef value = output.member ? ir::member(result, *output.member) : result;
  return output.lanes.empty() ? value : ir::checked::member(value, output.lanes, {}, {});
}

class NodeRig {
 public:
  explicit NodeRig(Size picture) : size(picture), points(random_points(picture)) {}

  Size size;
  std::vector<Point> points;  ///< One for each pixel.
  SceneBuffers scene;
  double time = 0;
  std::map<std::string, TextureRef> textures;  ///< By their names in WGSL.

  /// Fills in the inputs, and gives the shader.
  ir::Module prepare(std::vector<NodeCall>& calls) {
    slots_.clear();
    output_slots_ = 0;
    add_slot([&](std::size_t i) { return dvec4(points[i].position, 0); });
    add_slot([&](std::size_t i) { return dvec4(points[i].normal, 0); });
    add_slot([&](std::size_t i) { return points[i].tangent; });
    add_slot([&](std::size_t i) { return dvec4(points[i].uv, 0, 0); });
    add_slot([&](std::size_t i) { return points[i].color; });
    add_slot([&](std::size_t i) { return dvec4(points[i].origin, 0); });

    ir::Function fragment = *rig().function("fragment");
    ir::Block body;
    for (NodeCall& call : calls) add_call(call, body);
    fragment.body.insert_range(fragment.body.end() - 1, body);
    return ir::link({rig().function("vertex"), ir::make_function(std::move(fragment))});
  }

  void run(std::vector<NodeCall>& calls) {
    const std::vector<glm::vec4> results = draw(prepare(calls));
    auto next = results.begin();
    for (NodeCall& call : calls) {
      call.outputs.assign(points.size(), {});
      for (std::size_t left = builtin_node(call.name)->outputs.size(); left > 0; --left)
        for (Pins& pins : call.outputs) pins.emplace_back(*next++);
    }
  }

 private:
  static const ir::Module& rig() {
    static const ir::Module module =
        wgsl::read(read_source(project_path("src/materials/testdata/node_rig.wgsl").string())).module;
    return module;
  }

  static ir::ExprRef integer(std::int64_t value) { return ir::constant(ir::scalar_type(ir::Scalar::i32), value); }

  ir::ExprRef add_slot(const std::function<dvec4(std::size_t)>& value_at) {
    const auto slot = static_cast<std::int64_t>(slots_.size() / points.size());
    for (std::size_t i = 0; i < points.size(); ++i) slots_.emplace_back(value_at(i));
    return ir::call(rig().function("load"), {integer(slot)});
  }

  void choose_inputs(NodeCall& call, const NodeType& type) const {
    Pins defaults;
    for (const Pin& pin : type.inputs) defaults.push_back(std::bit_cast<dvec4>(pin.default_value.numbers));
    call.inputs.assign(points.size(), defaults);
    for (std::size_t i = 0; call.set && i < points.size(); ++i) {
      call.set(points[i], call.inputs[i]);
      for (dvec4& value : call.inputs[i]) value = glm::vec4(value);
    }
  }

  void add_call(NodeCall& call, ir::Block& body) {
    const NodeTypeRef type = builtin_node(call.name);
    if (!type) fail(Code::unknown_name, {}, "there is no node " + call.name);
    const NodeCode& code = *type->code;
    choose_inputs(call, *type);

    std::vector<ir::ExprRef> args;
    for (std::size_t pin = 0; pin < type->inputs.size(); ++pin) {
      const ir::Type& wanted = code.function->parameters[args.size()]->type;
      if (wanted.is_handle()) {
        args.push_back(ir::use(*std::ranges::find(rig().globals, wanted, &ir::Variable::type)));
        args.push_back(ir::use(rig().global("sampling")));
      } else if (!call.set && code.fallbacks[pin]) {
        args.push_back(ir::call(code.fallbacks[pin], {}));
      } else {
        const ir::ExprRef loaded = add_slot([&](std::size_t i) { return call.inputs[i][pin]; });
        args.push_back(narrowed(loaded, wanted));
      }
    }
    const ir::ExprRef result = ir::let(body, "result", ir::call(code.function, std::move(args)));
    for (const NodeCode::Output& output : code.outputs) {
      ir::ExprRef value = output_of(result, output);
      std::vector<ir::ExprRef> parts(5 - value->type.rows, ir::constant(ir::scalar_type(ir::Scalar::f32), 0.0));
      parts[0] = value;
      value = ir::construct(ir::vector_type(ir::Scalar::f32, 4), std::move(parts));
      body.push_back({ir::Evaluate{ir::call(rig().function("store"), {integer(output_slots_++), value})}});
    }
  }

  static gpu::Buffer buffer_of(const void* data, std::size_t bytes, WGPUBufferUsage usage) {
    gpu::Buffer buffer = shared_gpu().create_buffer(bytes, usage | WGPUBufferUsage_CopyDst);
    wgpuQueueWriteBuffer(shared_gpu().queue, buffer, 0, data, bytes);
    return buffer;
  }

  static gpu::RenderPipeline pipeline_of(const ir::Module& module) {
    const gpu::ShaderModule shader = shared_gpu().create_shader_module(wgsl::write(module));
    const WGPUColorTargetState target{.format = WGPUTextureFormat_RGBA8Unorm, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = shader, .entryPoint = gpu::view_of("fragment"), .targetCount = 1, .targets = &target};
    const WGPURenderPipelineDescriptor desc{.vertex = {.module = shader, .entryPoint = gpu::view_of("vertex")},
                                            .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
                                            .multisample = {.count = 1, .mask = ~0U},
                                            .fragment = &fragment};
    gpu::RenderPipeline pipeline(wgpuDeviceCreateRenderPipeline(shared_gpu().device, &desc));
    shared_gpu().check();
    return pipeline;
  }

  std::vector<gpu::BindGroup> bind(const ir::Module& module, WGPURenderPipeline pipeline,
                                   const gpu::Buffer& out) const {
    const ViewUniforms view = view_uniforms(scene, size);
    const GlobalUniforms globals = global_uniforms(time, 0, 0);
    const std::map<std::string, gpu::Buffer> buffers{
        {"view", buffer_of(&view, sizeof view, WGPUBufferUsage_Uniform)},
        {"globals", buffer_of(&globals, sizeof globals, WGPUBufferUsage_Uniform)},
        {"inputs", buffer_of(slots_.data(), slots_.size() * sizeof slots_[0], WGPUBufferUsage_Storage)},
        {"outputs", out}};
    const std::map<std::string, gpu::Sampler> samplers{{"sampling", make_sampler(shared_gpu(), {})},
                                                       {"smooth_sampler", gpu::create_smooth_sampler(shared_gpu())}};
    std::vector<gpu::TextureView> views;
    std::map<std::uint32_t, std::vector<WGPUBindGroupEntry>> entries;
    for (const ir::VariableRef& global : ir::reach(module.functions).globals) {
      if (!global->binding) continue;
      const auto [group, binding] = *global->binding;
      if (buffers.contains(global->name))
        entries[group].push_back(gpu::bind(binding, buffers.at(global->name)));
      else if (samplers.contains(global->name))
        entries[group].push_back(gpu::bind(binding, samplers.at(global->name)));
      else
        entries[group].push_back(
            gpu::bind(binding, views.emplace_back(upload_texture(shared_gpu(), *textures.at(global->name)))));
    }
    std::vector<gpu::BindGroup> groups;
    for (const auto& [group, members] : entries) {
      const gpu::BindGroupLayout layout(wgpuRenderPipelineGetBindGroupLayout(pipeline, group));
      groups.push_back(gpu::create_bind_group(shared_gpu(), layout, members));
    }
    return groups;
  }

  std::vector<glm::vec4> draw(const ir::Module& module) const {
    const gpu::Context& context = shared_gpu();
    std::vector<glm::vec4> results(output_slots_ * points.size());
    const std::size_t bytes = results.size() * sizeof results[0];
    const gpu::Buffer out = context.create_buffer(bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    const gpu::Buffer staging = context.create_buffer(bytes, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    const gpu::RenderPipeline pipeline = pipeline_of(module);
    const std::vector<gpu::BindGroup> groups = bind(module, pipeline, out);
    const gpu::Texture target = gpu::create_texture(context, size, WGPUTextureFormat_RGBA8Unorm);

    const WGPURenderPassColorAttachment attachment{.view = target.view,
                                                   .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                   .loadOp = WGPULoadOp_Clear,
                                                   .storeOp = WGPUStoreOp_Store};
    const WGPURenderPassDescriptor desc{.colorAttachmentCount = 1, .colorAttachments = &attachment};
    const gpu::CommandEncoder encoder = context.create_encoder();
    {
      const gpu::RenderPass pass(wgpuCommandEncoderBeginRenderPass(encoder, &desc));
      wgpuRenderPassEncoderSetPipeline(pass, pipeline);
      for (std::uint32_t i = 0; i < groups.size(); ++i)
        wgpuRenderPassEncoderSetBindGroup(pass, i, groups[i], 0, nullptr);
      wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
      wgpuRenderPassEncoderEnd(pass);
    }
    wgpuCommandEncoderCopyBufferToBuffer(encoder, out, 0, staging, 0, bytes);
    context.submit(encoder);
    std::memcpy(results.data(), gpu::map_for_reading(context, staging, bytes), bytes);
    wgpuBufferUnmap(staging);
    return results;
  }

  std::vector<glm::vec4> slots_;
  std::int64_t output_slots_ = 0;
};

}  // namespace lacquer::testing
