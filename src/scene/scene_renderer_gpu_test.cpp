#include <thread>

#include "scene/forward/passes.h"
#include "scene/forward/studio_test.h"
#include "scene/history.h"
#include "shader/wgsl/writer.h"
#include "testing/dawn.h"

namespace lacquer::testing {
namespace {

using Buffers = Studio;
using Frames = Studio;

TEST_F(Buffers, MotionIsThatOfProjectedPoints) {
  show("scene::scene_motion(uv), 0.0");
  scene.camera = {.position = {0, 5, 0}};
  add(Primitive::plane, matt(), {.position = {-1, 0, 0}});
  add(Primitive::plane, coded("", {}, {.time = true}, "vec3(0.0, 0.0, globals.time)"), {.position = {1, 0, 0}});
  EXPECT_TRUE(alike(shoot(), painted([](glm::vec3) { return 0; }), 1e-6));
  const glm::vec3 sky(0, -1e6F, 3e5F);
  const std::array before{uv_of({-1, 0, 0}), uv_of({1, 0, 0}), uv_of(sky)};

  scene.camera = {.position = {0.1F, 5, 0}, .look_at = {0.1F, 0, 0.1F}, .up = {0, 0, -1}};
  scene.objects[0].transform = to_matrix({.position = {-0.7F, 0, -0.2F}});
  std::swap(scene.objects[0], scene.objects[1]);
  frame.time = 0.25;
  shoot();
  for (std::size_t i = 0; const glm::vec3 point : {glm::vec3(-0.7F, 0, -0.2F), glm::vec3(1, 0, 0.25F), sky}) {
    const glm::vec2 moved = uv_of(point) - before[i++];
    EXPECT_TRUE(is_near(at(point), {moved.x, moved.y, 0, 1}, 3e-4)) << i;
  }

  scene.objects[1].transform = identity_matrix;
  renderer().forget_history();
  EXPECT_TRUE(alike(shoot(), painted([](glm::vec3) { return 0; }), 1e-6));
}

TEST_F(Buffers, HoldDepthNormalsAndRoughnessOfWhatMasksLeave) {
  show("scene::scene_depth(uv), scene::scene_normal(uv).x, scene::scene_roughness(uv)");
  add_floor();
  add_floor(
      coded("s.alpha = point.uv.x; s.roughness = 0.25; s.normal = vec3(3.0, 4.0, 0.0);", {.coverage = Coverage::mask}),
      2);
  add(Primitive::plane, standard({.roughness = 0.5F, .specular_transmission = 1}), {.position = {0, 3, 1}});
  shoot();
  EXPECT_TRUE(is_near(at({-1, 0, 0}), {10, 0, 1, 1}, 0.01));
  EXPECT_TRUE(is_near(at({1, 0, 0}), {8, 0.6, 0.25, 1}, 0.01));
  EXPECT_TRUE(is_near(at({0, 0, 1}), {7, 0, 0.5, 1}, 0.01));
}

TEST_F(Buffers, SplitTheEnvironmentsLight) {
  show(
      "scene::texel_at(scene::ambient_buffer, uv).x, scene::texel_at(scene::reflected_buffer, uv).x, "
      "scene::texel_at(scene::reflectance_buffer, uv).x");
  scene.environment.color = {2, 2, 2};
  scene.lights = {{}};
  add_floor(standard({.base_color = {0.5F, 0.5F, 0.5F, 1}, .roughness = 0}));
  EXPECT_TRUE(is_near(pixel_at(shoot(), 9, 9), {0.96, 0.08, 0.04, 1}));
}

TEST_F(Buffers, ReachMaterialsAfterTheGiPhase) {
  Library library;
  unwrap(scene.look.add(unwrap(library.add("dim", R"(// @effect phase=gi
      @group(0) @binding(0) var source: texture_2d<f32>;
      @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
        return textureLoad(source, vec2i(at.xy), 0) * vec4(0.5, 0.5, 0.5, 1.0);
      })"))));
  add_floor(unlit({1, 1, 1, 1}), 3);
  add(Primitive::plane,
      coded("let uv = scene::screen_uv(point.pixel.xy); s.base_color = vec3(scene::scene_depth(uv), "
            "scene::scene_normal(uv).y, 3.0);",
            {.domain = MaterialDomain::unlit}, {.scene_buffers = true}),
      {.position = {0, 5, 0}});
  shoot();
  EXPECT_TRUE(is_near(at({0, 0, 0}), {7, 1, 3, 1}, 0.01));
  EXPECT_TRUE(is_near(at({1, 0, 0}), {0.5, 0.5, 0.5, 1}));
}

TEST_F(Frames, AnUnlitQuadGivesItsExactColours) {
  scene.camera = {.height = 1};
  scene.tonemap = scene.environment.visible = false;
  frame = {};
  picture = {.size = {side, side}};
  for (const Coverage coverage : {Coverage::opaque, Coverage::blend}) {
    const Image texels = paint(
        picture.size, PixelFormat::rgba8,
        [&](int x, int y) {
          return Rgba{(x * 37 + y) % 256 / 255.0, x * y % 256 / 255.0, (x + y) % 2 * 1.0,
                      coverage == Coverage::blend ? (1 + (x * 5 + y * 11) % 255) / 255.0 : 1};
        },
        picture.encoding);
    StandardMaterial desc{.coverage = coverage, .unlit = true};
    desc.base_color_map.texture.data = unwrap(make_texture(texels, TextureRole::color));
    scene.objects.clear();
    add(Primitive::quad, standard(desc));
    EXPECT_TRUE(alike(shoot(), texels, coverage == Coverage::blend ? 1 / 255.0 : 0));
    EXPECT_TRUE(alike(picture, texels, 0, 0.98));
  }
}

TEST_F(Frames, CodeShadersKnowTheFrame) {
  add_floor(coded("s.base_color = vec3(uniforms.resolution.x + uniforms.time, uniforms.mouse.y, f32(uniforms.frame));",
                  {.domain = MaterialDomain::unlit}));
  frame = {.time = 0.5, .pointer = Pointer{3, 7}, .samples = 1};
  shoot();
  EXPECT_TRUE(is_near(pixel_at(shoot(), 9, 9), {64.5, 7, 1, 1}));
}

TEST_F(Frames, StillsAverageTheirEdges) {
  frame = {};
  add(Primitive::plane, unlit({1, 1, 1, 1}), {.position = {-1 + 0.3F * 4 / side, 0, 0}, .scale = {2, 1, 8}});
  EXPECT_NEAR(pixel_at(shoot(), 32, 9)[0], 0.3, 0.06);
  EXPECT_NEAR(pixel_at(picture, 31, 9)[0], 1, 2e-3);
}

TEST_F(Frames, WithTaaSettleOnTheShareThatIsCovered) {
  picture.size = {16, 16};
  unwrap(scene.look.add("taa"));
  add(Primitive::plane, unlit({0.25F, 0.25F, 0.25F, 1}), {.position = {-1 + 0.3F / 4, 0, 0}, .scale = {2, 1, 8}});
  int frames = 0;
  for (report.settled = false; !report.settled && frames < 99; ++frames) shoot();
  EXPECT_EQ(frames, 32);
  EXPECT_NEAR(pixel_at(picture, 8, 4)[0], 0.25 * 0.3, 0.02);

  scene.camera.position[1] += 1;
  shoot();
  EXPECT_FALSE(report.settled);
}

TEST_F(Frames, EachViewHasTheVolumesAroundItsCamera) {
  unwrap(scene.volumes.set({.id = 7, .transform = {.position = {0, 3, 0}}, .effects = {{.use = "invert"}}}));
  EXPECT_TRUE(is_near(pixel_at(shoot(), 9, 9), {0, 0, 0, 1}));
  frame = {.camera = Camera{.position = {0, 3, 0}}, .view = 1, .samples = 1};
  EXPECT_TRUE(is_near(pixel_at(shoot(), 9, 9), {1, 1, 1, 1}));
  EXPECT_TRUE(renderer().profile(0)->contributors.empty());
  EXPECT_EQ(renderer().profile(1)->contributors, (std::vector<Contributor>{{7, 1}}));
  EXPECT_EQ(renderer().profile(2), nullptr);
}

TEST_F(Frames, RunOnlyThePassesThatTheyNeed) {
  SceneRenderer timed(shared_device(), {.offline = true, .time_passes = true});
  const auto passes = [&] {
    unwrap(timed.render(scene, frame, picture));
    std::string names;
    for (const PassTime& pass : unwrap(timed.pass_times()))
      for (const std::string& name : pass.effects) names += name + ' ';
    return names;
  };
  scene.lights = {{}};
  add(Primitive::cube, unlit({1, 1, 1, 1}));
  add(Primitive::cube, unlit({1, 1, 1, 0.5F}, Coverage::blend), {.position = {9, 0, 0}});
  EXPECT_EQ(passes(), "opaque ");
  scene.objects[1].transform = identity_matrix;
  show("scene::scene_normal(uv)");
  EXPECT_EQ(passes(), "prepass opaque peel blended composite shown ");
}

TEST_F(Frames, ToneMapOnceAndOnlyForDisplays) {
  const auto tone_maps = [&] {
    shoot();
    return std::ranges::count_if(renderer().profile()->stack.order(),
                                 [](const Stack::Placed& each) { return each.entry->effect()->name == "tonemap"; });
  };
  EXPECT_EQ(tone_maps(), 0);
  picture = {.size = {8, 8}};
  unwrap(scene.look.add("invert"));
  EXPECT_EQ(tone_maps(), 1);
  EXPECT_EQ(renderer().profile()->stack.order().front().entry->effect()->name, "tonemap");
  unwrap(scene.look.add("tonemap"));
  EXPECT_EQ(tone_maps(), 1);
}

TEST_F(Frames, CullAndDrawEqualPartsTogether) {
  const MaterialRef materials[] = {matt(), nullptr};
  for (int i = 0; i < 10'000; ++i)
    add(Primitive::plane, materials[i % 2],
        {.position = {i % 100 - 49.5F, 0, std::floor(i / 100.0F) - 49.5F}, .scale = {0.5F, 1, 0.5F}});
  shoot();
  EXPECT_EQ(report.drawn, 16);
  EXPECT_EQ(report.culled, 9984);
  EXPECT_EQ(report.draws, 3);  // With the background.
}

TEST_F(Frames, SteadyOnesCreateNothingAndIdleThingsGo) {
  picture.size = {8, 8};
  scene.lights = {{.direction = {1, -1, 0}}, {.kind = Light::Kind::point, .position = {0, 3, 0}}};
  add_floor();
  add(Primitive::cube, standard({.roughness = 0, .specular_transmission = 1}));
  add(Primitive::sphere, unlit({1, 1, 1, 0.5F}, Coverage::blend));
  shoot();
  const RendererStats first = renderer().stats();
  for (frame.time = 1; frame.time < 4; ++frame.time) {
    scene.objects[2].transform = to_matrix({.position = {static_cast<float>(frame.time) / 9, 0, 0}});
    shoot();
  }
  EXPECT_EQ(renderer().stats().created, first.created);

  scene.lights.clear();
  scene.objects = {{.model = std::make_shared<Model>(Model{{{make_primitive(Primitive::cone, 7)}}})}};
  const std::weak_ptr<const Mesh> cone = scene.objects[0].model->parts[0].mesh;
  shoot();
  scene.objects.clear();
  shoot();
  shoot();
  EXPECT_FALSE(cone.expired());
  for (std::uint64_t i = 0; i < scene::idle_frames; ++i) shoot();
  EXPECT_TRUE(cone.expired());
  EXPECT_LT(renderer().stats().objects, first.objects);
}

TEST_F(Frames, InMainMemoryAreWholeWhateverTheRenderer) {
  SceneRenderer live(shared_device());
  add_floor(unlit({1, 0, 0, 1}));
  EXPECT_TRUE(unwrap(live.render(scene, frame, picture)).settled);
  EXPECT_TRUE(is_near(pixel_at(picture, 9, 9), {1, 0, 0, 1}));
  unwrap(scene.look.add("invert"));
  EXPECT_TRUE(unwrap(live.render(scene, frame, picture)).settled);
  EXPECT_TRUE(is_near(pixel_at(picture, 9, 9), {0, 1, 1, 1}));
}

TEST_F(Frames, LiveOnesKeepTheLastMaterialWhileAnotherCompiles) {
  SceneRenderer live(shared_device());
  add_floor(unlit({1, 0, 0, 1}));
  frame.target.size = picture.size;
  frame.target.format = WGPUTextureFormat_RGBA32Float;
  unwrap(live.prepare(scene, frame));
  EXPECT_EQ(live.profile(), nullptr);
  EXPECT_TRUE(draw_live(live, shared_device()).settled);

  scene.objects[0].material = coded("s.base_color = vec3(0.0, 1.0, 0.0);", {.domain = MaterialDomain::unlit});
  const auto settle = [&] {
    while (!draw_live(live, shared_device()).settled) {
      const Rgba seen = pixel_at(picture, 9, 9);
      ASSERT_EQ(seen[0] + seen[1], 1);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    EXPECT_TRUE(is_near(pixel_at(picture, 9, 9), {0, 1, 0, 1}));
  };
  settle();
  unwrap(scene.look.add("ssao"));  // It needs other pipelines of every material.
  settle();
}

TEST_F(Frames, RaysCanStandForAllLight) {
  const gpu::Context& context = shared_gpu();
  scene.lights = {{}};
  add_floor(standard({.base_color = {0.5F, 0.5F, 0.5F, 1}, .roughness = 0}));
  frame.target.size = {4, 4};
  scene::History history;
  history.advance(scene, frame);
  scene::Workshop workshop(context, {.offline = true});
  scene::ForwardView view;
  view.targets.emplace(workshop.factory, frame.target.size);
  const scene::ForwardPlan plan(workshop, view,
                                {.parts = history.parts,
                                 .scene = scene,
                                 .lights = history.lights,
                                 .camera = history.camera,
                                 .buffers = history.buffers,
                                 .size = frame.target.size,
                                 .jitters = {Vec2{}},
                                 .traced = true});
  const auto filled = [&](Rgba color) {
    const gpu::Texture texture = gpu::create_texture(context, frame.target.size, WGPUTextureFormat_RGBA32Float);
    gpu::upload(context, texture, paint(texture.size, PixelFormat::rgba32f, [&](int, int) { return color; }).pixels);
    return texture;
  };
  const gpu::Texture diffuse = filled({1, 0, 0, 1}), specular = filled({0, 10, 0, 1});

  const gpu::CommandEncoder encoder = context.create_encoder();
  workshop.environment.emplace(context).update(encoder, scene.environment, {0, 1, 0}, {});
  scene::ForwardPasses passes(encoder, workshop, view, plan);
  passes.prepass();
  passes.opaque(true, {diffuse.view, specular.view});
  context.submit(encoder);
  Image result = paint(frame.target.size, PixelFormat::rgba16f, [](int, int) { return Rgba{}; });
  gpu::download(context, (*view.targets)[scene::Target::color], result.pixels);
  EXPECT_TRUE(is_near(pixel_at(result, 1, 1), {0.48, 0.4, 0, 1}, 5e-3));
  EXPECT_TRUE(plan.shadows.tiles.empty());
}

TEST_F(Frames, BadInputIsAnError) {
  const auto refused = [&](std::string_view message, const std::function<void(Scene&)>& spoil) {
    Scene spoilt = scene;
    spoil(spoilt);
    EXPECT_TRUE(fails_with(renderer().render(spoilt, frame, picture), message));
  };
  add_floor(unlit({1, 1, 1, 1})).name = "floor";
  refused("object 'floor' has no model", [](Scene& bad) { bad.objects[0].model = nullptr; });
  refused("a transform that is not finite", [](Scene& bad) { bad.objects[0].transform[5] = std::nanf(""); });
  refused("object 1 has a part with no mesh",
          [](Scene& bad) { bad.objects.push_back({.model = std::make_shared<Model>(Model{{{}}})}); });
  refused("light 0 needs a direction", [](Scene& bad) { bad.lights = {{.direction = {}}}; });
  refused("intensity of 0 or more", [](Scene& bad) { bad.lights = {{.intensity = -1}}; });
  refused("other than itself", [](Scene& bad) { bad.camera.look_at = bad.camera.position; });
  refused("has none", [](Scene& bad) { bad.environment.kind = Environment::Kind::image; });
  shoot();
  shoot();

  // What changed in a frame that failed still shows in the next.
  scene.objects[0].material = unlit({0, 1, 0, 1});
  EXPECT_TRUE(fails_with(renderer().render(scene, {.samples = 0}, picture), "from 1 to 25"));
  EXPECT_TRUE(is_near(pixel_at(shoot(), 9, 9), {0, 1, 0, 1}));
}

TEST_F(Frames, FitThePlainestDeviceUntilTheTexturesAreTooMany) {
  auto textured = [seed = 0U](StandardMaterial desc) mutable {
    for (auto* map : {&desc.base_color_map, &desc.metallic_roughness_map, &desc.normal_map, &desc.occlusion_map,
                      &desc.emissive_map})
      map->texture.data = unwrap(make_texture(noise({2, 2}, ++seed), TextureRole::data));
    desc.emissive = {1, 1, 1};
    return standard(desc);
  };
  SceneRenderer plain(plainest_device(), {.offline = true});
  scene.lights = {{}};
  unwrap(scene.look.add("ssao"));
  add_floor();
  add(Primitive::sphere, textured({.specular_transmission = 0.5F}));
  const Image wanted = shoot();
  unwrap(plain.render(scene, frame, picture));
  EXPECT_TRUE(alike(picture, wanted, 5e-3));

  scene.objects[0].material = unwrap(MaterialLibrary().blend_layers({textured({}), textured({}), textured({})}));
  EXPECT_TRUE(fails_with(plain.render(scene, frame, picture), "has room for 12"));
}

TEST_F(Frames, HaveShadersThatDawnAccepts) {
  SKIP_WITHOUT_DAWN();
  StandardMaterial desc{
      .specular_transmission = 1, .diffuse_transmission = 1, .clearcoat = 1, .anisotropy_strength = 1};
  desc.base_color_map.texture.data = unwrap(make_texture(noise({2, 2}, 1), TextureRole::color));
  std::vector<std::string> texts;
  for (int pass = 0; pass <= std::to_underlying(scene::Pass::accumulate); ++pass) {
    scene::Variant variant{static_cast<scene::Pass>(pass), {.split = true}};
    if (draws_meshes(variant.pass)) variant = {variant.pass, variant.shading, standard(desc)->program, Coverage::blend};
    const auto [vertex, fragment] = link_stages(variant);
    for (const ir::FunctionRef& entry : {vertex, fragment})
      texts.push_back(wgsl::write({.functions = {entry}}, {.for_wgpu = false}));
  }
  EXPECT_TRUE(dawn_accepts(texts));
}

}  // namespace
}  // namespace lacquer::testing
