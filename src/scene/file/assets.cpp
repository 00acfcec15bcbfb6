#include "scene/file/assets.h"

#include "effects/library_state.h"

namespace lacquer::scene {
namespace {

/// A few lines could otherwise ask for gigabytes.
constexpr std::size_t max_primitive_triangles = std::size_t{1} << 23;

}  // namespace

void Assets::forget_unused() {
  primitives_.tick(1);
  models_.tick(1);
  materials_.tick(1);
}

ModelRef Assets::primitive(Primitive shape, std::optional<int> segments, const Location& where) {
  Shape& known = primitives_.get({shape, segments}, [&] {
    return Shape{std::make_shared<const Model>(Model{.parts = {{make_primitive(shape, segments)}}})};
  });
  if (std::exchange(known.counted_in, version_) != version_)
    triangles_ += known.model->parts[0].mesh->indices.size() / 3;
  if (triangles_ > max_primitive_triangles)
    fail(Code::limit, where, fmt::format("a scene's different shapes can have {} triangles", max_primitive_triangles),
         "shapes with the same `segments` count once");
  return known.model;
}

ModelRef Assets::model(const Field& path) {
  if (!desc_.read_model)
    fail(Code::unsupported, path.where(), "this program cannot read model files", "set SceneFileDesc::read_model");
  const std::string file = file_named(path);
  const ModelRef current = library().state().cached(Library::State::Kind::model, file, [&](FileVersions& files) {
    files.add(file);
    Result<ModelRef> read = desc_.read_model(file, materials());
    if (!read && !read.error().file.empty()) files.add(read.error().file);
    const ModelRef model = unwrap_file(std::move(read), path);
    if (!model) fail(Code::bad_value, path.where(), "SceneFileDesc::read_model gave no model");
    for (const std::string& each : model->files) files.add(each);
    return model;
  });
  return models_.get(file, [] { return ModelRef(); }) = current;
}

}  // namespace lacquer::scene
