#include "editor/code/shader_subjects.h"

#include <lacquer/image_renderer.h>
#include <lacquer/morph.h>

#include <algorithm>

#include "card_shader.h"

namespace lacquer::editor {

Result<EffectRef> card_effect() {
  static const Result<EffectRef> effect = Library().add("card", card_shader);
  return effect;
}

Result<ImageRef> paint_card(const Device& device) {
  constexpr Size size{1280, 720};
  const Image blank{.size = size, .pixels = std::vector<std::byte>(size.area() * 4)};
  const auto painted = std::make_shared<Image>();
  Stack stack;
  return card_effect()
      .and_then([&](EffectRef card) { return stack.add(std::move(card), {{"backdrop", 1}}); })
      .and_then([&](Entry*) { return ImageRenderer(device).render(stack, blank, *painted); })
      .transform([&](const FrameReport&) { return ImageRef(painted); });
}

bool PictureSubject::morphs() const {
  const std::vector<Stack::Placed> order = stack.order();
  return !order.empty() && is_morph(*order.back().entry->effect());
}

Subject::Traits PictureSubject::traits() const {
  Traits traits = EffectSubject::traits();
  if (morphs()) {
    traits.duration = 1;
    traits.frame_rate = 50;
  }
  return traits;
}

Result<Drawn> PictureSubject::draw(const Canvas& target, const Shot& shot) {
  if (morphs())
    std::ignore = stack.find(stack.order().back().entry->effect()->name)->set(morph_progress, std::min(shot.time, 1.0));
  return EffectSubject::draw(target, shot);
}

FrameSubject::FrameSubject(Workbench& bench)
    : stack(bench.library), device_(bench.device), renderer_(bench.device, {.offline = bench.offline}) {}

Subject::Traits FrameSubject::traits() const {
  const bool is_layered = stack.order().size() > 1;
  return {.duration = 60,
          .has_before = is_layered,
          .transparent = true,
          .needs_its_size = is_layered || has_history(stack),
          .reads_pointer = reads_pointer(stack)};
}

Result<Drawn> FrameSubject::draw(const Canvas& target, const Shot& shot) {
  if (!blank_ || blank_->texture().size != target.texture().size) {
    const Result<Canvas> made = Canvas::create(device_, target.texture().size);
    if (!made) return std::unexpected(made.error());
    blank_ = *made;
  }
  Stack run = stack;
  if (shot.use == Shot::Use::before) run.remove(run.order().back().entry);
  return draw_stack(renderer_, run, blank_->texture(), target, shot).transform(progress_of);
}

}  // namespace lacquer::editor
