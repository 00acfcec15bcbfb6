#include <assimp/scene.h>
#include <lacquer/media/image_file.h>
#include <lacquer/model_file.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>

#include "base/text.h"
#include "base/vectors.h"
#include "models/gltf_material.h"
#include "models/shading_frames.h"
#include "models/vet.h"

namespace lacquer {
namespace {

using namespace models;

constexpr std::size_t max_texels = std::size_t{1} << 29;

glm::vec3 vector_of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
/// assimp counts v from the bottom.
Vec2 uv_of(const aiVector3D& coordinates) { return {coordinates.x, 1 - coordinates.y}; }
glm::mat4 matrix_of(const aiMatrix4x4& rows) { return glm::transpose(to_glm(std::bit_cast<Mat4>(rows))); }

/// A missing normal or tangent is 0.
Vertex vertex_of(const aiMesh& mesh, unsigned index) {
  Vertex vertex{.position = to_array(vector_of(mesh.mVertices[index])), .normal = {}, .tangent = {}};
  if (mesh.HasNormals()) vertex.normal = to_array(vector_of(mesh.mNormals[index]));
  if (mesh.HasTangentsAndBitangents()) {
    const glm::vec3 tangent = vector_of(mesh.mTangents[index]);
    const float sign = glm::dot(glm::cross(to_glm(vertex.normal), tangent), vector_of(mesh.mBitangents[index]));
    vertex.tangent = to_array(glm::vec4(tangent, sign));
  }
  if (mesh.HasTextureCoords(0)) vertex.uv = vertex.uv_b = uv_of(mesh.mTextureCoords[0][index]);
  if (mesh.HasTextureCoords(1)) vertex.uv_b = uv_of(mesh.mTextureCoords[1][index]);
  if (mesh.HasVertexColors(0)) vertex.color = std::bit_cast<Vec4>(mesh.mColors[0][index]);
  return vertex;
}

Result<MeshRef> convert(const aiMesh& mesh, int normal_map_uvs) {
  std::vector<Vertex> vertices;
  vertices.reserve(mesh.mNumVertices);
  for (unsigned index = 0; index < mesh.mNumVertices; ++index) vertices.push_back(vertex_of(mesh, index));
  // So assimp leaves colours of three components.
  if (std::ranges::all_of(vertices, [](const Vertex& vertex) { return vertex.color[3] == 0; }))
    for (Vertex& vertex : vertices) vertex.color[3] = 1;

  std::vector<std::uint32_t> indices;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
    indices.append_range(std::span(face.mIndices, face.mNumIndices));
  fill_normals(vertices, indices);
  fill_tangents(vertices, indices, normal_map_uvs == 0 ? &Vertex::uv : &Vertex::uv_b);
  return make_mesh(std::move(vertices), std::move(indices));
}

class ModelReader {
 public:
  ModelReader(const std::string& path, const MaterialLibrary& library) : file_(path), library_(library) {}

  ModelRef read() {
    const aiScene& scene = import();
    for (const aiTexture* texture : std::span(scene.mTextures, scene.mNumTextures))
      embedded_[texture->mFilename.C_Str()] = {reinterpret_cast<const char*>(texture->pcData), texture->mWidth};
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
      surfaces_.push_back(surface_named(material->GetName().C_Str()));
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
      const Surface& surface = surfaces_[mesh->mMaterialIndex];
      parts_.push_back({in_file(convert(*mesh, surface.normal_map_uvs)), surface.material});
    }
    place(*scene.mRootNode, glm::mat4(1));
    return std::make_shared<const Model>(std::move(model_));
  }

 private:
  struct Surface {
    MaterialRef material;
    int normal_map_uvs = 0;
  };

  template <class T>
  T in_file(Result<T> result) const {
    if (!result && result.error().file.empty()) result.error().file = file_.path();
    return unwrap(std::move(result));
  }

  const aiScene& import() {
    VettedModel vetted = vet(file_);
    const aiScene* scene = importer_.ReadFileFromMemory(vetted.bytes.data(), vetted.bytes.size(), 0, vetted.extension);
    if (!scene || !scene->mRootNode)
      fail_in(Code::syntax, file_.path(), fmt::format("the model is damaged: {}", importer_.GetErrorString()));
    std::size_t triangles = 0;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) triangles += mesh->mNumFaces;
    if (triangles != vetted.triangles)
      fail_in(Code::syntax, file_.path(), "the model is damaged: a triangle has an index past the last vertex");
    model_.files = std::move(vetted.files);
    model_.warnings = std::move(vetted.warnings);
    return *scene;
  }

  /// One that is not named by a number is glTF's default.
  Surface surface_named(std::string_view name) {
    StandardMaterial standard{.metallic = 1, .roughness = 1};
    if (const std::optional<double> index = parse_number(name))
      standard = read_material(file_, file_.list("materials")[static_cast<std::size_t>(*index)],
                               [&](const Field& image, TextureRole role) { return texture(image, role); });
    return {in_file(library_.standard(standard)), standard.normal_map.uv_set};
  }

  TextureRef texture(const Field& index, TextureRole role) {
    TextureRef& known = textures_[{index.whole(), role}];
    if (known) return known;
    const Image image = read_image(index);
    texels_ += image.size.area();
    if (texels_ > max_texels)
      fail(Code::limit, index.where(), fmt::format("a model's textures can have {} pixels", max_texels));
    return known = unwrap(make_texture(image, role), index.where());
  }

  /// glTF says to ignore what an image says of its colours and orientation.
  Image read_image(const Field& index) {
    constexpr media::ReadOptions options{.as_stored = true};
    if (const std::optional<std::string> path = file_.file_of(file_.item("images", index))) {
      model_.files.push_back(*path);
      Result<media::ImageFile> read = media::read_image(*path, options);
      if (!read) read.error().message += fmt::format(" (it is a texture of {})", file_.path());
      return unwrap(std::move(read)).image;
    }
    const std::string number = std::to_string(index.whole());
    Result<media::ImageFile> decoded = media::decode_image(embedded_[number], file_.path(), options);
    if (!decoded) decoded.error().message.insert(0, "in image " + number + ": ");
    return unwrap(std::move(decoded)).image;
  }

  void place(const aiNode& node, const glm::mat4& parent) {
    const glm::mat4 matrix = parent * matrix_of(node.mTransformation);
    if (!std::ranges::all_of(to_array(matrix), [](float number) { return std::isfinite(number); }))
      fail_in(Code::bad_value, file_.path(), "a node's transform is too large");
    // A scale of 0 is how glTF hides a node.
    if (glm::mat3(matrix) == glm::mat3(0)) return;
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
      model_.parts.emplace_back(parts_[mesh]).transform = to_array(matrix);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) place(*child, matrix);
  }

  GltfFile file_;
  const MaterialLibrary& library_;
  Assimp::Importer importer_;
  std::map<std::string, std::string_view> embedded_;  ///< Image files, by their indices.
  std::map<std::pair<std::uint64_t, TextureRole>, TextureRef> textures_;
  std::size_t texels_ = 0;
  std::vector<Surface> surfaces_;   ///< For each of assimp's materials,
  std::vector<Model::Part> parts_;  ///< and meshes.
  Model model_;
};

}  // namespace

Result<ModelRef> read_model(const std::string& path, const MaterialLibrary& materials) {
  return capture([&] { return ModelReader(path, materials).read(); });
}

}  // namespace lacquer
