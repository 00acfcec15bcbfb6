#define IMGUI_DEFINE_MATH_OPERATORS
#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>

#include "editor/file_kind.h"
#include "editor/scene/handles.h"
#include "editor/scene/outline.h"
#include "editor/scene/panels.h"
#include "editor/viewport/live_tab.h"
#include "editor/viewport/tabs.h"

namespace lacquer::editor {
namespace {

enum Page { rendering, meshes, volumes, effects, text };

/// With more, only the selected one is drawn.
constexpr std::size_t most_drawn_volumes = 256;
constexpr int most_tags_in_a_pile = 6;

/// A scene in which things are selected, and moved by handles.
class EditedScene : public SceneFileSubject {
 public:
  EditedScene(Form& form, int& page) : SceneFileSubject(form.bench), form_(form), page_(page) {}

  void interact(const Area& area) override {
    if (!file()) return;
    const Lens lens(eye(), area);
    if (handles_.interact(lens, area, handles())) {
      // A camera that frames the meshes would follow the one that is dragged.
      const auto has = [&](const char* key) { return form_.toml.find(TomlPath("camera") / key) != nullptr; };
      if (selection.mesh && !has("position") && !has("look_at") && !has("key")) camera = eye();
      return;
    }
    SceneFileSubject::interact(area);
    if (!area.hovered) return;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && ImGui::IsItemDeactivated() &&
        ImGui::GetMouseDragDelta() == ImVec2())
      select(area);
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && selection.mesh)
      if (const auto path = material_file(form_, *selection.mesh); !path.empty()) form_.bench.open(path);
  }

  void overlay(const Area& area) override {
    if (!file()) return;
    const Lens lens(eye(), area);
    tags_.clear();
    const std::size_t count = form_.toml.count("volume");
    for (std::size_t i = 0; i < count; ++i)
      if (selection.volume == i || (shows_volumes && count <= most_drawn_volumes)) draw_tagged(lens, i);
    if (selection.mesh) outliner_.draw(lens, objects_of(*file(), *selection.mesh));
    handles_.draw(lens, handles());
  }

  SceneSelection selection;
  bool shows_volumes = true;

 private:
  /// A volume's name in the picture, by which it is selected.
  struct Tag {
    std::size_t volume;
    ImRect box;
  };

  void draw_tagged(const Lens& lens, std::size_t index) {
    const Volume* volume = volume_at(form_, file()->scene(), index);
    if (!volume) return;
    const bool is_selected = selection.volume == index;
    draw_volume(lens, *volume, is_selected);
    const std::optional<ImVec2> centre = lens.project(vector(volume->transform.position));
    if (!centre) return;

    const std::string title = title_of(*volume);
    const ImVec2 size = ImGui::CalcTextSize(title.c_str()) + ImVec2(px(14), px(8));
    ImRect box(*centre + ImVec2(-size.x / 2, px(10)), *centre + ImVec2(size.x / 2, px(10) + size.y));
    const auto is_covered = [&] {
      return std::ranges::any_of(tags_, [&](const Tag& tag) { return tag.box.Overlaps(box); });
    };
    for (int moves = 0; is_covered(); box.TranslateY(size.y + 1))
      if (++moves > most_tags_in_a_pile) return;
    tags_.push_back({index, box});
    ImGui::GetWindowDrawList()->AddCircleFilled(*centre, px(3), color::text);
    badge(title, box.Min, {}, is_selected ? color::accent : color::text);
    landmark(fmt::format("tag.{}", index), box.Min, box.Max);
  }

  std::vector<Handle> handles() const {
    if (const Volume* volume = selection.volume ? volume_at(form_, file()->scene(), *selection.volume) : nullptr) {
      const TomlPath table = TomlPath("volume") / *selection.volume;
      const glm::vec3 position = vector(volume->transform.position);
      std::vector<Handle> all = resize_handles(form_, table, *volume);
      all.append_range(move_handles(form_, table, position, position));
      return all;
    }
    const auto objects = selection.mesh ? objects_of(*file(), *selection.mesh) : std::vector<const Object*>();
    if (objects.empty()) return {};
    const TomlPath table = TomlPath("mesh") / *selection.mesh;
    std::vector<double> position = form_.toml.value(table / "position").numbers;
    position.resize(3);
    return move_handles(form_, table, matrix(objects[0]->transform)[3], {position[0], position[1], position[2]});
  }

  void select(const Area& area) {
    const ImVec2 pointer = ImGui::GetMousePos();
    selection = {};
    for (const Tag& tag : tags_)
      if (tag.box.Contains(pointer)) selection.volume = tag.volume;
    const ImVec2 pixel = pointer - area.min;
    if (!selection.volume)
      if (const auto hit = pick(file()->scene(), eye(), Size(area.size().x, area.size().y), {pixel.x, pixel.y}))
        selection.mesh = file()->origins()[hit->object].mesh;
    if (page_ != text && (selection.mesh || selection.volume)) page_ = selection.mesh ? meshes : volumes;
  }

  Form& form_;
  int& page_;
  Handles handles_;
  Outliner outliner_;
  std::vector<Tag> tags_;
};

class SceneTab : public LiveTab {
 public:
  SceneTab(Workbench& workbench, Document opened, std::filesystem::path model = {})
      : LiveTab(workbench, std::move(opened), {"Rendering", "Meshes", "Volumes", "Effects"}),
        model_(std::move(model)) {}

  bool shows(const std::filesystem::path& path) const override {
    std::error_code ignored;
    return document.is_untitled() && std::filesystem::equivalent(model_, path, ignored);
  }

 private:
  Result<> load(const std::string& source) override { return scene_.set_text(document.path(), source); }
  Subject& subject() override { return scene_; }
  bool has_toolbar() const override { return true; }

  void draw_toolbar() override {
    int flies = scene_.camera.has_value();
    if (segments("camera", std::array{"Scene camera", "Fly camera"}, flies, px(220))) {
      scene_.camera = flies ? std::optional(scene_.eye()) : std::nullopt;
      scene_.forget_history({});
      scene_.touch();
    }
    tooltip("Drag to orbit, and use the wheel to go nearer. The right button looks round, and W, A, S, D, Q and E fly");
    ImGui::SameLine();
    if (icon_button(Icon::eye, "scene.volumes", "Show the volumes", scene_.shows_volumes)) scene_.shows_volumes ^= true;
    if (!scene_.camera || form.toml.count(TomlPath("camera") / "key") > 0) return;
    ImGui::SameLine();
    if (ImGui::Button("Keep this view")) {
      form.edit("Move the camera", [camera = *scene_.camera](TomlText& toml) {
        toml.set(TomlPath("camera") / "position", place_literal(camera.position));
        toml.set(TomlPath("camera") / "look_at", place_literal(camera.look_at));
        toml.remove(TomlPath("camera") / "up");
        if (camera.height) toml.set(TomlPath("camera") / "height", literal(*camera.height));
      });
      scene_.camera.reset();
      scene_.touch();
    }
    tooltip("Puts the scene's camera here");
  }

  void draw_page(int shown) override {
    if (shown == rendering) return draw_rendering(form, scene_);
    if (shown == meshes) return draw_meshes(form, scene_, scene_.selection);
    if (shown == volumes) return draw_volumes(form, scene_, scene_.selection, stack_);
    stack_.draw(form, "effect");
  }

  const PassList* passes_of(int shown) override {
    if (shown != effects) return nullptr;
    const ExplainDesc desc{.adapter = adapter_class(bench.device), .size = viewport.size()};
    const ActiveProfile* profile = scene_.profile();
    stack_.passes.update(profile ? profile->stack : scene_.file()->scene().look, scene_.revision(), desc,
                         scene_.pass_times());
    return &stack_.passes;
  }

  EditedScene scene_{form, page};
  StackPanel stack_{bench};
  std::filesystem::path model_;
};

}  // namespace

std::unique_ptr<Tab> make_scene_tab(Workbench& bench, Document document) {
  return std::make_unique<SceneTab>(bench, std::move(document));
}

Result<std::unique_ptr<Tab>> open_model(Workbench& bench, const std::filesystem::path& path,
                                        const std::filesystem::path& journal) {
  const std::string source = fmt::format("[[mesh]]\nmodel = {}\n", literal(path.filename().string()).text);
  return std::make_unique<SceneTab>(bench, Document::untitled(unused_path(path, ".scene.toml"), source, journal), path);
}

std::string starter_scene() {
  return R"([camera]
position = [3, 2, 5]
look_at = [0, 0.6, 0]

[[light]]
type = "sun"
direction = [0.5, -0.6, -0.4]

[[mesh]]
name = "Floor"
shape = "plane"
scale = 20
material = { base_color = "#8a8580", roughness = 0.8 }

[[mesh]]
name = "Ball"
shape = "sphere"
position = [0, 0.75, 0]
scale = 1.5
material = { base_color = "#b5281c", roughness = 0.35, clearcoat = 1 }
)";
}

}  // namespace lacquer::editor
