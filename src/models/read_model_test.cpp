#include <lacquer/media/image_file.h>
#include <lacquer/model_file.h>

#include <algorithm>
#include <cmath>

#include "base/vectors.h"
#include "models/gltf_file.h"
#include "models/models_test.h"
#include "testing/errors.h"
#include "testing/files.h"
#include "testing/pictures.h"

namespace lacquer {
namespace {

using testing::fails_with;
using Edits = std::vector<std::pair<std::string, std::string>>;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string data_uri(std::string_view bytes) {
  std::string uri = "data:bytes;base64,";
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    unsigned group = 0;
    for (std::size_t byte = at; byte < at + 3; ++byte)
      group = group << 8 | (byte < bytes.size() ? static_cast<unsigned char>(bytes[byte]) : 0U);
    for (std::size_t digit = 0; digit < 4; ++digit)
      uri += at + digit > bytes.size()
                 ? '='
                 : "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[group >> (18 - 6 * digit) & 63];
  }
  return uri;
}

/// A square that faces +z. Its second UVs are mirrored about the diagonal that its triangles share.
const std::string square_data = bytes_of<float>({0, 0, 0, 1,  0, 0, 1, 1,  0, 0, 1, 0,  // positions, and colours
                                                 0, 1, 1, 1,  1, 0, 0, 0,               // UVs
                                                 0, 1, 1, 1,  1, 0, 1, 1,               // second UVs
                                                 0, 0, 2, 0,  0, 2, 0, 0,  2, 0, 0, 2,  // normals
                                                 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1}) +  // tangents
                                bytes_of<std::uint16_t>({0, 1, 2, 0, 2, 3, 0, 1, 2, 0, 2, 9});

const std::string square = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 5, "material": 0}]}],
"materials": [{}], "textures": [{"source": 0, "sampler": 0}], "images": [{"uri": "a%20b.png"}],
"samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
  {"bufferView": 0, "byteOffset": 80.0, "componentType": 5126, "count": 4, "type": "VEC2"},
  {"bufferView": 0, "byteOffset": 112, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 160, "componentType": 5126, "count": 4, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 224, "componentType": 5123, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 248}],
"buffers": [{"uri": "data%20file.bin", "byteLength": 248}]})";

std::string edited(const Edits& edits) {
  std::string text = square;
  for (const auto& [from, to] : edits) text.replace(text.find(from), from.size(), to);
  return text;
}

class Models : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("data file.bin", square_data);
    const auto corner = [](int x, int y) { return testing::Rgba{x + y == 0 ? 1.0 : 0.0, 0, 1, 1}; };
    unwrap(
        media::write_image(folder / "a b.png", testing::paint({2, 2}, PixelFormat::rgba8, corner, {ColorSpace::srgb})));
  }

  Result<ModelRef> read(const Edits& edits) { return read_model(folder.write("m.gltf", edited(edits)), materials); }
  MeshRef mesh_with(const std::string& attributes, const std::string& material = "[{}]") {
    return unwrap(read({{R"("TEXCOORD_0": 1)", R"("TEXCOORD_0": 1)" + attributes}, {"[{}]", material}}))
        ->parts.at(0)
        .mesh;
  }

  testing::TemporaryFolder folder;
  MaterialLibrary materials;
};

TEST_F(Models, KeepTheirAttributes) {
  const MeshRef mesh = mesh_with(R"(, "TEXCOORD_1": 2, "NORMAL": 3, "TANGENT": 4, "COLOR_0": 0)");
  ASSERT_EQ(mesh->vertices.size(), 4);
  const Vertex& top_left = mesh->vertices[mesh->indices.at(5)];
  EXPECT_EQ(top_left.position, (Vec3{0, 1, 0}));
  EXPECT_EQ(top_left.uv, (Vec2{0, 0}));
  EXPECT_EQ(top_left.uv_b, (Vec2{1, 1}));
  EXPECT_EQ(top_left.normal, (Vec3{0, 0, 1}));
  EXPECT_EQ(top_left.tangent, (Vec4{0, 1, 0, -1}));
  EXPECT_EQ(top_left.color, (Vec4{0, 1, 0, 1}));
}

TEST_F(Models, GetTheNormalsAndTangentsThatTheyLack) {
  const MeshRef plain = mesh_with("");
  for (const Vertex& vertex : plain->vertices) {
    EXPECT_EQ(vertex.normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(vertex.tangent, (Vec4{1, 0, 0, 1}));
  }
  const MeshRef mirrored =
      mesh_with(R"(, "TEXCOORD_1": 2, "NORMAL": 3)", R"([{"normalTexture": {"index": 0, "texCoord": 1}}])");
  for (std::size_t corner = 0; corner < 6; ++corner)
    EXPECT_EQ(mirrored->vertices[mirrored->indices.at(corner)].tangent,
              (corner < 3 ? Vec4{1, 0, 0, 1} : Vec4{0, 1, 0, -1}));
}

TEST_F(Models, TakeSparseOrInterleavedData) {
  const Edits::value_type sparse{R"("count": 4,)", R"("count": 4, "sparse": {"count": 1,
      "indices": {"bufferView": 0, "byteOffset": 226, "componentType": 5123},
      "values": {"bufferView": 0, "byteOffset": 112}},)"};
  const Edits::value_type second_view{"248}]", R"(248}, {"buffer": 0, "byteLength": 60, "byteStride": 16}])"};
  const Edits::value_type interleaved{R"("bufferView": 0)", R"("bufferView": 1)"};
  EXPECT_EQ(unwrap(read({sparse}))->parts.at(0).mesh->max, (Vec3{1, 1, 2}));
  EXPECT_EQ(unwrap(read({second_view, interleaved}))->parts.at(0).mesh->max, (Vec3{0, 1, 1}));
  EXPECT_TRUE(fails_with(read({second_view, interleaved, sparse}), "a sparse accessor cannot be of interleaved data"));
}

TEST_F(Models, PlaceSharedMeshesAndLeaveOutLines) {
  const ModelRef model = unwrap(read(
      {{R"([{"mesh": 0}])", R"([{"mesh": 0, "translation": [5, 0, 0], "rotation": [0, 0, 0.7071068, 0.7071068],
          "children": [1, 2, 3]}, {"mesh": 1}, {"mesh": 0, "scale": [0, 0, 0]},
          {"mesh": 0, "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 7, 1]}])"},
       {R"("material": 0}]})", R"("material": 0}]}, {"primitives": [{"attributes": {"POSITION": 0}, "mode": 1}]})"}}));
  ASSERT_EQ(model->parts.size(), 2);
  EXPECT_EQ(model->parts[0].mesh, model->parts[1].mesh);
  EXPECT_LT(glm::distance(to_glm(model->parts[1].transform) * glm::vec4(1, 0, 0, 1), {5, 2, 7, 1}), 1e-5F);
}

TEST_F(Models, WarnOfWhatIsLeftOut) {
  EXPECT_TRUE(unwrap(read({}))->warnings.empty());
  const std::tuple<std::string, std::string, std::string> cases[] = {
      {R"("asset")", R"("animations": [{}], "asset")", "animation is left out"},
      {R"("asset")", R"("extensionsUsed": ["KHR_materials_sheen", "KHR_materials_ior"], "asset")", "sheen"},
      {R"("mesh")", R"("skin": 0, "mesh")", "skins"},
      {R"("attributes")", R"("targets": [{"POSITION": 0}], "attributes")", "morph targets"},
      {R"("attributes")", R"("mode": 1, "attributes": {"POSITION": 0}}, {"attributes")", "lines"},
  };
  for (const auto& [before, after, warning] : cases) {
    const ModelRef model = unwrap(read({{before, after}}));
    ASSERT_EQ(model->warnings.size(), 1) << warning;
    EXPECT_TRUE(model->warnings[0].contains(warning)) << model->warnings[0];
  }
}

TEST_F(Models, HaveTheMaterialsThatTheyState) {
  const ModelRef model = unwrap(read({{"[{}]", R"([{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
    "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 1], "metallicFactor": 0.125, "baseColorTexture": {"index": 0,
      "extensions": {"KHR_texture_transform": {"offset": [0.5, 0.25], "scale": [2, 3], "rotation": 1, "texCoord": 1}}}},
    "emissiveFactor": [1, 0.5, 0], "extensions": {
      "KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 3},
      "KHR_materials_transmission": {"transmissionFactor": 0.5}, "KHR_materials_clearcoat": {"clearcoatFactor": 0.75},
      "KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 3, "attenuationColor": [0, 1, 0]},
      "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.25},
      "KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 1.5}}}])"}}));
  const Material& found = *model->parts.at(0).material;
  const MaterialTexture texture = found.textures.at(0);
  EXPECT_TRUE(texture.wrap_u == WGPUAddressMode_ClampToEdge && texture.wrap_v == WGPUAddressMode_MirrorRepeat);
  EXPECT_TRUE(texture.nearest && found.double_sided && found.coverage == Coverage::mask && found.cutoff == 0.25F);
  // clang-format off
  const MaterialRef wanted = unwrap(materials.standard({
      .base_color = {1, 0.5F, 0.25F, 1}, .metallic = 0.125F, .roughness = 1, .emissive = {4, 2, 0}, .reflectance = 1,
      .specular_transmission = 0.5F, .diffuse_transmission = 0.25F, .thickness = 2, .ior = 3, .attenuation_distance = 3,
      .attenuation_color = {0, 1, 0}, .clearcoat = 0.75F, .clearcoat_roughness = 0, .anisotropy_strength = 0.5F,
      .anisotropy_rotation = 1.5F, .base_color_map = {texture, 1, {0.5F, 0.25F}, {2, 3}, 1},
      .coverage = Coverage::mask, .cutoff = 0.25F, .double_sided = true}));
  // clang-format on
  EXPECT_EQ(found.values, wanted->values);
  EXPECT_EQ(found.program, wanted->program);
  EXPECT_EQ(model->files, (std::vector<std::string>{folder / "m.gltf", folder / "data file.bin", folder / "a b.png"}));
}

TEST_F(Models, AreTheSameHoweverTheyArePacked) {
  const std::string png = testing::contents_of(folder / "a b.png");
  const std::pair<std::string, std::string> textured{"[{}]", R"([{"occlusionTexture": {"index": 0}}])"};
  const std::string inline_data =
      edited({textured, {"a%20b.png", data_uri(png)}, {"data%20file.bin", data_uri(square_data)}});
  const std::string binary = models::pack_glb(
      edited(
          {textured,
           {R"("uri": "a%20b.png")", R"("bufferView": 1, "mimeType": "png")"},
           {"248}]", fmt::format(R"(248}}, {{"buffer": 0, "byteOffset": 248, "byteLength": {}}}])", png.size())},
           {R"("uri": "data%20file.bin", "byteLength": 248)", fmt::format(R"("byteLength": {})", 248 + png.size())}}),
      square_data + png);

  for (const std::string& bytes : {"\xEF\xBB\xBF" + edited({textured}), inline_data, binary}) {
    const Model::Part part = unwrap(read_model(folder.write("M.GLB", bytes), materials))->parts.at(0);
    EXPECT_EQ(part.mesh->max, (Vec3{1, 1, 0}));
    const auto texture =
        std::ranges::find(part.material->textures, Size{2, 2}, [](auto& each) { return each.data->size; });
    ASSERT_NE(texture, part.material->textures.end());
    EXPECT_TRUE(texture->data->levels[0][0] == std::byte{255} && texture->data->levels[0][8] == std::byte{0});
  }
  for (std::size_t length = 0; length < binary.size(); length += 13)
    EXPECT_TRUE(fails_with(read_model(folder.write("cut.glb", binary.substr(0, length)), materials), "cut.glb"));
}

TEST_F(Models, AreRefusedWithTheCause) {
  std::string chain;
  for (int node = 1; node < 5000; ++node) chain += fmt::format(R"({{"children": [{}]}}, )", node);
  const std::pair<std::string, std::string> textured{"[{}]", R"([{"occlusionTexture": {"index": 0}}])"};
  const std::pair<Edits, std::string> faults[] = {
      {{{"2.0", "1.0"}}, "m.gltf: error: the file is not of glTF version 2"},
      {{{"{", "solid "}}, "m.gltf: error: the file is not a glTF model"},
      {{{R"("scene": 0)", R"("extensionsRequired": ["EXT_meshopt_compression"])"}}, "needs the extension EXT_meshopt"},
      {{{R"("mesh": 0)", R"("mesh": 4)"}}, "m.gltf:2:20: error: 'meshes' has 1 items, and none numbered 4"},
      {{{R"("mesh": 0)", R"("children": [0])"}}, "node 0 has two parents, or is inside itself"},
      {{{R"({"mesh": 0})", chain + "{}"}}, "nodes can nest 256 deep"},
      {{{R"("indices": 5)", R"("mode": 0)"}}, "points and lines are not drawn"},
      {{{R"("count": 4)", R"("count": 2000000000)"}}, "2000000000 elements do not fit"},
      {{{R"("count": 4)", R"("count": 3)"}}, "should be an accessor of 3 elements"},
      {{{R"("POSITION": 0)", R"("POSITION": 1)"}}, "POSITION cannot be of type VEC2"},
      {{{"5126", "5122"}}, "POSITION cannot have components of type 5122"},
      {{{"224", "236"}}, "a triangle has an index past the last vertex"},
      {{{"248", "249"}}, "the view goes past the end of its buffer"},
      {{{R"(bin", "byteLength": 248)", R"(bin", "byteLength": 2000000000)"}}, "the file is cut short"},
      {{{"data%20file", "gone"}}, "gone.bin: error: cannot read this buffer of"},
      {{textured, {"a%20b", "gone"}}, "gone.png: error: cannot read the file"},
      {{textured, {"a%20b.png", data_uri("not a picture")}}, "in image 0: the data is not a PNG"},
  };
  for (const auto& [edits, error] : faults) EXPECT_TRUE(fails_with(read(edits), error));
}

TEST_F(Models, OfManyMakersAreReadOrRefusedByName) {
  const std::vector<std::filesystem::path> paths = testing::outside_models();
  if (paths.empty()) GTEST_SKIP() << "Debian's assimp-testmodels is not installed";
  std::size_t loaded = 0;
  for (const std::filesystem::path& path : paths) {
    const Result<ModelRef> model = read_model(path, materials);
    loaded += model && !(*model)->parts.empty() ? 1 : 0;
    EXPECT_TRUE(model || fails_with(model, path.string())) << to_string(model.error());
  }
  EXPECT_GE(loaded, 20);
}

}  // namespace
}  // namespace lacquer
