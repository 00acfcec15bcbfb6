// What materials say of one point: at (1, 2, 3) with the UV (0.25, 0.75), the normal +y and the tangent +x, at time 2.

#include <cmath>
#include <cstring>

#include "gpu/bindings.h"
#include "gpu/texture.h"
#include "materials/materials_test.h"
#include "materials/program.h"
#include "materials/texture_upload.h"
#include "shader/ir/rewrite.h"
#include "shader/reflect.h"
#include "shader/transform/link.h"
#include "shader/transform/without_derivatives.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/writer.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

/// By the names of `Surface`'s members, and "vertex_offset".
using Numbers = std::map<std::string, std::vector<double>>;

class Probe {
 public:
  Probe(const Material& material, Vec4 vertex_color) : material_(material), vertex_color_(vertex_color) {}

  Numbers run() {
    ir::Substitution calls;
    calls.replace(probe().function("any_surface"), ir::without_derivatives(material_.program->surface));
    if (material_.program->vertex_offset)
      calls.replace(probe().function("any_offset"), material_.program->vertex_offset);
    dispatch(ir::link({calls.function(probe().function("main"))}));

    Numbers numbers;
    const std::byte* bytes = gpu::map_for_reading(context_, staging_, answer_bytes);
    const std::vector<ir::Member>& answer = probe().global("answer")->type.structure->members;
    std::vector<ir::Member> members = answer[0].type.structure->members;
    members.push_back(answer[1]);
    for (const ir::Member& member : members) {
      std::vector<float> lanes(member.type.rows);
      std::memcpy(lanes.data(), bytes + member.offset, 4 * lanes.size());
      numbers[member.name].assign(lanes.begin(), lanes.end());
    }
    return numbers;
  }

 private:
  static constexpr std::size_t answer_bytes = 512;

  static const ir::Module& probe() {
    static const ir::Module module =
        wgsl::read(read_source(project_path("src/materials/testdata/probe.wgsl").string())).module;
    return module;
  }

  WGPUBindGroupEntry entry_for(const ir::Variable& global) {
    const auto [group, binding] = *global.binding;
    if (global.name == "answer") return gpu::bind(binding, answer_);
    if (global.type.is(ir::Type::Kind::sampler))
      return gpu::bind(binding, samplers_.emplace_back(make_sampler(context_, material_.textures[binding / 2 - 1])));
    if (global.type.is_handle())
      return gpu::bind(binding, views_.emplace_back(upload_texture(context_, *material_.textures[binding / 2].data)));

    const Vec4 clock_and_size{2, 0.125, 64, 32};
    const std::vector<std::byte> values = pack_values(material_);
    const std::span<const std::byte> bytes =
        group == MaterialProgram::group
            ? std::span(values)
            : std::as_bytes(std::span<const float>(group == 0 ? vertex_color_ : clock_and_size));
    const gpu::Buffer& buffer =
        buffers_.emplace_back(context_.create_buffer(std::max<std::size_t>(bytes.size(), ir::size_of(global.type)),
                                                     WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst));
    wgpuQueueWriteBuffer(context_.queue, buffer, 0, bytes.data(), bytes.size());
    return gpu::bind(binding, buffer);
  }

  void dispatch(const ir::Module& module) {
    const gpu::ComputePipeline pipeline =
        gpu::create_compute_pipeline(context_, context_.create_shader_module(wgsl::write(module)), "main");
    context_.check();
    std::vector<std::vector<WGPUBindGroupEntry>> entries;
    for (const ir::VariableRef& global : ir::bindings_of(module.functions[0])) {
      entries.resize(global->binding->group + 1);
      entries.back().push_back(entry_for(*global));
    }
    const gpu::CommandEncoder encoder = context_.create_encoder();
    {
      const gpu::ComputePass pass(wgpuCommandEncoderBeginComputePass(encoder, nullptr));
      wgpuComputePassEncoderSetPipeline(pass, pipeline);
      for (std::uint32_t i = 0; i < entries.size(); ++i) {
        const gpu::BindGroupLayout layout(wgpuComputePipelineGetBindGroupLayout(pipeline, i));
        wgpuComputePassEncoderSetBindGroup(pass, i, gpu::create_bind_group(context_, layout, entries[i]), 0, nullptr);
      }
      wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1);
      wgpuComputePassEncoderEnd(pass);
    }
    wgpuCommandEncoderCopyBufferToBuffer(encoder, answer_, 0, staging_, 0, answer_bytes);
    context_.submit(encoder);
  }

  const gpu::Context& context_ = shared_gpu();
  const Material& material_;
  Vec4 vertex_color_;
  gpu::Buffer answer_ = context_.create_buffer(answer_bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
  gpu::Buffer staging_ = context_.create_buffer(answer_bytes, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
  std::vector<gpu::Buffer> buffers_;
  std::vector<gpu::Sampler> samplers_;
  std::vector<gpu::TextureView> views_;
};

/// Within half of an 8-bit code, by which a device may be out when it decodes sRGB.
::testing::AssertionResult gives(const MaterialRef& material, const Numbers& expected,
                                 Vec4 vertex_color = {1, 1, 1, 1}) {
  const Numbers found = Probe(*material, vertex_color).run();
  std::string wrong;
  for (const auto& [name, numbers] : expected) {
    for (std::size_t i = 0; i < numbers.size(); ++i)
      if (!(std::abs(found.at(name).at(i) - numbers[i]) <= 0.5 / 255 * std::max(1.0, std::abs(numbers[i]))))
        wrong += fmt::format("\n{}[{}] is {}, not {}", name, i, found.at(name).at(i), numbers[i]);
  }
  return wrong.empty() ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << wrong;
}

constexpr const char* texel = "51 102 204 102";  // 0.2, 0.4, 0.8, 0.4
const double red = srgb_to_linear(0.2), green = srgb_to_linear(0.4), blue = srgb_to_linear(0.8);

/// Decodes to (0.6, 0.6, 0.6) in tangent space, whose y is the world's -z.
constexpr const char* tilted = "204 204 204 255";
const double third = std::sqrt(1.0 / 3);

TEST_F(Materials, TheDefaultsOfOutputPinsAreWhatIsRendered) {
  for (const NodeTypeRef& type : unwrap(materials.node_types())) {
    if (!type->name.starts_with("output/")) continue;
    Numbers expected;
    for (const Pin& pin : type->inputs) {
      const std::size_t lanes = pin.type == PinType::number ? 1 : 3;
      expected[pin.name == "color" ? "base_color" : pin.name].assign_range(
          std::span(pin.default_value.numbers).first(lanes));
    }
    expected.erase("height");
    expected["normal"] = {0, 1, 0};
    EXPECT_TRUE(gives(compile(graph_with(type->name)), expected)) << type->name;
  }
}

TEST_F(Materials, EveryOutputPinReachesTheSurface) {
  GraphBuilder graph = graph_with();
  Numbers expected;
  const std::vector<NodeTypeRef> types = unwrap(materials.node_types());
  for (const Pin& pin : (*std::ranges::find(types, "output/surface", &NodeType::name))->inputs) {
    const double value = 0.05 * static_cast<double>(expected.size() + 1);
    graph.feed(pin.name, graph.param("vec3", pin.name, vec3(value, 2, 3)));
    expected[pin.name] = pin.type == PinType::number ? std::vector{value} : std::vector<double>{value, 2, 3};
  }
  EXPECT_EQ(expected.size(), 18);
  EXPECT_TRUE(gives(compile(graph), expected));
}

TEST_F(Materials, CastsFollowTheTable) {
  for (const auto& [value, rgb, alpha] : {
           std::tuple<PinValue, std::vector<double>, double>{number(0.5), {0.5, 0.5, 0.5}, 1},
           {vec2(2, 3), {2, 3, 0}, 1},
           {vec3(2, 3, 4), {2, 3, 4}, 1},
           {color(2, 3, 4, 5), {2, 3, 4}, 5},
           {flag(true), {1, 1, 1}, 1},
           {text("7"), {0, 0, 0}, 1},
       }) {
    const GraphBuilder graph =
        graph_with("output/surface", {{"base_color", value}, {"ior", value}, {"emissive", value}});
    EXPECT_TRUE(gives(compile(graph), {{"base_color", rgb}, {"alpha", {alpha}}, {"ior", {rgb[0]}}, {"emissive", rgb}}));
  }
}

TEST_F(Materials, MathWorksLaneByLane) {
  GraphBuilder graph = graph_with();
  const From uv{graph.add("input/uv"), "uv"}, position{graph.add("input/world_position"), "position"};
  graph.feed("emissive", {graph.add("math/add", {}, {{"a", uv}, {"b", position}})});
  graph.feed("reflectance", {graph.add("math/multiply", {{"b", vec3(1, 2, 4)}}, {{"a", {uv.node, "v"}}})});
  const From wide{graph.add("math/add", {{"b", color(1, 1, 1, 2)}}, {{"a", uv}})};
  graph.feed("base_color", {graph.add("math/multiply", {{"b", number(2)}}, {{"a", wide}})});
  EXPECT_TRUE(gives(
      compile(graph),
      {{"emissive", {1.25, 2.75, 3}}, {"reflectance", {0.75, 1.5, 3}}, {"base_color", {2.5, 3.5, 2}}, {"alpha", {6}}}));
}

TEST_F(Materials, AnUnsetUvIsTheMeshs) {
  GraphBuilder graph = graph_with();
  graph.feed("metallic", {graph.add("procedural/gradient"), "v"});
  graph.feed("roughness", {graph.add("procedural/gradient", {{"uv", vec2(0, 0.125)}}), "v"});
  graph.feed("emissive", {graph.add("input/uv_scale", {{"uv", vec2(0, 0)}}), "uv"});
  EXPECT_TRUE(gives(compile(graph), {{"metallic", {0.75}}, {"roughness", {0.125}}, {"emissive", {0.5, 1.5, 0}}}));
}

TEST_F(Materials, AStoredValueMultipliesOnlyATextureThatIsWiredStraightIn) {
  write("a.png", texel);
  GraphBuilder graph = graph_with(
      "output/surface",
      {{"base_color", color(0.5, 1, 1)}, {"roughness", number(0.5)}, {"ao", number(0.5)}, {"alpha", number(0.5)}});
  graph.feed("base_color", graph.texture("a.png")).feed("roughness", graph.texture("a.png", "g"));
  graph.feed("metallic", graph.texture("a.png", "b")).feed("alpha", graph.texture("a.png", "a"));
  graph.feed("ao", {graph.add("math/abs", {}, {{"value", graph.texture("a.png", "r")}})});
  const Numbers expected{{"base_color", {red / 2, green / 4, blue}},
                         {"roughness", {0.2}},
                         {"metallic", {0.8}},
                         {"alpha", {0.1}},
                         {"ao", {0.2}}};
  EXPECT_TRUE(gives(compile(graph), expected, {1, 0.25, 1, 0.5}));
  graph.wires.push_back({graph.add("input/uv"), "uv", 2, "uv"});
  EXPECT_TRUE(gives(compile(graph), expected, {1, 0.25, 1, 0.5})) << "an unrelated wire changes nothing";
}

TEST_F(Materials, TheVertexColourCountsOnce) {
  GraphBuilder graph = graph_with("output/unlit");
  const Numbers expected{{"base_color", {0.5, 0.25, 1}}, {"alpha", {0.5}}};
  EXPECT_TRUE(gives(compile(graph), expected, {0.5, 0.25, 1, 0.5}));
  graph.feed("color", {graph.add("input/vertex_color"), "color"});
  EXPECT_TRUE(gives(compile(graph), expected, {0.5, 0.25, 1, 0.5}));
}

TEST_F(Materials, TangentSpaceNormalsAreConvertedWhereTheyMeetTheWorld) {
  write("n.png", tilted);
  GraphBuilder start = graph_with();
  const From map = start.texture("n.png", "normal", "texture/sample_normal");
  EXPECT_TRUE(gives(compile(GraphBuilder(start).feed("normal", map).feed("emissive", map)),
                    {{"normal", {third, third, -third}}, {"emissive", {third, third, third}}}));

  GraphBuilder graph = start;
  const From up{graph.add("input/world_normal"), "y"};
  graph.feed("normal", {graph.add("math/lerp", {{"a", vec3(0, 0, 1)}}, {{"b", map}, {"t", up}})});
  EXPECT_TRUE(gives(compile(graph), {{"normal", {third, third, -third}}})) << "after other nodes";

  graph = start;
  const From x{graph.add("vector/split_vec3", {}, {{"vector", map}}), "x"};
  graph.feed("normal", {graph.add("vector/combine_vec3", {}, {{"z", x}}), "vector"});
  EXPECT_TRUE(gives(compile(graph), {{"normal", {0, 1, 0}}})) << "taken apart and put together";

  graph = start;
  graph.feed("normal", {graph.add("math/add", {}, {{"a", map}, {"b", {graph.add("input/world_normal"), "normal"}}})});
  EXPECT_TRUE(gives(compile(graph), {{"normal", {third, 1 + third, -third}}})) << "added to a normal of the world";
}

TEST_F(Materials, BoolsAndSelectorsTakeWires) {
  GraphBuilder graph = graph_with();
  const From on = graph.param("bool", "On", flag(true));
  graph.feed("ior", {graph.add("control/static_switch", {{"a", number(2)}, {"b", number(3)}}, {{"use_a", on}})});
  graph.feed("metallic", on);
  graph.feed("emissive", {graph.add("vector/swizzle", {{"vector", vec3(4, 5, 6)}}, {{"out_x", on}}), "vector"});
  graph.feed("ao", {graph.add("control/component_mask", {{"vector", number(7)}}, {{"keep_r", on}}), "vector"});
  const MaterialRef material = compile(graph);
  EXPECT_TRUE(gives(material, {{"ior", {2}}, {"metallic", {1}}, {"emissive", {5, 5, 6}}, {"ao", {7}}}));
  EXPECT_TRUE(gives(unwrap(with_values(material, {{"On", "false"}})),
                    {{"ior", {3}}, {"metallic", {0}}, {"emissive", {4, 5, 6}}, {"ao", {0}}}));
}

TEST_F(Materials, FunctionsSeeTheMeshAndKeepTheirOwnCode) {
  for (const char op : {'+', '-'}) {
    GraphBuilder body = graph_with("function/output_point");
    const std::map<std::string, From> inputs{{"a", {body.add("function/input_point"), "in_0"}},
                                             {"b", {body.add("input/uv"), "v"}},
                                             {"c", body.param("float", "Gain", number(2))}};
    body.feed("out_0", body.code(fmt::format("result = (a {} b) * c;", op), inputs));
    write(fmt::format("{}.material_function", op), body.function_json(fmt::format("a{}b", op)));
  }
  GraphBuilder graph = graph_with();
  const From time = graph.code("return vec4(globals.time + view.world_position.x);");
  graph.feed("ao", graph.call("a+b", {{"in_0", time}})).feed("ior", graph.call("a-b", {{"in_0", time}}));
  graph.feed("thickness", {graph.call("a+b").node, "out_3"}).feed("metallic", graph.code(" ", {{"a", time}}));
  EXPECT_TRUE(gives(compile(graph), {{"ao", {5.5}}, {"ior", {2.5}}, {"thickness", {0}}, {"metallic", {2}}}));
}

TEST_F(Materials, AVertexOffsetNeedsNoDerivatives) {
  write("a.png", texel);
  GraphBuilder graph = graph_with("output/vegetation");
  const From slope{graph.add("utility/fwidth", {}, {{"value", {graph.add("input/uv"), "u"}}})};
  graph.feed("vertex_offset", {graph.add("math/add", {}, {{"a", graph.texture("a.png", "rgb")}, {"b", slope}})});
  EXPECT_TRUE(gives(compile(graph), {{"vertex_offset", {0.2, 0.4, 0.8}}}));
}

TEST_F(Materials, ATunedShaderKeepsThePointTheClockAndTheValues) {
  write("a.png", texel);
  GraphBuilder graph = graph_with("output/vegetation", {{"roughness", number(0.375)}});
  graph.feed("metallic", graph.texture("a.png", "g")).feed("ao", graph.param("float", "point", number(0.5)));
  graph.feed("emissive", {graph.add("input/uv"), "uv"}).feed("vertex_offset", {graph.add("input/time"), "time"});
  graph.wgsl_path = "a.wgsl";
  std::string wgsl = to_wgsl(*compile(graph));
  write("a.wgsl", wgsl.replace(wgsl.find("0.375"), 5, "0.875"));
  EXPECT_TRUE(gives(compile(graph), {{"roughness", {0.875}},
                                     {"metallic", {0.4}},
                                     {"ao", {0.5}},
                                     {"emissive", {0.25, 0.75, 0}},
                                     {"vertex_offset", {2, 2, 2}}}));
}

TEST_F(Materials, APreviewShowsOneOutput) {
  GraphBuilder graph;
  const MaterialRef preview = unwrap(materials.preview(graph, graph.add("input/uv"), "uv"));
  EXPECT_EQ(preview->domain, MaterialDomain::unlit);
  EXPECT_TRUE(gives(preview, {{"base_color", {0.25, 0.75, 0}}, {"alpha", {1}}}, {0, 0, 0, 0}));
}

TEST_F(Materials, TheStandardMaterialFollowsGltf) {
  const MaterialTexture data{unwrap(materials.texture(write("a.png", texel), TextureRole::data))};
  StandardMaterial desc{
      .base_color = {1, 0.5, 1, 0.5}, .metallic = 0.5, .emissive = {2, 2, 2}, .occlusion_strength = 0.5};
  desc.base_color_map.texture.data = unwrap(materials.texture((folder / "a.png").string(), TextureRole::color));
  desc.metallic_roughness_map.texture = desc.occlusion_map.texture = data;
  desc.normal_map.texture.data = unwrap(materials.texture(write("n.png", tilted), TextureRole::data));

  // Four texels. The transform takes (0.25, 0.75) to (0.75, 0.25), the top right one.
  Image quarters{.size = {2, 2}, .pixels = std::vector<std::byte>(16)};
  quarters.pixels[4] = std::byte{255};
  desc.emissive_map = {{unwrap(make_texture(quarters, TextureRole::data))}, 0, {0, 0.75}, {2, 1}, float(M_PI / 2)};
  const MaterialRef material = unwrap(materials.standard(desc));
  EXPECT_EQ(material->textures.size(), 4);
  EXPECT_TRUE(gives(material,
                    {{"base_color", {red / 2, green / 2, blue}},
                     {"alpha", {0.2}},
                     {"metallic", {0.4}},
                     {"roughness", {0.2}},
                     {"ao", {0.6}},
                     {"normal", {third, third, -third}},
                     {"emissive", {2, 0, 0}}},
                    {0.5, 1, 1, 1}));
}

TEST_F(Materials, TerrainLayersBlendByWeightAndHeight) {
  GraphBuilder graph = graph_with("output/terrain_layer", {{"normal", vec3(2, 0, 0)}, {"roughness", number(1)}});
  graph.feed("base_color", graph.param("color", "Tint", color(1, 0, 0)))
      .feed("height", graph.param("float", "Height", number(0.5)));
  const MaterialRef rock = compile(graph);
  const MaterialRef sand = unwrap(materials.standard({.base_color = {0, 1, 0, 1}, .roughness = 0}));
  const MaterialRef terrain =
      unwrap(materials.blend_layers({rock, sand, unwrap(with_values(rock, {{"Tint", "blue"}}))}));
  EXPECT_TRUE(gives(terrain,
                    {{"base_color", {0.5, 0.5, 0}},
                     {"roughness", {0.5}},
                     {"normal", {0.5, 0.5, 0}},
                     {"ior", {1.5}},
                     {"attenuation_distance", {1e37}}},
                    {0.3, 0.3, 0, 1}));
  EXPECT_TRUE(gives(terrain, {{"base_color", {0, 0, 1}}}, {0, 0, 1, 0}));
  EXPECT_TRUE(gives(terrain, {{"base_color", {1, 0, 0}}}, {0, 0, 0, 0}));
  const MaterialRef raised = unwrap(with_values(terrain, {{"layer0.Height", 1}}));
  EXPECT_TRUE(gives(raised, {{"base_color", {1, 0, 0}}}, {0.5, 0.5, 0, 0}));
  EXPECT_TRUE(gives(raised, {{"base_color", {0, 1, 0}}}, {0, 1, 0, 0}));

  const TextureRef splat = unwrap(materials.texture(write("splat.png", "0 255 0 255"), TextureRole::data));
  EXPECT_TRUE(
      gives(unwrap(materials.blend_layers({rock, sand}, splat)), {{"base_color", {0, 0.5, 0}}}, {1, 0.5, 1, 1}));
  EXPECT_FALSE(materials.blend_layers({}));
}

TEST_F(Materials, CodeInAnyLanguageIsAnUnlitMaterial) {
  write("a.png", texel);
  const std::string gain = "// @param gain float 2 0 4\n";
  const auto shown = [](double r, double g, double b) {
    return std::vector{srgb_to_linear(r), srgb_to_linear(g), srgb_to_linear(b)};
  };
  for (const auto& [name, code, expected] :
       std::initializer_list<std::tuple<std::string, std::string, std::vector<double>>>{
           {"bevy.wgsl",
            gain + R"(#import bevy_pbr::forward_io::VertexOutput
              var<private> calls: f32;
              @fragment fn any(in: VertexOutput) -> @location(0) vec4f {
                  calls += 1.0;
                  return vec4(in.world_position.z * gain, uniforms.time * calls, uniforms.resolution.y * in.uv.x, 0.0);
              })",
            {6, 2, 8}},
           {"stages.wgsl",
            R"(struct Mine { time: f32 } @group(3) @binding(0) var<uniform> mine: Mine;
              @vertex fn v() -> @builtin(position) vec4f { return vec4f(); }
              @fragment fn f(@location(1) n: vec3f) -> @location(0) vec4f { return vec4(n * mine.time, 1.0); })",
            {0, 2, 0}},
           {"image.wgsl",
            R"(// @image map file=a.png
              // @param phase float 0.5 clock=true wrap=2
              @group(1) @binding(0) var map: texture_2d<f32>; @group(0) @binding(1) var s: sampler;
              @fragment fn f(@location(2) uv: vec2f) -> @location(0) vec4f { return textureSample(map, s, uv) * phase; })",
            {red / 2, green / 2, blue / 2}},
           {"vulkan.frag",
            "#version 450\n" + gain + R"(layout(location = 0) in vec4 at; layout(location = 2) in vec2 uv;
              layout(location = 0) out vec4 c; void main() { c = vec4(at.y * gain, uv.y, gl_FragCoord.y, 1); })",
            {4, 0.75, 20.5}},
           {"toy.shadertoy",
            gain + "void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, gain / iTime / 2., 0); }",
            shown(10.5 / 64, 11.5 / 32, 0.5)},
           {"json.shader",
            R"({"language": "WGSL", "params": {"gain": {"default_value": {"Float": 3}}}, "shader_source":
              "// @param gain float 2\n@fragment fn f() -> @location(0) vec4f { return vec4(gain); }"})",
            {3, 3, 3}},
       }) {
    const MaterialRef material = unwrap(materials.find(write(name, code)));
    EXPECT_EQ(material->domain, MaterialDomain::unlit);
    EXPECT_EQ(material->params.size(), code.contains("@param") ? 1 : 0) << name;
    EXPECT_TRUE(gives(material, {{"base_color", expected}, {"alpha", {1}}}, {0, 0, 0, 0})) << name;
  }
  const MaterialRef bevy = unwrap(materials.find((folder / "bevy.wgsl").string()));
  EXPECT_TRUE(gives(unwrap(with_values(bevy, {{"gain", 3}})), {{"base_color", {9}}}));
}

}  // namespace
}  // namespace lacquer::testing
