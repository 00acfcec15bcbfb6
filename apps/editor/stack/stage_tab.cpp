#include <lacquer/stage.h>

#include <algorithm>
#include <map>

#include "editor/stack/card.h"
#include "editor/stack/stack_panel.h"
#include "editor/viewport/effect_subject.h"
#include "editor/viewport/live_tab.h"
#include "editor/viewport/tabs.h"

namespace lacquer::editor {
namespace {

enum Page { knobs, effects };

class StageSubject : public Subject {
 public:
  explicit StageSubject(Workbench& bench) : bench_(bench) {}

  Result<> load(const std::string& text, const std::string& path) {
    return StageFile::parse(text, path, bench_.library).transform([&](StageFile file) {
      Stage next = file.stage();
      if (stage) next.grade.effects.continue_from(stage->grade.effects);
      stage = std::move(next);
      file_ = std::move(file);
    });
  }

  Traits traits() const override {
    if (!stage) return {};
    return {.size = stage->size,
            .duration = stage->duration,
            .has_before = true,
            .needs_its_size = has_history(stage->grade.effects)};
  }

  Result<Drawn> draw(const Canvas& target, const Shot& shot) override {
    if (!stage) return Drawn::settled;
    std::optional<Stage> bare;
    if (shot.use == Shot::Use::before) {
      bare = stage;
      bare->grade = Grade(bench_.library);
      bare->grade.bloom().enabled = false;
    }
    const RendererDesc desc{.offline = bench_.offline || shot.use == Shot::Use::exported};
    StageRenderer& renderer = renderers_.try_emplace(shot.use, bench_.device, desc).first->second;
    Result<StageReport> report;
    const Result<> submitted = target.draw([&](WGPUCommandEncoder encoder, const FrameTexture& texture) {
      report = renderer.record(encoder, bare ? *bare : *stage, texture, shot.time);
      return report.transform([](auto&&) {});
    });
    if (!submitted) return std::unexpected(submitted.error());
    if (report->error) return std::unexpected(*report->error);
    if (shot.use == Shot::Use::shown) fallbacks = report->fallbacks;
    return progress_of({.state = report->state});
  }

  void forget_history(const Shot& shot) override { renderers_.erase(shot.use); }

  std::optional<Stage> stage;
  std::vector<std::string> fallbacks;

 private:
  Workbench& bench_;
  std::optional<StageFile> file_;  ///< Keeps the library from forgetting what it has read.
  std::map<Shot::Use, StageRenderer> renderers_;
};

void draw_picture(Form& form) {
  Param size = vector_param("size", {960.0, 540.0}, "In pixels", 2);
  const Param samples{.name = "samples",
                      .type = ParamType::integer,
                      .default_value = 4,
                      .min = 1,
                      .max = 4,
                      .description = "Of the effects buffer: 1 or 4"};
  form.fields("stage", {},
              std::array{size, number_param("duration", 3, 0.1, 30, "Of a video, in seconds"),
                         color_param("background", {0.0, 0.0, 0.0}),
                         number_param("render_scale", 2, 0.125, 4, "The scene buffer's size over the picture's"),
                         samples, flag_param("sort_by_y", false, "Within a layer, sprites lower down are in front")});
}

void draw_camera(Form& form, const Camera2D& camera) {
  Param zoom = number_param("zoom", 1, 0.25, 8, "Pixels to a unit");
  zoom.step = 0.25;
  form.fields("camera", "camera",
              {{vector_param("position", {0.0, 0.0}, "What is at the centre", 1), value_of(camera.position)},
               {zoom},
               {flag_param("snap", true, "Whether sprites land on whole pixels at a whole zoom")}});
}

void draw_step(Form& form, const char* name, const Entry& entry) {
  const CardDesc desc{
      .name = name, .title = imgui::label_of(name), .hint = entry.effect()->description, .enabled = entry.enabled};
  std::vector<Form::Field> fields;
  for (std::size_t i = 0; i < entry.held().size(); ++i)
    if (const Param& param = entry.effect()->params[i]; !param.name.starts_with('_'))
      fields.push_back({param, entry.held()[i].value});
  if (card(desc, [&] { form.fields(name, name, fields); }).toggled)
    form.set(TomlPath(name) / "enabled", boolean_literal(!entry.enabled), "Switch " + desc.title);
}

class StageTab : public LiveTab {
 public:
  StageTab(Workbench& workbench, Document opened) : LiveTab(workbench, std::move(opened), {"Stage", "Effects"}) {}

 private:
  Result<> load(const std::string& text) override { return subject_.load(text, document.path().string()); }
  Subject& subject() override { return subject_; }

  const PassList* passes_of(int shown) override {
    if (shown != effects) return nullptr;
    const ExplainDesc desc{.adapter = adapter_class(bench.device), .size = subject_.stage->size};
    stack_.passes.update(subject_.stage->grade.effects, subject_.revision(), desc, {});
    return &stack_.passes;
  }

  void draw_page(int shown) override {
    if (shown == effects) return stack_.draw(form, "effect");
    Stage& stage = *subject_.stage;
    card({.name = "picture", .title = "Picture", .starts_open = false}, [&] { draw_picture(form); });
    card({.name = "camera", .title = "Camera", .starts_open = false}, [&] { draw_camera(form, stage.camera); });
    draw_step(form, "cel", stage.grade.cel());
    draw_step(form, "atmosphere", stage.grade.atmosphere());
    draw_step(form, "bloom", stage.grade.bloom());
    for (const std::string& fallback : subject_.fallbacks) paragraph(fallback, color::warning);
  }

  StageSubject subject_{bench};
  StackPanel stack_{bench};
};

}  // namespace

std::unique_ptr<Tab> make_stage_tab(Workbench& bench, Document document) {
  return std::make_unique<StageTab>(bench, std::move(document));
}

std::string starter_stage() {
  return R"(size = [960, 540]
background = "#27345c"

[camera]
zoom = 3

[atmosphere]
ambient = "#8090c8"
fog = 0.2

[[sprite]]
position = [0, 130]
size = [320, 50]
tint = "#3d7a4a"

[[lantern]]
position = [160, 120]
radius = 70
color = "#ffb060"

[[quad]]
shader = "glow"
position = [160, 100]
size = 40
tint = "orange"
motion = { sway = [30, 8], period = 3 }
)";
}

}  // namespace lacquer::editor
