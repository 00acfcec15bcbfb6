// What a shader is given without declaring it: `@param` names, `uniforms`, and a mesh's inputs.

#include <lacquer/shader_file.h>

#include <cmath>

#include "effects/effects_test.h"
#include "gpu/texture.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

/// Draws frames of 8 by 4 into floats, as a host would.
class Inputs : public ::testing::Test {
 protected:
  Rgba draw(const Stack& stack, double time = 0, std::optional<Pointer> pointer = {}) {
    const gpu::CommandEncoder encoder = shared_gpu().create_encoder();
    unwrap(renderer_.record(encoder, stack,
                            {.source = {source_.handle, source_.view},
                             .target = {target_.handle, target_.view},
                             .time = time,
                             .pointer = pointer}));
    shared_gpu().submit(encoder);
    Image result = paint(size, PixelFormat::rgba32f, [](int, int) { return Rgba{}; });
    gpu::download(shared_gpu(), target_, result.pixels);
    return pixel_at(result, 1, 0);
  }

  static constexpr Size size{8, 4};
  Renderer renderer_{shared_device(), {.offline = true}};
  gpu::Texture source_ = gpu::create_texture(shared_gpu(), size, WGPUTextureFormat_RGBA32Float);
  gpu::Texture target_ = gpu::create_texture(shared_gpu(), size, WGPUTextureFormat_RGBA32Float);
};

TEST_F(Inputs, LogicalOperatorsStopShortAndKeepTheirOrder) {
  const Stack stack = stack_with(R"(
      let yes = gain > 0.0;
      var flags = array(!yes && note(9.0), yes || note(9.0), yes && note(1.0));
      let seen = vec2(notes, f32(flags[2] && (!yes || note(2.0))) * notes);
      for (var i = 0.0; i < gain && note(3.0); i += 1.0) { flags[u32(!yes && note(9.0))] = yes; }
      loop { continuing { break if yes || note(9.0); } }
      return vec4(seen, notes, f32(flags[0]));)",
                                 R"(// @param gain float 1
      var<private> notes: f32;
      fn note(digit: f32) -> bool { notes = notes * 10.0 + digit; return true; })");
  EXPECT_EQ(draw(stack), (Rgba{1, 12, 123, 1}));
}

TEST_F(Inputs, ParamLinesDeclareTheirNamesAndChangeWithoutACompile) {
  Stack stack =
      stack_with("return select(vec4(shift, axis.z, f32(count)), tint * gain, on);",
                 "// @param gain float 2\n// @param count int 3\n// @param on bool true\n// @param shift vec2 5 6\n"
                 "// @param axis vec3 0 0 7\n// @param tint color 1 0.5 0.25 1");
  EXPECT_EQ(draw(stack), (Rgba{2, 1, 0.5, 2}));
  const std::uint64_t created = renderer_.stats().created;
  unwrap(stack.find("test")->set("on", "false"));
  unwrap(stack.find("test")->set("count", -4));
  EXPECT_EQ(draw(stack), (Rgba{5, 6, 7, -4}));
  EXPECT_EQ(renderer_.stats().created, created);
}

TEST_F(Inputs, ParamLinesJoinASettingsStruct) {
  const std::string before =
      "// @param own float 3\n// @param extra float 4\nstruct S { own: f32, pair: vec2f }\n"
      "@group(0) @binding(2) var<uniform> given: S; fn whole(all: S) -> f32 { return all.own; }";
  EXPECT_EQ(draw(stack_with("return vec4(given.own, whole(given), own, extra + uniforms.time);", before), 1),
            (Rgba{3, 3, 3, 5}));
  EXPECT_TRUE(fails_with(make_effect("return vec4(given.own);", before), "has no parameter 'extra'"));
}

TEST_F(Inputs, UniformsFollowTheFrames) {
  const Stack stack =
      stack_with("return vec4(uniforms.time, uniforms.delta_time, f32(uniforms.frame), uniforms.resolution.x);");
  EXPECT_NEAR(draw(stack, 2000)[1], 1.0 / 60, 1e-5);
  EXPECT_EQ(draw(stack, 2001), (Rgba{2001, 1, 1, 8}));
  EXPECT_EQ(draw(stack, 2003), (Rgba{2003, 2, 2, 8}));
  renderer_.forget_history();
  EXPECT_EQ(draw(stack, 2004)[2], 0);
}

TEST_F(Inputs, TheMouseFollowsThePointer) {
  const Stack plain =
      stack_with("return u.mouse;",
                 "struct U { t: f32, dt: f32, size: vec2f, mouse: vec4f } @group(3) @binding(0) var<uniform> u: U;");
  EXPECT_EQ(draw(plain, 0, Pointer{2, 1, true}), (Rgba{2, 1, 2, 1}));
  EXPECT_EQ(draw(plain, 0, Pointer{5, 3, false}), (Rgba{5, 3, 2, 1}));

  const Stack toy = stack_with("return mouse;", "// @param mouse vec4 9 feed=toy_mouse");
  EXPECT_EQ(draw(toy, 0, Pointer{7, 3, false}), (Rgba{9, 9, 9, 9}));
  EXPECT_EQ(draw(toy, 0, Pointer{2, 1, true}), (Rgba{2, 3, 2, 3}));
  EXPECT_EQ(draw(toy, 0, Pointer{5, 2, true}), (Rgba{5, 2, 2, -3}));
  EXPECT_EQ(draw(toy, 0, Pointer{6, 0, false}), (Rgba{5, 2, -2, -3}));
}

TEST_F(Inputs, AShaderForAMeshIsDrawnOnASquareAndCompilesToItself) {
  const TemporaryFolder folder;
  const std::string path =
      folder.write("mesh.wgsl",
                   "#import bevy_pbr::{\n  forward_io::VertexOutput,\n}\n// @param speed float 2\n"
                   "@fragment fn shade(in: VertexOutput) -> @location(0) vec4f {\n"
                   "  return vec4(in.uv.x, in.world_position.y, in.world_normal.z, uniforms.time * speed);\n}");
  for (const std::string& file : {path, folder.write("again.wgsl", unwrap(compile_shader(path)).wgsl).string()})
    EXPECT_EQ(draw(stack_of({file}), 3), (Rgba{1.5 / 8, 0.75, 1, 6})) << file;
}

TEST_F(Inputs, AVariableInALoopStartsAtZeroInEachRound) {
  EXPECT_EQ(draw(stack_with("var sum = 0.0; for (var i = 0.0; i < pos.x * 2.0; i += 1.0) { var signed: f32; signed += "
                            "1.0; sum += signed; }"
                            "return vec4(sum);"))[0],
            3);
}

}  // namespace
}  // namespace lacquer::testing
