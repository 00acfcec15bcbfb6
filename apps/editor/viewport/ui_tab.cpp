#include <lacquer/layer_compositor.h>
#include <lacquer/ui.h>

#include <cmath>
#include <map>

#include "editor/viewport/live_tab.h"
#include "editor/viewport/tabs.h"

namespace lacquer::editor {
namespace {

class UiSubject : public Subject {
 public:
  explicit UiSubject(Workbench& bench) : bench_(bench) {}

  Result<> load(const std::string& text, const std::string& path) {
    const ui::DocumentDesc desc{.library = bench_.library, .path = path};
    return ui::Document::parse(text, desc).transform([&](ui::Document document) {
      if (document.header().blend_space != header_.blend_space) players_.clear();
      text_ = text;
      desc_ = desc;
      header_ = document.header();
      for (auto& [use, player] : players_) player.document.reset();
      Player& shown = player_for({});
      shown.document = std::move(document);
      shown.time = 0;
    });
  }

  Traits traits() const override {
    const auto scaled = [&](std::uint32_t side) { return std::max(1L, std::lround(side * header_.scale)); };
    return {.size = Size(scaled(header_.size.width), scaled(header_.size.height)),
            .duration = header_.duration,
            .transparent = true,
            .needs_its_size = true};
  }

  Result<Drawn> draw(const Canvas& target, const Shot& shot) override {
    if (text_.empty()) return Drawn::settled;
    Player& player = player_for(shot);
    // A timeline only goes forward, so going back starts it again.
    if (!player.document || shot.time < player.time) {
      Result<ui::Document> fresh = ui::Document::parse(text_, desc_);
      if (!fresh) return std::unexpected(fresh.error());
      player.document = *std::move(fresh);
    }
    player.time = shot.time;

    Drawn drawn = Drawn::settled;
    const auto draw_at = [&](double time) {
      return target.draw([&](WGPUCommandEncoder encoder, const FrameTexture& texture) {
        return player.compositor
            .record(encoder, player.document->tree(), {.target = texture, .scale = header_.scale, .time = time})
            .transform(
                [&](const LayerReport& report) { drawn = report.compiling > 0 ? Drawn::provisional : Drawn::settled; });
      });
    };
    return player.document->play_to(shot.time, draw_at).and_then([&] { return draw_at(shot.time); }).transform([&] {
      return drawn;
    });
  }

 private:
  struct Player {
    Compositor compositor;
    std::optional<ui::Document> document;
    double time = 0;
  };

  Player& player_for(const Shot& shot) {
    if (const auto found = players_.find(shot.use); found != players_.end()) return found->second;
    const CompositorDesc desc{.offline = bench_.offline || shot.use == Shot::Use::exported,
                              .blend_space = header_.blend_space};
    return players_.emplace(shot.use, Player{Compositor(bench_.device, desc)}).first->second;
  }

  Workbench& bench_;
  std::string text_;
  ui::DocumentDesc desc_;
  ui::Header header_;
  std::map<Shot::Use, Player> players_;
};

class UiTab : public LiveTab {
 public:
  UiTab(Workbench& workbench, Document opened) : LiveTab(workbench, std::move(opened), {}) {}

 private:
  Result<> load(const std::string& text) override { return subject_.load(text, document.path().string()); }
  Subject& subject() override { return subject_; }

  UiSubject subject_{bench};
};

}  // namespace

std::unique_ptr<Tab> make_ui_tab(Workbench& bench, Document document) {
  return std::make_unique<UiTab>(bench, std::move(document));
}

}  // namespace lacquer::editor
