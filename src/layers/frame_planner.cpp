#include "layers/frame_planner.h"

#include <cmath>

#include "base/overloaded.h"
#include "effects/compose.h"

namespace lacquer::layers {
namespace {

/// What fits the largest buffer of any device, twice.
constexpr std::size_t max_quads = 500'000;

/// A pen for all of a sheet that covers `area`.
Pen pen_for(const Sheet& sheet, const Box& area) {
  const Box all = Box::of(sheet.texture.size);
  return {.to_target = Homography::between(area, all), .limit = all};
}

class FramePlanner {
 public:
  FramePlanner(const Scenery& scenery, Sheets& sheets, FilterRunner& filters)
      : tree_(scenery.tree),
        retained_(scenery.retained),
        frame_(scenery.frame),
        report_(scenery.report),
        sheets_(sheets),
        filters_(filters) {}

  FramePlan run(std::span<const Slot> stale_backdrops) {
    // Each needs those beneath it. Going from the bottom up keeps the recursion shallow.
    for (const Slot slot : stale_backdrops)
      if (!retained_[slot].outline.box().empty()) finished_backdrop(slot);
    plan_.picture = captured(screen_slot, frame_.target.size);
    return std::move(plan_);
  }

 private:
  const Appearance& shown(Slot slot) const { return tree_.nodes[slot].animator.shown(); }

  // Drawing. Each of these first has whatever it shows brought up to date, so those commands come before its own.

  /// `outer` is in the parent's pixels.
  void draw_layer(Batch& batch, Slot slot, const Pen& outer) {
    const Retained& kept = retained_[slot];
    const Pen pen = pen_at(slot, outer);
    draw_backdrop(batch, slot, pen);
    if (!kept.surface)
      draw_inside(batch, slot, pen, kept.items.size());
    else if (!kept.surface->area.empty())
      batch.draw(pen, kept.surface->area, finished_surface(slot));
  }

  Pen pen_at(Slot slot, const Pen& outer) const {
    Pen pen = outer.within(retained_[slot].to_parent);
    pen.opacity *= shown(slot).opacity;
    return pen;
  }

  Pen clipped(Slot slot, Pen pen) const {
    if (!tree_.nodes[slot].animator.style().clip) return pen;
    pen.clip = &retained_[slot].outline;
    pen.to_clip = {};
    pen.limit = pen.limit & pen.to_target(pen.clip->box()).rounded();
    return pen;
  }

  static bool reaches(const Pen& pen, const Box& box) { return overlap(pen.to_target(box), pen.limit); }

  void draw_backdrop(Batch& batch, Slot slot, const Pen& pen) {
    const Retained& kept = retained_[slot];
    const Box box = kept.outline.box();
    if (kept.backdrop && reaches(pen, box))
      batch.draw(pen, kept.outline, {.image = finished_backdrop(slot), .image_box = kept.backdrop->area});
  }

  /// The background, the content and the lowest `children` of the children.
  void draw_inside(Batch& batch, Slot slot, const Pen& pen, std::size_t children) {
    const Retained& kept = retained_[slot];
    const Box box = kept.outline.box();
    if (reaches(pen, box)) {
      const Fill fill{.color = shown(slot).background, .image = painted(slot), .image_box = box};
      if (fill.image || fill.color[3] > 0) batch.draw(pen, kept.outline, fill);
    }
    if (children == 0) return;
    const Pen inner = clipped(slot, pen);
    const std::optional<Homography> from_target = inner.to_target.inverse();
    const Box wanted = from_target ? (*from_target)(inner.limit) : Box();
    for (const Retained::Item& item : std::span(kept.items).first(children))
      if (overlap(item.extent, wanted)) draw_layer(batch, item.slot, inner);
  }

  /// Draws all that comes before the layer, from the scene up, and gives the pen for its parent's children.
  /// Its ancestors are not finished yet, so they count without their filters and opacity.
  Pen draw_beneath(Batch& batch, Slot slot, const Pen& own) {
    const Slot parent = tree_.nodes[slot].parent;
    Pen pen = own.within(retained_[slot].to_parent.inverse().value_or(Homography()));
    if (parent != screen_slot) {
      const Pen outer = draw_beneath(batch, parent, pen);
      const Homography exact = pen.to_target;
      pen = pen_at(parent, outer);
      pen.to_target = exact;
      draw_backdrop(batch, parent, pen);
      if (retained_[parent].surface) pen.opacity = 1;
    } else if (frame_.scene) {
      if (!scene_) scene_ = sheets_.borrow(*frame_.scene);
      batch.draw(pen, Box::of(frame_.target.size), scene_, true);
    }
    draw_inside(batch, parent, pen, retained_[slot].index);
    return clipped(parent, pen);
  }

  void submit(Batch batch) {
    report_.quads += batch.quads().size();
    if (report_.quads > max_quads)
      fail(Code::limit, {}, fmt::format("a frame can draw {} boxes", max_quads),
           "each backdrop draws all that lies beneath it again, so use fewer that overlap");
    plan_.commands.emplace_back(std::move(batch));
  }

  // Pictures. Each does nothing if it is up to date.

  /// Null if the layer has no content.
  SheetRef painted(Slot slot) {
    Retained& kept = retained_[slot];
    if (std::exchange(kept.is_painted, true)) return kept.content;
    const LayerContent& content = tree_.nodes[slot].content;
    if (std::exchange(kept.content_kind, content.index()) != content.index()) kept.content.reset();
    std::vector<StyleWarning> warnings;
    if (!or_warn(warnings, "content", "content", [&] { paint(content, kept); })) kept.content.reset();
    tree_.warn(slot, std::move(warnings));
    return kept.content;
  }

  void paint(const LayerContent& content, Retained& kept) {
    const Size size = sheets_.fit(kept.outline.width, kept.outline.height);
    const double scale = frame_.scale * size.width / kept.outline.width;
    const Overloaded paint_kind{
        [&](std::monostate) {},
        [&](const FrameTexture& texture) { kept.content = sheets_.borrow(texture); },
        [&](const ImageRef& image) {
          const std::uint64_t before = sheets_.created();
          kept.content = sheets_.share(image);
          report_.painted += sheets_.created() - before;
        },
        [&](const ImagePainter& painter) {
          ++report_.painted;
          if (const Image image = painter(size, scale); image.size.area() > 0)
            sheets_.upload(kept.content, image);
          else
            kept.content.reset();
        },
        [&](const GpuPainter& painter) {
          ++report_.painted;
          sheets_.ensure(kept.content, size, painter.format, seen_in(painter.format, painter.space, painter.alpha));
          plan_.commands.emplace_back(HostPaint{&painter, kept.content, scale});
        },
    };
    std::visit(paint_kind, content);
  }

  SheetRef captured(Slot slot, Size size) {
    Surface& surface = *retained_[slot].surface;
    const bool is_new = sheets_.ensure_picture(surface.capture, size);
    Pen pen = pen_for(*surface.capture, surface.area);
    const Box all = pen.limit;
    Region damage;
    damage.add(is_new ? all : Box());
    for (const Box& box : surface.damage.boxes()) damage.add(pen.to_target(box) & all);
    surface.damage = {};
    if (damage.empty()) return surface.capture;

    const bool partly = damage.boxes().front() != all;
    Batch batch(surface.capture, partly);
    if (partly)
      for (const Box& box : damage.boxes()) batch.erase(box);
    for (const Box& box : damage.boxes()) {
      pen.limit = box;
      draw_inside(batch, slot, pen, retained_[slot].items.size());
      report_.redrawn_pixels += static_cast<std::size_t>(box.area());
    }
    ++report_.captures;
    submit(std::move(batch));
    return surface.capture;
  }

  SheetRef finished_surface(Slot slot) {
    Surface& surface = *retained_[slot].surface;
    if (surface.finished) return surface.finished;
    surface.unfiltered = captured(slot, sheets_.fit(surface.area.width(), surface.area.height()));
    if (surface.morph) surface.unfiltered = morphed(slot, surface, *surface.morph);
    return surface.finished = filtered(slot, FilterSlot::filter, surface.filtered, surface.unfiltered, surface.area);
  }

  SheetRef morphed(Slot slot, const Surface& surface, Morph& morph) {
    SheetRef from = morph.from;
    if (!from || morph.from_area != surface.area) {
      // It is the old box that is stretched onto the new one, not the old margins.
      sheets_.ensure_picture(morph.stretched, surface.capture->texture.size);
      Batch batch(morph.stretched, false);
      Pen pen = pen_for(*morph.stretched, surface.area);
      if (!morph.from_box.empty() && !surface.box.empty())
        pen = pen.within(Homography::between(morph.from_box, surface.box));
      if (from) batch.draw(pen, morph.from_area, from);
      submit(std::move(batch));
      from = morph.stretched;
    }
    const double progress = tree_.nodes[slot].animator.morph_progress().value_or(1);
    const filter::Canvas canvas = canvas_for(*surface.capture, surface.area);
    return run_filter(slot, FilterSlot::morph_filter, morph.blend, surface.capture,
                      [&](GraphRun& run, const filter::Chain& chain) {
                        const graph::Colored old = run.import(from);
                        return run.stages.add_morph(chain.front(), old, run.import(surface.capture), progress, canvas);
                      });
  }

  SheetRef finished_backdrop(Slot slot) {
    Backdrop& backdrop = *retained_[slot].backdrop;
    if (backdrop.finished) return backdrop.finished;
    if (!std::exchange(backdrop.is_gathered, true)) gather(slot, backdrop);
    return backdrop.finished =
               filtered(slot, FilterSlot::backdrop_filter, backdrop.filtered, backdrop.gathered, backdrop.area);
  }

  /// Beyond its edges the screen is mirrored. Transparency there would darken a blur, and repeating the last row
  /// would make it flash as a thin line scrolls by.
  void gather(Slot slot, Backdrop& backdrop) {
    const Box& area = backdrop.area;
    const Size size = sheets_.fit(area.width(), area.height());
    sheets_.ensure_picture(backdrop.gathered, size);
    Pen pen = pen_for(*backdrop.gathered, area);
    const Box all = pen.limit;
    const Homography from_screen = pen.to_target * backdrop.to_screen.inverse().value_or(Homography());
    // Inward, to the pixels that the screen covers whole.
    pen.limit = from_screen(Box::of(frame_.target.size)).grown(-0.999).rounded() & all;
    const bool mirrors = pen.limit != all && !pen.limit.empty();
    if (mirrors)
      sheets_.ensure_picture(backdrop.on_screen, size);
    else
      backdrop.on_screen.reset();

    Batch batch(mirrors ? backdrop.on_screen : backdrop.gathered, false);
    if (!pen.limit.empty()) draw_beneath(batch, slot, pen);
    submit(std::move(batch));
    ++report_.backdrops;
    report_.redrawn_pixels += size.area();
    if (!mirrors) return;
    Batch mirrored(backdrop.gathered, false);
    mirrored.draw({.limit = all}, Outline(all.right, all.bottom),
                  {.image = backdrop.on_screen, .image_box = all, .window = pen.limit});
    submit(std::move(mirrored));
  }

  // Filters.

  filter::Canvas canvas_for(const Sheet& sheet, const Box& area) const {
    const double density = sheet.texture.size.width / area.width();
    return {frame_.scale * density, static_cast<std::uint32_t>(std::round(-area.left * density)), frame_.time};
  }

  SheetRef filtered(Slot slot, FilterSlot which, Filtered& state, const SheetRef& input, const Box& area) {
    return run_filter(slot, which, state, input, [&](GraphRun& run, const filter::Chain& chain) {
      return run.stages.add_chain(chain, run.import(input), canvas_for(*input, area));
    });
  }

  /// Gives `input` if there is no chain, or none that can run.
  SheetRef run_filter(Slot slot, FilterSlot which, Filtered& state, const SheetRef& input,
                      const FilterRunner::Declare& declare) {
    const filter::Chain& chain = shown(slot).chain(which);
    if (chain.empty()) {
      state = {};
      return input;
    }
    FilterRunner::Outcome outcome = filters_.run(state, chain, input->texture.size, declare);
    if (outcome.error)
      tree_.warn(slot, {StyleWarning::in(which, "Shader", chain.front().filter->name, std::move(*outcome.error))});
    if (outcome.compiling) {
      constexpr Changes retry[] = {Change::filter, Change::backdrop, Change::morph};
      plan_.waiting.emplace_back(slot, retry[std::to_underlying(which)]);
    }
    if (!outcome.run) return input;
    report_.filter_passes += outcome.run->schedule->plan.passes.size();
    plan_.commands.emplace_back(std::move(outcome.run));
    return state.output;
  }

  LayerTree::State& tree_;
  std::vector<Retained>& retained_;
  const LayerFrame& frame_;
  LayerReport& report_;
  Sheets& sheets_;
  FilterRunner& filters_;
  SheetRef scene_;
  FramePlan plan_;
};

}  // namespace

FramePlan plan_frame(const Scenery& scenery, std::span<const Slot> stale_backdrops, Sheets& sheets,
                     FilterRunner& filters) {
  return FramePlanner(scenery, sheets, filters).run(stale_backdrops);
}

}  // namespace lacquer::layers
