#include "effects/volumes/volumes_test.h"

#include <fmt/ranges.h>

#include <numbers>
#include <random>

#include "base/schema.h"

namespace lacquer::testing {
namespace {

using namespace std::chrono_literals;

/// Effects that have parameters and do nothing with them.
const Library& test_library() {
  static const Library library = [] {
    Library& shared = shared_library();
    const auto add = [&](const std::string& name, std::string_view place) {
      unwrap(shared.add(name, effect_text("return vec4(settings.x);", fmt::format(R"(// @effect {}
        // @param x float 1
        // @param y float 2
        // @param on bool false
        // @param count int 0
        // @param mode int low options=low|middle|high
        // @param turn angle 0
        // @param gap length 0
        // @param shift vec2 0 0
        // @param tint color 0 0 0 1
        struct Settings {{ x: f32, y: f32, on: u32, count: i32, mode: i32, turn: f32, gap: f32, shift: vec2f, tint: vec4f }}
        @group(0) @binding(2) var<uniform> settings: Settings;)",
                                                                                  place))));
    };
    add("a", "order=0");
    add("b", "order=0");
    add("early", "order=-5");
    add("hdr", "phase=hdr_post");
    return shared;
  }();
  return library;
}

/// The active entries, as `name*weight(x,y)`.
std::string summary(const Stack& stack) {
  std::vector<std::string> parts;
  for (const auto& [entry, phase] : stack.order())
    if (entry->active())
      parts.push_back(fmt::format("{}*{:.4g}({:.4g},{:.4g})", entry->effect()->name, entry->weight,
                                  entry->get("x")->numbers[0], entry->get("y")->numbers[0]));
  return fmt::format("{}", fmt::join(parts, " "));
}

std::vector<std::uint64_t> ids(const Stack& stack) {
  std::vector<std::uint64_t> found;
  for (const auto& [entry, phase] : stack.order()) found.push_back(entry->id());
  return found;
}

class VolumesTest : public ::testing::Test {
 protected:
  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random); }
  bool chance() { return random() % 2 == 0; }
  Vec3 vector(float low, float high) { return {between(low, high), between(low, high), between(low, high)}; }

  Volume any_volume(std::uint64_t id, float spread) {
    Volume volume{.id = id,
                  .shape = chance() ? Volume::Shape::box : Volume::Shape::sphere,
                  .transform = {vector(-spread, spread), vector(-180, 180), vector(-2, 2)},
                  .half_extents = vector(1, 5),
                  .radius = between(1, 3),
                  .priority = static_cast<int>(random() % 3),
                  .blend_distance = between(1, 3)};
    for (const char* name : {"a", "b", "a", "hdr"}) {
      if (chance()) continue;
      EffectOverride& effect = volume.effects.emplace_back(name);
      if (chance()) effect.params.push_back({"x", between(0, 2)});
      if (chance()) effect.params.push_back({"y", between(0, 2)});
      if (chance()) effect.weight = between(0, 1);
      if (chance()) effect.enabled = chance();
    }
    return volume;
  }

  std::mt19937 random{7};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  Library library = test_library();
};

TEST(VolumeWeight, IsByWorldDistanceToTheNearestFace) {
  constexpr auto sphere = Volume::Shape::sphere;
  constexpr float root_half = std::numbers::sqrt2_v<float> / 2;
  const Volume box{.half_extents = {4, 3, 4}, .blend_distance = 2};
  const Volume stretched{.transform = {.position = {10, 0, 0}, .scale = {-8, 2, 100}}, .blend_distance = 1};
  const Volume turned{.transform = {.rotation = {0, 45, 0}, .scale = {10, 5, 1}}, .blend_distance = 1};
  const Volume ball{.shape = sphere, .transform = {.scale = {1, -3, 2}}, .radius = 2, .blend_distance = 4};
  const std::tuple<Volume, Vec3, float> cases[] = {
      {box, {0, 0, 0}, 1},
      {box, {3, 0, 0}, 0.5},
      {box, {3, -2.5, 3}, 0.25},
      {box, {4, 0, 0}, 0},
      {box, {0, 0, -9}, 0},
      {box, {0, NAN, 0}, 0},
      {box, {0, 0, INFINITY}, 0},
      {{}, {0.999, 0, 0}, 1},
      {{}, {1, 0, 0}, 0},
      {{.blend_distance = 4}, {0, 0, 0}, 0.25},
      {{.transform = {.scale = {1, 0, 1}}}, {0, 0, 0}, 0},
      {stretched, {17.5, 0, 0}, 0.5},
      {stretched, {10, 1.5, 0}, 0.5},
      {stretched, {10, 0, -99.5}, 0.5},
      {turned, {9.75F * root_half, 0, -9.75F * root_half}, 0.25},
      {turned, {0.5F * root_half, 0, 0.5F * root_half}, 0.5},
      {turned, {5, 0, 5}, 0},
      {ball, {3, 0, 4}, 0.25},
      {ball, {0, 1, 0}, 1},
      {ball, {5, 5, 0}, 0},
  };
  for (const auto& [volume, point, weight] : cases) {
    SCOPED_TRACE(fmt::format("{}", point));
    EXPECT_NEAR(weight_of(volume, point), weight, 1e-5);
    EXPECT_EQ(resolved(world_of({volume}), Stack(), point).contributors.size(), weight > 0 ? 1 : 0);
  }
}

TEST_F(VolumesTest, WorkedCases) {
  const auto x = [](double value) { return EffectOverride{"a", {{"x", value}}}; };
  const EffectOverride off{.use = "a", .enabled = false};
  struct Case {
    std::string_view what;
    std::vector<std::string> look;
    std::vector<Volume> volumes;
    std::string_view result;
  };
  const Case cases[] = {
      {"outside", {"a:x=3"}, {ramp(1, -1, {x(9), {"b"}})}, "a*1(3,2)"},
      {"inheritance", {"a:x=3,y=7,weight=0.5"}, {ramp(1, 0.25, {x(11)})}, "a*0.5(5,7)"},
      {"overlap", {"a:x=0"}, {ramp(1, 0.5, {x(20)}, 5), ramp(2, 0.5, {x(8)}, -5)}, "a*1(12,2)"},
      {"tie", {"a"}, {ramp(9, 1, {x(9)}), ramp(3, 1, {x(3)})}, "a*1(9,2)"},
      {"fields of two", {"a"}, {ramp(1, 1, {x(9)}), ramp(2, 0.5, {{"a", {{"y", 4}}}})}, "a*1(9,3)"},
      {"weight and value", {"a:weight=0.5"}, {ramp(1, 0.5, {{"a", {{"x", 3}}, 1}})}, "a*0.75(2,2)"},
      {"absent fades once", {}, {ramp(1, 0.25, {x(9)})}, "a*0.25(9,2)"},
      {"absent, with a weight", {}, {ramp(1, 0.25, {{"a", {}, 0.5}})}, "a*0.125(1,2)"},
      {"two bring it", {}, {ramp(1, 0.5, {x(3)}), ramp(2, 0.5, {x(9)})}, "a*0.75(7,2)"},
      {"weight 0", {"a:x=3"}, {ramp(1, 0.25, {{"a", {}, 0}})}, "a*0.75(3,2)"},
      {"switched off", {"a:x=3"}, {ramp(1, 0.25, {off})}, "a*0.75(3,2)"},
      {"wholly off", {"a"}, {ramp(1, 1, {off})}, ""},
      {"off and on again", {"a:y=5"}, {ramp(1, 1, {off}), ramp(2, 0.5, {x(9)})}, "a*0.5(9,5)"},
      {"listed twice", {"a", "b", "a:x=5"}, {ramp(1, 1, {x(9)})}, "a*1(9,2) b*1(1,2) a*1(5,2)"},
      {"the second", {"a", "a:y=5"}, {ramp(1, 1, {{"a"}, x(9)})}, "a*1(1,2) a*1(9,5)"},
      {"one more", {"a"}, {ramp(1, 0.5, {x(3), x(9)})}, "a*1(2,2) a*0.5(9,2)"},
      {"order", {"b"}, {ramp(1, 1, {{"a"}, {"early"}, {"hdr"}})}, "hdr*1(1,2) early*1(1,2) b*1(1,2) a*1(1,2)"},
  };
  for (const auto& [what, look, volumes, result] : cases)
    EXPECT_EQ(summary(resolved(world_of(volumes), stack_of(look)).stack), result) << what;

  const Volumes three = world_of({ramp(1, 0.5, {}, 1), ramp(7, 1, {}), ramp(2, 0.25, {}), ramp(3, 0, {})});
  EXPECT_EQ(resolved(three, Stack()).contributors, (std::vector<Contributor>{{2, 0.25}, {7, 1}, {1, 0.5}}));
}

TEST_F(VolumesTest, ADisabledEntryFadesInWithWhatItInherits) {
  Stack look = stack_of({"a:x=3,y=7,weight=0.5"});
  look.find("a")->enabled = false;
  const Volumes volumes = world_of({ramp(1, 0.5, {{"a", {{"x", 9}}}})});
  EXPECT_EQ(summary(resolved(volumes, look).stack), "a*0.25(9,7)");
  EXPECT_EQ(summary(resolved(volumes, look, {-1, 0, 0}).stack), "");
}

TEST_F(VolumesTest, EachTypeBlendsOrSwitchesAtHalfWeight) {
  const std::tuple<std::string, Value, Value, Value> cases[] = {
      {"on", "true", 0, 1},
      {"count", 8, 0, 8},
      {"mode", "high", 0, 2},
      {"turn", "0.5turn", 45, 90},
      {"gap", "8px", 2, 4},
      {"shift", {4, -8}, {1, -2}, {2, -4}},
      {"tint", "red", {0.25, 0, 0, 1}, {0.5, 0, 0, 1}},
  };
  for (const auto& [name, value, at_quarter, at_half] : cases) {
    const Volumes volumes = world_of({ramp(1, 0, {{"a", {{name, value}}}})});
    EXPECT_EQ(resolved(volumes, stack_of({"a"}), {0.25, 0, 0}).stack.find("a")->get(name), at_quarter) << name;
    EXPECT_EQ(resolved(volumes, stack_of({"a"}), {0.5, 0, 0}).stack.find("a")->get(name), at_half) << name;
  }
}

TEST_F(VolumesTest, WhatShowsIsContinuousAndIndependentOfFileOrder) {
  const Stack look = stack_of({"b:weight=0.5"});
  for (int round = 0; round < 30; ++round) {
    std::vector<Volume> all;
    while (all.size() < 8) all.push_back(any_volume(all.size(), 4));
    const Volumes volumes = world_of(all);
    std::ranges::shuffle(all, random);
    const Volumes shuffled = world_of(all);

    ActiveProfile profile;
    std::vector<double> before;
    for (int step = -3000; step < 3000; ++step) {
      const Vec3 camera{static_cast<float>(step) * 0.004F, 0.5, 0};
      volumes.resolve(look, camera, profile);
      std::vector<double> shown;
      for (const auto& [entry, phase] : profile.stack.order())
        for (const double value : {1.0, entry->held()[0].value.numbers[0], entry->held()[1].value.numbers[0]})
          shown.push_back(entry->weight * value);
      // Each of 8 weights moves by 0.004 at most, and values are up to 2.
      for (std::size_t i = 0; i < before.size(); ++i) ASSERT_NEAR(shown[i], before[i], 8 * 0.004 * 2) << round;
      before = shown;
      if (step % 500 != 0) continue;
      const ActiveProfile other = resolved(shuffled, look, camera);
      ASSERT_EQ(summary(other.stack), summary(profile.stack));
      ASSERT_EQ(ids(other.stack), ids(profile.stack));
      ASSERT_EQ(other.contributors, profile.contributors);
    }
  }
}

TEST_F(VolumesTest, TheIndexFindsWhatASearchOfAllDoesAsVolumesComeMoveAndGo) {
  Volumes volumes(library);
  ActiveProfile profile;
  const Stack look(library);
  std::size_t hits = 0;
  for (int round = 0; round < 3000; ++round) {
    Volume volume = any_volume(random() % 200, 20);
    for (float& scale : volume.transform.scale) scale *= std::exp2(between(-6, 6));
    if (round % 100 == 0) volume.transform.scale = vector(0, 1e38);
    if (round % 100 == 1) volume.transform.position = vector(-1e38, 1e38);
    if (chance()) volume.transform.rotation = {};
    unwrap(volumes.set(volume));
    if (chance()) volumes.remove(random() % 200);

    const Vec3 camera = chance() ? volume.transform.position : vector(-20, 20);
    std::vector<Contributor> expected;
    for (const Volume* each : volumes.all())
      if (const float weight = weight_of(*each, camera); weight > 0) expected.push_back({each->id, weight});
    std::ranges::stable_sort(expected, {}, [&](const Contributor& each) { return volumes.find(each.id)->priority; });
    volumes.resolve(look, camera, profile);
    ASSERT_EQ(profile.contributors, expected) << round;
    hits += expected.size();
  }
  EXPECT_GT(hits, 3000);
  for (const Volume* each : volumes.all()) volumes.remove(each->id);
  EXPECT_TRUE(resolved(volumes, look).stack.order().empty());
}

TEST_F(VolumesTest, AKeptProfileFollowsEveryEditAndItsEntriesKeepTheirIds) {
  Stack look = stack_of({"a"});
  Volumes volumes = world_of({ramp(1, 0.5, {{"b"}})});
  ActiveProfile profile;
  const auto now = [&] {
    volumes.resolve(look, {}, profile);
    return summary(profile.stack);
  };
  EXPECT_EQ(now(), "a*1(1,2) b*0.5(1,2)");
  const Entry* brought = profile.stack.find("b");
  const std::vector first_ids = ids(profile.stack);
  EXPECT_EQ(first_ids[0], look.find("a")->id());

  unwrap(look.find("a")->set("x", 4));
  unwrap(volumes.set(ramp(1, 0.25, {{"b"}})));
  EXPECT_EQ(now(), "a*1(4,2) b*0.25(1,2)");
  EXPECT_EQ(profile.stack.find("b"), brought) << "values and moves need no new stack";

  unwrap(volumes.set(ramp(1, 1, {{"b", {{"y", 6}}}})));
  unwrap(profile.stack.add("early"));
  EXPECT_EQ(now(), "a*1(4,2) b*1(1,6)");
  EXPECT_EQ(ids(profile.stack), first_ids);

  EXPECT_TRUE(fails_with(volumes.set(ramp(1, 0.5, {{"b", {{"z", 6}}}})), "no parameter 'z'"));
  EXPECT_TRUE(fails_with(volumes.set(ramp(1, 0.5, {{"b", {}, NAN}})), "'weight'"));
  EXPECT_TRUE(fails_with(volumes.set({.id = 1, .half_extents = {1, -1, 1}}), "'half_extents'"));
  EXPECT_TRUE(fails_with(volumes.set({.id = 1, .transform = {.rotation = {NAN, 0, 0}}}), "'rotation'"));
  unwrap(look.add("b", {{"x", 8}}));
  look.remove(look.find("a"));
  EXPECT_EQ(now(), "b*1(8,6)");

  const Volumes copy = volumes;
  volumes.remove(1);
  EXPECT_EQ(now(), "b*1(8,2)");
  volumes = copy;
  EXPECT_EQ(now(), "b*1(8,6)");
}

TEST_F(VolumesTest, OnlyVolumesThatOverlapAreCombinedAhead) {
  Volume far = ramp(3, 100, {{"hdr"}});
  far.blend_distance = 0;
  const Volumes volumes = world_of({ramp(1, 0, {{"a"}}), ramp(2, 0, {{"b"}}), far, ramp(4, 200, {{"a", {{"x", 5}}}})});
  // Each of `a` and `b` is off, fading or on; and `hdr` is alone.
  EXPECT_EQ(volumes.reachable(Stack(library)).size(), 3 * 3 + 1);
  const std::vector<Stack> few = volumes.reachable(Stack(library), 2);
  ASSERT_EQ(few.size(), 2);
  EXPECT_EQ(summary(few[0]), "");
  EXPECT_EQ(summary(few[1]), "a*1(1,2)");
}

TEST_F(VolumesTest, AFileGivesALookAndVolumesWhoseEffectsComeAfterTheirProfile) {
  const TemporaryFolder folder;
  folder.write("looks/dim.look.toml",
               "[[effect]]\nuse = 'a'\nweight = 0.5\nparams = { x = 5, y = 6 }\n[[effect]]\nuse = 'b'");
  const auto path = folder.write("rooms.scene.toml", R"(gi = "auto"
    [[effect]]
    use = "a"
    [[volume]]
    id = 4
    name = "cellar"
    position = [1, 2, 3]
    rotation = [0, 90, 0]
    scale = 2
    radius = 3
    priority = -1
    blend_distance = 1
    profile = 'looks\dim.look.toml'
    [[volume.effect]]
    use = "A"
    params = { y = 9 })");
  const auto [look, volumes] = unwrap(load_volumes(path, library));
  const Volume& volume = *volumes.find(4);
  EXPECT_EQ(volume.name, "cellar");
  EXPECT_EQ(volume.transform, (Transform{{1, 2, 3}, {0, 90, 0}, {2, 2, 2}}));
  EXPECT_EQ(volume.priority, -1);
  EXPECT_EQ(weight_of(volume, {1, 7.5, 3}), 0.5);
  EXPECT_EQ(summary(resolved(volumes, look).stack), "a*0.5(5,9) b*1(1,2)");
}

TEST_F(VolumesTest, FaultsInAFileHaveALine) {
  const std::tuple<std::string_view, int, std::string_view> cases[] = {
      {"half_extents = [1, -1, 1]", 3, "at least 0"},
      {"radius = -1", 3, "at least 0"},
      {"blend_distance = -1", 3, "at least 0"},
      {"position = [0, nan, 0]", 3, "finite"},
      {"scale = inf", 3, "finite"},
      {"rotation = [0, 0]", 3, "rotation"},
      {"priority = 0.5", 3, "whole"},
      {"blend_distanse = 1", 3, "blend_distance"},
      {"shape = 'cone'", 3, "sphere"},
      {"shape = 'box'\nradius = 2", 4, "not a radius"},
      {"[[volume]]\nid = 1", 4, "another volume has the id 1"},
      {"[[volume]]\nname = 'x'", 3, "id"},
      {"[[volumes]]\nid = 2", 3, "[[volume]]"},
      {"profile = 'none.look.toml'", 1, "none.look.toml"},
      {"[[volume.effect]]\nuse = 'none.wgsl'", 1, "none.wgsl"},
      {"[[volume.effect]]\nuse = 'vignete'", 4, "vignette"},
      {"[[volume.effect]]\nuse = 'a'\nparams = { z = 1 }", 5, "no parameter 'z'"},
      {"[[volume.effect]]\nuse = 'a'\nparams = { x = nan }", 5, "'x'"},
      {"[[volume.effect]]\nuse = 'lut'\nparams = { file = 'none.cube' }", 1, "none.cube"},
  };
  const TemporaryFolder folder;
  for (const auto& [lines, line, message] : cases) {
    const auto read = load_volumes(folder.write("a.toml", fmt::format("[[volume]]\nid = 1\n{}\n", lines)), library);
    EXPECT_TRUE(fails_with(read, message));
    EXPECT_TRUE(fails_with(read, fmt::format("a.toml:{}:", line)));
  }
  EXPECT_TRUE(fails_with(load_volumes(folder.write("a.toml", "\n"), library), "empty"));
}

TEST(VolumeFile, HasTheEntriesOfTheLookThatItNamesBeforeItsOwn) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a.scene.toml", "look = 'b.look.toml'\n[[effect]]\nuse = 'invert'");
  EXPECT_TRUE(fails_with(load_volumes(path), "a.scene.toml:1:8: error"));

  folder.write("b.look.toml", "[[effect]]\nuse = 'sepia'");
  const LookAndVolumes read = unwrap(load_volumes(path));
  const std::vector<Stack::Placed> order = read.look.order();
  ASSERT_EQ(order.size(), 2);
  EXPECT_EQ(order[0].entry->effect()->name, "sepia");
  EXPECT_EQ(order[1].entry->effect()->name, "invert");
}

TEST(VolumeReload, ProfilesShadersAndTablesAreFollowedAndTheLastGoodOnesStay) {
  const TemporaryFolder folder;
  const auto write_shader = [&](std::string_view members) {
    const std::string head = fmt::format("struct S {{ {} }} @group(0) @binding(2) var<uniform> settings: S;", members);
    return folder.write("own.wgsl", effect_text("return vec4(settings.x);", head));
  };
  const auto write_profile = [&](int x) {
    return folder.write("looks/p.look.toml",
                        fmt::format("[[effect]]\nuse = '../own.wgsl'\nparams = {{ x = {} }}\n", x));
  };
  const Library library;
  Stack look(library);
  unwrap(look.add(write_shader("x: f32, y: f32").string(), {{"y", 7}}));
  const std::string table = folder.write("t.cube", linear_table(0, 1));
  Volumes volumes =
      world_of({{.id = 1, .profile = write_profile(3)}, ramp(2, -1, {{"lut", {{"file", table}}}})}, library);

  Watcher watcher(library, {.patience = 20ms});
  ActiveProfile profile;
  const auto now = [&] {
    volumes.resolve(look, {}, profile);
    return summary(profile.stack);
  };
  const auto until = [&](bool fails) {
    for (int tries = 0; tries < 300; ++tries)
      if (const Reload reload = watcher.wait(volumes, 100ms); fails ? !reload.errors.empty() : reload.changed) return;
    FAIL() << "it never came about";
  };
  EXPECT_EQ(now(), "own*1(3,7)");
  const std::vector first_ids = ids(profile.stack);

  write_profile(40);
  until(false);
  EXPECT_EQ(now(), "own*1(40,7)");
  folder.write("looks/p.look.toml", "[[effect");
  until(true);
  EXPECT_EQ(now(), "own*1(40,7)");
  write_profile(500);
  until(false);

  write_shader("first: vec2f, y: f32, x: f32");
  until(false);
  EXPECT_EQ(now(), "own*1(500,7)") << "while the look still has the old version";
  EXPECT_TRUE(look.refresh().changed);
  EXPECT_EQ(now(), "own*1(500,7)");
  EXPECT_EQ(profile.stack.find("own")->effect()->params.size(), 3);

  const auto shown_table = [&] {
    volumes.resolve(look, {5, 0, 0}, profile);
    return profile.stack.find("lut")->held()[find_param(profile.stack.find("lut")->effect()->params, "file", "")].image;
  };
  const ImageRef before = shown_table();
  folder.write("t.cube", "LUT_1D_SIZE what\n");
  until(true);
  EXPECT_EQ(shown_table(), before);
  folder.write("t.cube", linear_table(0.25, 0.5));
  until(false);
  EXPECT_NE(shown_table()->pixels, before->pixels);
  EXPECT_EQ(ids(profile.stack), first_ids);
}

}  // namespace
}  // namespace lacquer::testing
