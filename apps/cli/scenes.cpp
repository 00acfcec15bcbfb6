#include "scenes.h"

#include <lacquer/model_file.h>
#include <lacquer/scene_renderer.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/failure.h"
#include "base/text.h"
#include "film.h"
#include "materials/node_code.h"

namespace lacquer::cli {
namespace {

/// Poses a scene for a time. Empty for one in which nothing moves.
using Pose = std::function<void(double time)>;

bool has_extension(const std::string& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::contains(extensions, to_lower(std::filesystem::path(file).extension().string()));
}

/// Draws the frames of a scene, each as good as waiting can make it.
class Shoot {
 public:
  Shoot(const RenderArgs& args, Film& film, const Scene& scene, Pose pose)
      : args_(args), film_(film), scene_(scene), pose_(std::move(pose)) {}

  void draw(double time, Image& out) {
    if (report_) {
      // The frames before have converged all but the reference, which starts afresh.
      draw_once(time, out);
      if (report_->gi.effective == GiMode::path_traced) settle(time, out);
      return;
    }
    draw_once(time, out);
    const auto blurs = [](const Stack::Placed& each) {
      return each.entry->active() && each.entry->effect()->name == "motion_blur";
    };
    const bool needs_run_up = pose_ && std::ranges::any_of(renderer_.profile()->stack.order(), blurs);
    if (needs_run_up) draw_once(time - 1 / args_.film.frame_rate, out);
    settle(needs_run_up ? time - 1 / args_.film.frame_rate : time, out);
    if (needs_run_up) draw(time, out);
  }

 private:
  void settle(double time, Image& out) {
    while (!report_->settled) {
      draw_once(time, out);
    }
  }

  void draw_once(double time, Image& out) {
    if (film_.progress.interrupted()) fail(Code::io, {}, "interrupted");
    if (pose_) pose_(time);
    report_ = unwrap(renderer_.render(scene_, {.time = time, .samples = args_.samples}, out));
    if (report_->gi.requested != GiMode::automatic && !report_->gi.fallback_reason.empty())
      warn("it is drawn in the forward tier: " + report_->gi.fallback_reason);
    if (report_->lights_without_shadows > 0) warn("some lights are past the limit on shadows, and cast none");
  }

  void warn(const std::string& text) {
    if (warned_.insert(text).second) fmt::println(stderr, "{}: warning: {}", args_.file, text);
  }

  const RenderArgs& args_;
  Film& film_;
  const Scene& scene_;
  Pose pose_;
  SceneRenderer renderer_{unwrap(Device::create()), {.offline = true}};
  std::optional<SceneReport> report_;
  std::set<std::string> warned_;
};

void film_scene(const RenderArgs& args, Film& film, Size size, const Scene& scene, const Pose& pose = {}) {
  Shoot shoot(args, film, scene, pose);
  film.write(size, {.has_alpha = !scene.environment.visible}, false, [&](const media::FrameInfo& frame, Image& out) {
    out.size = size;
    shoot.draw(args.time + frame.time, out);
  });
}

Result<ModelRef> read_and_warn(const std::string& file, const MaterialLibrary& materials) {
  Result<ModelRef> model = read_model(file, materials);
  if (model)
    for (const std::string& warning : (*model)->warnings) fmt::println(stderr, "{}: warning: {}", file, warning);
  return model;
}

}  // namespace

bool is_scene_file(const std::string& file) { return to_lower(file).ends_with(".scene.toml"); }
bool is_model_file(const std::string& file) { return has_extension(file, {".gltf", ".glb"}); }
bool is_material_file(const std::string& file) {
  return has_extension(file, {".material", ".material_instance", ".material_bp", ".material_function"});
}

MaterialLibrary make_materials(const StackArgs& args, Library library) {
  return MaterialLibrary(std::move(library), {args.project_root, args.import_folders});
}

SceneFile load_scene(const std::string& file, MaterialLibrary materials, std::vector<Setting> overrides) {
  return unwrap(SceneFile::load(file, {std::move(materials), read_and_warn, std::move(overrides)}));
}

void render_scene(const RenderArgs& args) {
  Film film(args.film);
  const MaterialLibrary materials = make_materials(args.context, make_stack(args.context).library());
  const bool is_material = !is_scene_file(args.file) && !is_model_file(args.file);
  if (args.mesh && !is_material) fail(Code::bad_value, {}, "--mesh is for a material or a code shader");
  const Size size = checked_size(args.size.value_or(is_material ? Size{512, 512} : Size{1920, 1080}));

  if (is_material) {
    const MaterialRef material = unwrap(with_values(unwrap(materials.find(args.file)), settings_of(args)));
    return film_scene(args, film, size,
                      unwrap(preview_scene(material, args.mesh.value_or(Primitive::sphere), materials, size)));
  }
  if (is_model_file(args.file)) {
    if (!args.settings.empty()) fail(Code::bad_value, {}, "a model has nothing to --set", "name it in a scene file");
    return film_scene(args, film, size,
                      model_scene(unwrap(read_and_warn(args.file, materials)), materials.library(), size));
  }
  SceneFile file = load_scene(args.file, materials, settings_of(args));
  film_scene(args, film, size, file.scene(), file.animated() ? Pose([&](double time) { file.pose(time); }) : Pose());
}

std::optional<std::string> check_scene_part(const std::string& file, const StackArgs& context, const Library& library) {
  const MaterialLibrary materials = make_materials(context, library);
  if (is_scene_file(file)) {
    const SceneFile loaded = load_scene(file, materials);
    const Scene& scene = loaded.scene();
    return fmt::format("a scene with {}, {} and {}", count(scene.objects.size(), "object"),
                       count(scene.lights.size(), "light"), count(scene.volumes.all().size(), "volume"));
  }
  if (is_model_file(file)) return "a model with " + count(unwrap(read_and_warn(file, materials))->parts.size(), "part");
  if (to_lower(file).ends_with(".node.wgsl"))
    return count(read_nodes(read_source(file), {context.import_folders}).size(), "node type");
  if (!is_material_file(file)) return std::nullopt;
  if (const auto read = read_material_file(file); read && read->kind == MaterialFile::Kind::function)
    return fmt::format("the function '{}', which is compiled with each material that calls it", read->function_name);
  return "a material with " + count(unwrap(materials.find(file))->params.size(), "parameter");
}

}  // namespace lacquer::cli
