#include <lacquer/scene_needs.h>

#include "effects/scene_test.h"

namespace lacquer::testing {
namespace {

constexpr const char* imports =
    "#import lacquer::scene::{device_depth, has_depth, is_sky, scene_depth, scene_motion, scene_normal, "
    "world_position}\n#import bevy_pbr::mesh_view_bindings::{view, globals}";

Shot blank(Size size) {
  return {.color = paint(size, PixelFormat::rgba32f, [](int, int) { return Rgba{0, 0, 0, 1}; })};
}

/// A texture that a render pass has cleared, which is a way to fill one of any format.
class Cleared {
 public:
  Cleared(WGPUTextureFormat format, Size size, WGPUColor value) {
    const WGPUTextureDescriptor desc{.usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment,
                                     .dimension = WGPUTextureDimension_2D,
                                     .size = {size.width, size.height, 1},
                                     .format = format,
                                     .mipLevelCount = 1,
                                     .sampleCount = 1};
    texture_ = gpu::TextureHandle(wgpuDeviceCreateTexture(shared_gpu().device, &desc));
    view_ = gpu::TextureView(wgpuTextureCreateView(texture_, nullptr));
    const WGPURenderPassColorAttachment color{.view = view_,
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .loadOp = WGPULoadOp_Clear,
                                              .storeOp = WGPUStoreOp_Store,
                                              .clearValue = value};
    const WGPURenderPassDepthStencilAttachment depth{.view = view_,
                                                     .depthLoadOp = WGPULoadOp_Clear,
                                                     .depthStoreOp = WGPUStoreOp_Store,
                                                     .depthClearValue = static_cast<float>(value.r)};
    const bool is_depth = format >= WGPUTextureFormat_Depth16Unorm;
    const WGPURenderPassDescriptor pass{.colorAttachmentCount = is_depth ? 0U : 1U,
                                        .colorAttachments = &color,
                                        .depthStencilAttachment = is_depth ? &depth : nullptr};
    const gpu::CommandEncoder encoder = shared_gpu().create_encoder();
    wgpuRenderPassEncoderEnd(gpu::RenderPass(wgpuCommandEncoderBeginRenderPass(encoder, &pass)));
    shared_gpu().submit(encoder);
  }

  FrameTexture whole() const { return {texture_, view_}; }

 private:
  gpu::TextureHandle texture_;
  gpu::TextureView view_;
};

TEST(SceneInputs, DepthKeepsItsPrecisionInEveryFormatAndByEveryKindOfRead) {
  const Stack stack = stack_with(
      "return vec4(textureLoad(depth, vec2i(pos.xy), 0).r, textureSample(depth, s, uv * 0.9).r, "
      "textureGather(0, depth, point, uv).r, textureSample(moved, s, uv).g);",
      "// @effect sampler=linear\n// @sampler point\n// @pass output depth=scene.depth moved=scene.motion\n"
      "@group(0) @binding(3) var depth: texture_2d<f32>; @group(0) @binding(4) var moved: texture_2d<f32>;"
      "@group(0) @binding(5) var point: sampler;");
  constexpr double value = 0.9991234;
  Host host;
  Shot shot = blank({8, 8});
  const Cleared motion(WGPUTextureFormat_RG16Float, {8, 8}, {0, -0.25});
  shot.scene.motion = motion.whole();
  for (const auto format :
       {WGPUTextureFormat_Depth32Float, WGPUTextureFormat_Depth24Plus, WGPUTextureFormat_R32Float}) {
    const Cleared depth(format, {8, 8}, {value});
    shot.scene.depth = depth.whole();
    const Image expected = paint({8, 8}, PixelFormat::rgba32f, [](int, int) { return rgba(Point(value), -0.25); });
    EXPECT_TRUE(alike(host.still(stack, shot), expected, 2e-7)) << format;
  }
}

TEST(SceneInputs, PositionsComeBackFromDepthInEveryProjection) {
  const Stack stack = stack_with(
      "let depth = device_depth(uv); return select(vec4(world_position(uv, depth) * scale, 1.0), vec4f(), "
      "is_sky(depth));",
      fmt::format("// @param scale float 0.5\n{}", imports));
  World world{.shapes = {{{0, 0, 0}, Point(1), Point(1), true}}, .eye{1, 2, 3}, .target{0}, .jitter = {0.3F, -0.2F}};
  Host host;
  for (int projection = 0; projection < 6; ++projection) {
    world.projection = static_cast<Projection>(projection);
    world.half_height = world.projection < Projection::orthographic ? 0.5 : 1.5;
    const Image expected = paint(world.size, PixelFormat::rgba16f, [&](int x, int y) {
      const Ray ray = world.ray_at(x + 0.5 - world.jitter[0], y + 0.5 - world.jitter[1]);
      const Hit hit = world.cast(ray);
      return hit.shape ? rgba(0.5 * ray.at(hit.distance)) : Rgba{};
    });
    EXPECT_TRUE(alike(host.still(stack, shoot(world)), expected, 1e-3)) << projection;
  }
}

TEST(SceneInputs, WhatIsLeftOutIsStillSky) {
  const Stack stack = stack_with(
      "return vec4(f32(is_sky(device_depth(uv))), scene_normal(uv).y, length(scene_motion(uv)), f32(has_depth()));",
      imports);
  ImageRenderer plain(shared_device());
  EXPECT_EQ(pixel_at(render(plain, stack, noise({5, 3}, 1)), 4, 2), (Rgba{1, 1, 0, 0}));
  Host host;
  for (const Projection projection : perspectives) {
    const Shot shot = shoot({.size = {5, 3}, .projection = projection});
    EXPECT_EQ(pixel_at(host.still(stack, {shot.scene, shot.color}), 4, 2), (Rgba{1, 1, 0, 0}));
    EXPECT_EQ(pixel_at(host.still(stack, shot), 4, 2), (Rgba{1, 1, 0, 1}));
  }
}

TEST(SceneInputs, GlobalsFollowTheFrames) {
  const Stack stack =
      stack_with("return vec4(globals.time, globals.delta_time, f32(globals.frame_count), 1.0);", imports);
  ImageRenderer renderer(shared_device());
  render(renderer, stack, noise({2, 2}, 1), 2);
  EXPECT_EQ(pixel_at(render(renderer, stack, noise({2, 2}, 1), 2.5), 0, 0), (Rgba{2.5, 0.5, 1, 1}));
}

TEST(SceneInputs, AWrongTextureIsRefusedByName) {
  Host host;
  Shot shot = blank({8, 8});
  const Cleared small(WGPUTextureFormat_R32Float, {4, 8}, {}), red(WGPUTextureFormat_R32Float, {8, 8}, {});
  shot.scene.depth = small.whole();
  EXPECT_TRUE(fails_with(host.next(Stack(), shot), "depth texture is 4x8, but the source is 8x8"));
  shot.scene.depth = shot.scene.motion = red.whole();
  EXPECT_TRUE(fails_with(host.next(Stack(), shot), "use one of rg16float"));
  shot.scene.depth.usage = WGPUTextureUsage_RenderAttachment;
  EXPECT_TRUE(fails_with(host.next(Stack(), shot), "depth texture needs the usage TextureBinding"));
}

TEST(SceneInputs, MistakesInAShaderAreLocated) {
  EXPECT_TRUE(fails_with(make_effect("return textureSample(source, s, uv);", "// @pass output source=scene.normal"),
                         "scene.normals"));
  EXPECT_TRUE(fails_with(make_effect("return textureGather(0, source, s, uv);",
                                     "// @effect sampler=linear\n// @pass output source=scene.depth"),
                         "filter=nearest"));
}

TEST(SceneInputs, NeedsAreWhatActiveEffectsRead) {
  Stack stack = stack_with("return textureSample(source, s, uv) * scene_depth(uv);", imports);
  EXPECT_EQ(scene_needs(stack), SceneNeeds{.depth = true});
  Entry* other = unwrap(stack.add(unwrap(make_effect("return textureSample(source, s, uv);",
                                                     "// @effect jitter=true\n// @pass output source=scene.ambient"))));
  EXPECT_EQ(scene_needs(stack), (SceneNeeds{.depth = true, .ambient = true, .jitter = true}));
  other->weight = 0;
  EXPECT_EQ(scene_needs(stack), SceneNeeds{.depth = true});

  unwrap(stack.add("sepia"));
  unwrap(stack.add(unwrap(make_effect("return textureSample(source, s, uv) * scene_normal(uv).y;", imports))));
  EXPECT_EQ(unwrap(explain(stack)).size(), 1);
}

}  // namespace
}  // namespace lacquer::testing
