#include <lacquer/look_text.h>

#include "editor/file_kind.h"
#include "editor/scene/file_subject.h"
#include "editor/stack/stack_panel.h"
#include "editor/viewport/effect_subject.h"
#include "editor/viewport/live_tab.h"
#include "editor/viewport/tabs.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;

bool can_be_beneath(const fs::path& path) {
  return kind_of(path) == FileKind::image || kind_of(path) == FileKind::video || kind_of(path) == FileKind::scene;
}

class LookTab : public LiveTab {
 public:
  LookTab(Workbench& workbench, Document opened) : LiveTab(workbench, std::move(opened), {"Effects"}) {}

  /// An image, a video or a scene, or the sample picture for an empty path.
  Result<> show_over(const fs::path& path) {
    const bool is_scene = kind_of(path) == FileKind::scene;
    auto scene = is_scene ? std::make_unique<SceneFileSubject>(bench) : nullptr;
    return (scene ? scene->load(path) : picture_.set_footage(path)).transform([&] {
      scene_ = std::move(scene);
      if (scene_) scene_->replace_look(picture_.stack);
      beneath_ = path;
      viewport.time = 0;
    });
  }

  bool shows(const fs::path& path) const override {
    std::error_code ignored;
    return document.is_untitled() && !scene_ && fs::equivalent(beneath_, path, ignored);
  }

  std::string title() const override {
    return document.is_untitled() && !beneath_.empty() ? beneath_.filename().string() : LiveTab::title();
  }

  void poll() override {
    LiveTab::poll();
    if (scene_) scene_->poll();
  }

 private:
  Result<> load(const std::string& text) override {
    return look_from_text(document.path().string(), text, bench.library).transform([&](Stack next) {
      next.continue_from(picture_.stack);
      picture_.stack = std::move(next);
      if (scene_) scene_->replace_look(picture_.stack);
    });
  }

  Subject& subject() override { return scene_ ? static_cast<Subject&>(*scene_) : picture_; }
  bool has_toolbar() const override { return true; }

  void draw_toolbar() override {
    ImGui::AlignTextToFramePadding();
    label("  Shown over", color::faint);
    ImGui::SameLine();
    label(beneath_.empty() ? "the sample picture" : beneath_.filename().string());
    ImGui::SameLine(0, px(14));
    if (ImGui::Button("Choose...")) {
      bench.ask_for_path({"Show the look over", beneath_.empty() ? form.folder : beneath_.parent_path(), false,
                          can_be_beneath, [this](const fs::path& path) { bench.succeeded(show_over(path)); }});
    }
    landmark("look.over");
    tooltip("An image, a video or a scene");
  }

  void draw_page(int /*page*/) override { stack_.draw(form, "effect"); }

  const PassList* passes_of(int /*page*/) override {
    const ExplainDesc desc{.adapter = adapter_class(bench.device), .size = viewport.size()};
    stack_.passes.update(picture_.stack, subject().revision(), desc,
                         scene_ ? scene_->pass_times() : picture_.pass_times());
    return &stack_.passes;
  }

  EffectSubject picture_{bench};
  std::unique_ptr<SceneFileSubject> scene_;
  fs::path beneath_;
  StackPanel stack_{bench};
};

}  // namespace

std::unique_ptr<Tab> make_look_tab(Workbench& bench, Document document) {
  return std::make_unique<LookTab>(bench, std::move(document));
}

Result<std::unique_ptr<Tab>> open_footage(Workbench& bench, const fs::path& path, const fs::path& journal) {
  const fs::path look = unused_path(path, ".look.toml");
  auto tab = std::make_unique<LookTab>(bench, Document::untitled(look, "", journal));
  return tab->show_over(path).transform([&] { return std::unique_ptr<Tab>(std::move(tab)); });
}

}  // namespace lacquer::editor
