#include <lacquer/scene_file.h>
#include <lacquer/watcher.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/vectors.h"
#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer {
namespace {

using namespace std::chrono_literals;
using testing::fails_with;

/// A graph whose roughness is its parameter `wear`.
std::string graph_with(double wear) {
  return fmt::format(R"({{"name": "worn", "domain": "Surface", "nodes": [
    {{"id": 1, "node_type": "output/surface", "position": [0, 0], "input_values": {{}}}},
    {{"id": 2, "node_type": "param/float", "position": [0, 0],
      "input_values": {{"name": {{"String": "wear"}}, "default": {{"Float": {}}}}}}}],
    "connections": [{{"from_node": 2, "from_pin": "value", "to_node": 1, "to_pin": "roughness"}}], "next_id": 3}})",
                     wear);
}

Value value_of(const MaterialRef& material, std::string_view name) {
  return material->values.at(std::ranges::find(material->params, name, &Param::name) - material->params.begin());
}

::testing::AssertionResult is_near(glm::vec3 found, glm::vec3 wanted) {
  if (glm::distance(found, wanted) < 1e-4F) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << found.x << ", " << found.y << ", " << found.z;
}

glm::vec3 moved(const Object& object, glm::vec3 point = {}) { return to_glm(object.transform) * glm::vec4(point, 1); }

/// An "image" is a text file whose length is its width. A "model" is a text file that names another, whose length is
/// its number of parts.
class SceneFiles : public ::testing::Test {
 protected:
  static Result<std::size_t> length_of(const std::string& path) {
    if (std::filesystem::exists(path)) return std::filesystem::file_size(path);
    return std::unexpected(Diagnostic{.code = Code::io, .message = "no such file", .file = path});
  }

  static Result<Image> read_image(const std::string& path) {
    return length_of(path).transform([](std::uint32_t width) {
      return Image{.size = {width, 1}, .pixels = std::vector<std::byte>(std::size_t{width} * 4)};
    });
  }

  Result<ModelRef> read_model(const std::string& path) {
    ++models_read;
    return capture([&] {
      unwrap(length_of(path));
      const std::string data = folder / testing::contents_of(path);
      return std::make_shared<const Model>(std::vector(unwrap(length_of(data)), Model::Part{cube}), std::vector{data});
    });
  }

  SceneFileDesc desc(std::vector<Setting> overrides = {}) {
    return {materials, [this](const std::string& file, const auto&) { return read_model(file); }, std::move(overrides)};
  }
  Result<SceneFile> attempt(const std::string& text, std::vector<Setting> overrides = {}) {
    return SceneFile::from_text(path, text, desc(std::move(overrides)));
  }
  Scene scene_of(const std::string& text, std::vector<Setting> overrides = {}) {
    return unwrap(attempt(text, std::move(overrides))).scene();
  }

  void SetUp() override {
    folder.write("a.png", "xx");
    folder.write("tree.model", "tree.data");
    folder.write("tree.data", "xx");
    folder.write("sub/worn.material", graph_with(0.25));
    folder.write("warm.look.toml", "[[effect]]\nuse = 'sepia'\n");
  }

  testing::TemporaryFolder folder;
  std::string path = folder / "s.scene.toml";
  Library library{{.read_image = read_image}};
  MaterialLibrary materials{library};
  MeshRef cube = make_primitive(Primitive::cube);
  int models_read = 0;
};

const std::string everything = R"(version = 1
gi = "solari"
tonemap = false
look = "warm.look.toml"
[camera]
position = [1, 2, 3]
look_at = [0, 1, 0]
fov = 30
[environment]
image = "a.png"
rotation = 90
[[light]]
name = "key"
position = [0, 3, 0]
look_at = [1, 3, 0]
outer_angle = 30
color = "#ff0000"
[[light]]
position = [1, 1, 1]
shadows = false
[material.Glass]
base_color = [1, 1, 1, 0.5]
normal_map = { file = "a.png", wrap = "clamp", filter = "nearest" }
[[mesh]]
name = "ball"
shape = "sphere"
material = "glass"
[[mesh]]
shape = "sphere"
material = "sub/worn.material"
params = { wear = 0.75 }
[[mesh]]
model = "tree.model"
[[mesh]]
model = "./tree.model"
material = { roughness = 0.125 }
[[effect]]
use = "vignette"
[[volume]]
id = 7
)";

TEST_F(SceneFiles, GiveWhatIsWritten) {
  const Scene scene = scene_of(everything);
  EXPECT_EQ(scene.gi, GiMode::ray_traced);
  EXPECT_FALSE(scene.tonemap);
  EXPECT_EQ(scene.camera, (Camera{.position = {1, 2, 3}, .look_at = {0, 1, 0}, .fov = 30}));
  EXPECT_EQ(scene.environment,
            (Environment{.kind = Environment::Kind::image, .image = *library.image(folder / "a.png"), .rotation = 90}));
  const Light spot{Light::Kind::spot, {0, 3, 0}, {1, 0, 0}, {1, 0, 0}, 3, 0, 20, 30};
  EXPECT_EQ(scene.lights, (std::vector{spot, {.kind = Light::Kind::point, .position = {1, 1, 1}, .shadows = false}}));

  ASSERT_EQ(scene.objects.size(), 4);
  EXPECT_EQ(scene.objects[0].name, "ball");
  EXPECT_EQ(scene.objects[0].material->coverage, Coverage::blend);
  EXPECT_TRUE(std::ranges::any_of(scene.objects[0].material->textures, [](const MaterialTexture& each) {
    return each.nearest && each.wrap_v == WGPUAddressMode_ClampToEdge && each.data->size == Size{2, 1};
  }));
  EXPECT_EQ(value_of(scene.objects[1].material, "wear"), Value(0.75));
  EXPECT_EQ(scene.objects[0].model, scene.objects[1].model);
  EXPECT_EQ(scene.objects[2].model, scene.objects[3].model);
  EXPECT_EQ(models_read, 1);

  ASSERT_EQ(scene.look.order().size(), 2);
  EXPECT_EQ(scene.look.order()[0].entry->effect()->name, "sepia");
  EXPECT_EQ(scene.volumes.all().at(0)->id, 7);
}

TEST_F(SceneFiles, ReadTheSameHoweverTheyAreSaved) {
  const Scene scene = scene_of(
      "\xEF\xBB\xBFGI = 'Forward'\r\n[[Mesh]]\r\nShape = 'Cube'\r\nsegments = 2.0\r\n"
      "material = 'sub\\worn.material'\r\nparams = { Wear = 1 }");
  EXPECT_EQ(scene.gi, GiMode::forward);
  EXPECT_EQ(scene.objects.at(0).model->parts[0].mesh->indices.size(), 6 * 4 * 6);
  EXPECT_EQ(value_of(scene.objects[0].material, "wear"), Value(1));
}

TEST_F(SceneFiles, HaveASunAndAViewByDefault) {
  const Scene scene = scene_of("[[mesh]]\nshape = 'sphere'\nposition = [500, 0, 0]\nscale = 40");
  ASSERT_EQ(scene.lights.size(), 1);
  EXPECT_LT(scene.lights[0].direction[1], 0);
  EXPECT_EQ(scene.environment.kind, Environment::Kind::sky);
  EXPECT_TRUE(pick(scene, scene.camera, {100, 100}, {40, 60}));
  EXPECT_FALSE(pick(scene, scene.camera, {100, 100}, {50, 1}));
  EXPECT_TRUE(scene_of("environment.color = 'gray'").lights.empty());
  EXPECT_EQ(scene_of("[[volume]]\nid = 1").lights, scene.lights);
}

TEST_F(SceneFiles, PlaceCopies) {
  const SceneFile file = unwrap(attempt(R"(mesh = [
    { shape = "cube", visible = false },
    { shape = "cube", position = [0, 5, 0], scale = 0.5, grid = { count = [3, 1, 2], spacing = 2 } },
    { shape = "cube", position = [0, 5, 0], rotation = [0, 0, 90], scale = 2, instances = [
      [1, 0, 0], { position = [0, 0, 1], rotation = [90, 0, 0], scale = [3, 1, 1] }] }])"));
  const std::vector<Object>& objects = file.scene().objects;
  ASSERT_EQ(objects.size(), 8);
  EXPECT_TRUE(is_near(moved(objects[0]), {-2, 5, -1}));
  EXPECT_TRUE(is_near(moved(objects[5], {1, 0, 0}), {2.5, 5, 1}));
  EXPECT_TRUE(is_near(moved(objects[6], {1, 0, 0}), {1, 7, 0}));
  EXPECT_TRUE(is_near(moved(objects[7], {1, 0, 0}), {0, 5, 7}));
  EXPECT_TRUE(file.origins()[7].mesh == 2 && file.origins()[7].copy == 1);
  std::set<std::uint64_t> ids{0};
  for (const Object& object : objects) EXPECT_TRUE(ids.insert(object.id).second);
  EXPECT_FALSE(file.animated());
}

TEST_F(SceneFiles, BlendLayers) {
  const std::string text = R"(material.rock = { use = "sub/worn.material", params = { wear = 1 } }
    mesh = [{ shape = "plane", layers = ["rock", { base_color = "green" }], splat = "a.png" }])";
  const Scene scene = scene_of(text);
  EXPECT_TRUE(std::ranges::contains(scene.objects.at(0).material->textures,
                                    *materials.texture(folder / "a.png", TextureRole::data), &MaterialTexture::data));
}

TEST_F(SceneFiles, MoveMeshes) {
  const std::string text = "mesh = [{ shape = 'cube', position = [5, 0, 0], velocity = [0, 1, 0], spin = [0, 45, 0] }]";
  SceneFile file = unwrap(attempt(text));
  EXPECT_TRUE(file.animated());
  file.pose(7);
  file.pose(2);
  unwrap(file.set_text(text + "\n"));
  EXPECT_TRUE(is_near(moved(file.scene().objects[0], {1, 0, 0}), {5, 2, -1}));
}

TEST_F(SceneFiles, WalkSmoothlyThroughKeysWithoutOvershooting) {
  const std::string text = R"(camera.look_at = [0, 0, -9]
    camera.key = [{ time = 1, position = [0, 0, 0] }, { time = 2, position = [4, 0, 0] },
                  { time = 5, position = [5, 0, 3], fov = 60 }, { time = 6 }])";
  SceneFile file = unwrap(attempt(text));
  const auto at = [&](double time) {
    file.pose(time);
    return to_glm(file.scene().camera.position);
  };
  for (const auto& [time, place] :
       {std::pair<double, glm::vec3>(-3, {}), {2, {4, 0, 0}}, {5.5, {5, 0, 3}}, {9, {5, 0, 3}}})
    EXPECT_TRUE(is_near(at(time), place)) << time;
  EXPECT_EQ(file.scene().camera.fov, 60);
  EXPECT_GT(at(2.01).x - at(1.99).x, 0.01);
  for (int step = 0; step < 700; ++step) {
    const double time = step / 100.0;
    EXPECT_LT(glm::length(at(time + 0.01) - 2.0F * at(time) + at(time - 0.01)), 25 * 0.01 * 0.01) << time;
    EXPECT_TRUE(at(time + 0.01).x >= at(time).x && at(time).z >= 0) << time;
  }
  unwrap(file.set_text(text + "\ncamera.loop = true"));
  EXPECT_TRUE(is_near(at(12), {4, 0, 0}));
}

TEST_F(SceneFiles, SayWhereTheyAreWrong) {
  const std::string mesh = "[[mesh]]\nshape = 'cube'\n";
  const std::pair<std::string, std::string> faults[] = {
      {" \n", "s.scene.toml: error: the file is empty"},
      {"version = 2", ":1:11: error: this release reads scenes of version 1"},
      {"[[lights]]", "did you mean 'light'"},
      {"gi = 'rays'", ":1:6: error: 'gi' should be one of auto"},
      {"[camera]\nfov = 180", ":2:7: error: 'fov' should be from"},
      {"[camera]\nposition = [0, nan, 0]", ":2:16: error: 'position' should be a finite number"},
      {"[camera]\nposition = [0, 0, 0]", ":1:1: error: the camera must look at a point other than itself"},
      {"[camera]\nnear = 0", ":2:8: error: 'near' should be more than 0"},
      {"[[camera.key]]\ntime = 1\n[[camera.key]]\ntime = 1", ":4:8: error: 'time' should be later"},
      {"[environment]\ntype = 'image'", ":1:1: error: 'image' is missing"},
      {"[environment]\nimage = 'b.png'", ":2:9: error: " + (folder / "b.png").string() + ": no such file"},
      {"[light]", "each entry starts with [[light]]"},
      {"[[light]]\ndirection = [0, 0, 0]", ":2:13: error: 'direction' should be a direction"},
      {"[[light]]\ntype = 'point'\nouter_angle = 3", ":3:1: error: 'outer_angle' is only for spot lights"},
      {"[[light]]\ntype = 'spot'\nouter_angle = 3\ninner_angle = 4", ":4:15: error: 'inner_angle' should be no more"},
      {"[[light]]\nintensity = -1", ":2:13: error: 'intensity' should be from 0"},
      {"[[light]]\ncolor = [1, -1, 0]", ":2:9: error: 'color' should be a colour"},
      {"[[mesh]]", ":1:1: error: a mesh needs shape"},
      {"[[mesh]]\nshape = 'cone'\nsegments = 2", ":3:12: error: 'segments' should be from 3 to 512"},
      {"[[mesh]]\nshape = 'cbue'", ":2:9: error: there is no shape 'cbue'"},
      {"[[mesh]]\nmodel = 'bush.model'", ":2:9: error: " + (folder / "bush.model").string()},
      {mesh + "model = 'tree.model'", ":2:1: error: 'shape' cannot go with 'model'"},
      {mesh + "scale = [1, 0, 1]", ":3:9: error: 'scale' should be other than 0"},
      {mesh + "name = 'a'\n" + mesh + "name = 'A'", ":6:8: error: another mesh is named 'A'"},
      {mesh + "position = [0, 0, 0]\nPosition = [1, 0, 0]", ":4:1: error: 'position' is given twice"},
      {mesh + "material = 'glod'\n[material.gold]", "did you mean 'gold'"},
      {mesh + "material = 'b.material'", ":3:12: error: "},
      {mesh + "material = { roughness = 2 }", ":3:26: error: 'roughness' should be from 0 to 1"},
      {mesh + "material = 'sub/worn.material'\nparams = { waer = 1 }", ":4:12: error: "},
      {mesh + "material = 'sub/worn.material'\nparams = { wear = 'much' }", ":4:19: error: "},
      {mesh + "params = { wear = 1 }", ":3:1: error: 'params' needs a 'material'"},
      {mesh + "layers = []", ":3:10: error: 'layers' should be one to four materials"},
      {mesh + "grid = { count = [99999, 99999, 99999] }", ":3:18: error: a scene can have 262144 meshes"},
      {mesh + "instances = [1, 2, 3]", ":3:14: error: 'instances' should be an array of positions"},
      {"[material.unused]\nmetalic = 1", ":2:1: error: unknown key 'metalic'"},
      {"[material.a]\n[material.A]", ":2:1: error: another material is named 'A'"},
      {"[material.a]\nuse = 'a'", ":2:7: error: there is no material 'a'"},
      {"look = 'cold.look.toml'", ":1:8: error: "},
  };
  for (const auto& [text, error] : faults) EXPECT_TRUE(fails_with(attempt(text), error)) << text;
  EXPECT_TRUE(fails_with(SceneFile::from_text(path, "mesh = [{ model = 'a.glb' }]"), "cannot read model files"));
}

TEST_F(SceneFiles, AreReadOrRefusedWhereverTheyAreCut) {
  SceneFile file = unwrap(attempt(everything));
  for (std::size_t length = 1; length < everything.size(); ++length) {
    const Result<> result = file.set_text(everything.substr(0, length));
    EXPECT_TRUE(result || (result.error().file == path && result.error().line > 0)) << length;
  }
}

TEST_F(SceneFiles, TakeOverrides) {
  Scene scene = scene_of(everything, {{"gi", "forward"},
                                      {"Camera.fov", 50},
                                      {"camera.position.1", "9"},
                                      {"light.0.intensity", "2"},
                                      {"light.key.color", "#00ff00"},
                                      {"mesh.ball.position", "1, 2,3"},
                                      {"mesh.1.params", "{ wear = 0.5 }"},
                                      {"effect.1.use", "invert"},
                                      {"effect.invert.weight", "0.5"},
                                      {"tonemap", "true"}});
  EXPECT_TRUE(scene.gi == GiMode::forward && scene.tonemap);
  EXPECT_EQ(scene.camera, (Camera{.position = {1, 9, 3}, .look_at = {0, 1, 0}, .fov = 50}));
  EXPECT_EQ(scene.lights[0].intensity, 2);
  EXPECT_EQ(scene.lights[0].color, (Vec3{0, 1, 0}));
  EXPECT_TRUE(is_near(moved(scene.objects[0]), {1, 2, 3}));
  EXPECT_EQ(value_of(scene.objects[1].material, "wear"), Value(0.5));
  EXPECT_EQ(scene.look.find("invert")->weight, 0.5F);
  EXPECT_EQ(scene_of("version = 1", {{"light.0.intensity", 7}}).lights.at(0).intensity, 7);

  const std::pair<Setting, std::string> faults[] = {
      {{"camera.fov", "500"}, "s.scene.toml: error: cannot set camera.fov=500: 'fov' should be from"},
      {{"camera.fvo", "5"}, "cannot set camera.fvo=5: unknown key 'fvo'"},
      {{"light.5.range", "1"}, "there is no light '5'"},
      {{"gi.mode", "1"}, "'gi' is one value"},
      {{"camera..fov", "1"}, "this is not a path"},
      {{"gi", "'forward'\ntonemap = true"}, "should be one of auto"}};
  for (const auto& [setting, error] : faults)
    EXPECT_TRUE(fails_with(attempt(everything, {{"name", "a"}, setting, {"description", "b"}}), error));
  EXPECT_TRUE(fails_with(attempt("gi = 1", {{"camera.fov", "5"}}), ":1:6: error: 'gi' should be"));
}

TEST_F(SceneFiles, KeepWhatAnEditLeavesAlone) {
  SceneFile file = unwrap(attempt(everything));
  const Scene before = file.scene();
  const Scene& after = file.scene();
  std::string edited = everything;
  edited.replace(edited.find("0.125"), 5, "0.5");
  edited.replace(edited.find("[[effect]]"), 10, "[[effect]]\nuse = 'invert'\n[[effect]]\nweight = 0.5");
  EXPECT_FALSE(file.set_text(edited + "[["));
  EXPECT_EQ(after.objects[3].material, before.objects[3].material);

  unwrap(file.set_text(edited));
  for (std::size_t index = 0; index < 4; ++index) {
    EXPECT_EQ(after.objects[index].id, before.objects[index].id);
    EXPECT_EQ(after.objects[index].model, before.objects[index].model);
    EXPECT_EQ(after.objects[index].material == before.objects[index].material, index != 3);
  }
  EXPECT_EQ(after.objects[3].material->program, before.objects[3].material->program);
  EXPECT_EQ(after.environment, before.environment);
  EXPECT_EQ(models_read, 1);
  EXPECT_EQ(after.look.order()[2].entry->id(), before.look.order()[1].entry->id());
  EXPECT_EQ(after.look.order()[2].entry->weight, 0.5F);
}

TEST_F(SceneFiles, FollowAllThatTheyName) {
  folder.write("s.scene.toml", everything + "[[mesh]]\nshape = 'cube'\nmaterial = 'sub/worn.material'\n");
  SceneFile file = unwrap(SceneFile::load(path, desc()));
  Watcher watcher(library, {.patience = 20ms});
  Scene& scene = file.scene();
  const auto comes_about = [&](std::string_view name, const std::string& text, const auto& done) {
    folder.write(name, text);
    for (int tries = 0; tries < 300; ++tries)
      if (const Reload reload = watcher.wait(file, 100ms); done(reload)) return reload.changed == reload.errors.empty();
    return false;
  };
  const auto fails = [](const Reload& reload) { return !reload.errors.empty(); };
  const auto has_parts = [&](std::size_t count) {
    return [&, count](auto&) { return scene.objects[2].model->parts.size() == count; };
  };

  EXPECT_TRUE(comes_about("tree.data", "xxx", has_parts(3)));
  EXPECT_TRUE(comes_about("tree.model", "later.data", fails));
  EXPECT_TRUE(comes_about("later.data", "x", has_parts(1)));
  EXPECT_TRUE(comes_about("a.png", "xxxx", [&](auto&) { return scene.environment.image->size.width == 4; }));
  EXPECT_TRUE(comes_about("sub/worn.material", graph_with(0.5),
                          [&](auto&) { return value_of(scene.objects[4].material, "wear") == Value(0.5); }));
  EXPECT_TRUE(
      comes_about("warm.look.toml", "[[effect]]\nuse = 'invert'\n", [&](auto&) { return scene.look.find("invert"); }));
  EXPECT_TRUE(comes_about("s.scene.toml", "gi = \n", fails));
  EXPECT_EQ(scene.objects.size(), 5);
  EXPECT_TRUE(comes_about("s.scene.toml", "gi = 'forward'\n", [&](auto&) { return scene.gi == GiMode::forward; }));
}

TEST_F(SceneFiles, PreviewsShowTheirSubject) {
  const MaterialRef lit = unwrap(materials.standard({})), unlit = unwrap(materials.standard({.unlit = true}));
  for (const Size size : {Size{300, 100}, Size{64, 256}}) {
    const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
    for (const Primitive shape : {Primitive::sphere, Primitive::cube, Primitive::plane, Primitive::cone}) {
      const Scene stage = unwrap(preview_scene(lit, shape, materials, size));
      EXPECT_EQ(pick(stage, stage.camera, size, {width / 2, height / 2}).value_or(Pick{9}).object, 0);
      EXPECT_GT(pick(stage, stage.camera, size, {1, 1}).value_or(Pick()).object, 0) << to_string(shape);
    }
    const Scene flat = unwrap(preview_scene(unlit, Primitive::quad, materials, size));
    EXPECT_TRUE(!flat.tonemap && !flat.environment.visible);
    EXPECT_TRUE(pick(flat, flat.camera, size, {0.01F, 0.01F}));
    EXPECT_FALSE(pick(flat, flat.camera, size, {-0.01F, 1}) || pick(flat, flat.camera, size, {1, height + 0.01F}));
  }
}

}  // namespace
}  // namespace lacquer
