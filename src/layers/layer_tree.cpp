// The public face of the tree: it checks what the host gives, and answers questions about points.

#include <cmath>

#include "base/overloaded.h"
#include "base/pixels.h"
#include "gpu/format.h"
#include "layers/tree.h"

namespace lacquer {
namespace {

using layers::Node;
using layers::Point;
using layers::root_slot;
using layers::screen_slot;
using layers::Slot;

void check_rect(const LayerRect& rect) {
  for (const double number : {rect.x, rect.y, rect.width, rect.height})
    if (!(std::abs(number) <= LayerTree::max_coordinate))
      fail(Code::limit, {},
           fmt::format("a layer's position and size must be within {:.0f} pixels, not {}", LayerTree::max_coordinate,
                       number));
  if (rect.width < 0 || rect.height < 0)
    fail(Code::bad_value, {}, fmt::format("a layer cannot be {} by {} pixels", rect.width, rect.height));
}

Slot below_root(Slot slot, std::string_view verb) {
  if (slot == root_slot) fail(Code::bad_value, {}, fmt::format("the root cannot be {}", verb));
  return slot;
}

/// Content with nothing to show becomes none.
LayerContent checked(LayerContent content) {
  const bool shows = std::visit(
      Overloaded{
          [](std::monostate) { return false; },
          [](const ImageRef& image) {
            if (image) check_pixels(*image);
            return image && image->size.area() > 0;
          },
          [](const ImagePainter& paint) { return paint != nullptr; },
          [](const GpuPainter& painter) {
            gpu::format_info(painter.format);
            return painter.paint != nullptr;
          },
          [](const FrameTexture& texture) {
            if (!texture.view || texture.size.area() == 0 || !(texture.usage & WGPUTextureUsage_TextureBinding))
              fail(Code::bad_value, {}, "a layer's texture needs a view, a size and the usage TextureBinding");
            gpu::format_info(texture.format);
            return true;
          },
      },
      content);
  return shows ? std::move(content) : LayerContent();
}

/// Painters cannot be compared, so they always count as new.
bool same_content(const LayerContent& a, const LayerContent& b) {
  return std::visit(Overloaded{
                        [](std::monostate, std::monostate) { return true; },
                        [](const ImageRef& one, const ImageRef& other) { return one == other; },
                        [](const FrameTexture& one, const FrameTexture& other) {
                          return one.view == other.view && one.space == other.space && one.alpha == other.alpha;
                        },
                        [](const auto&, const auto&) { return false; },
                    },
                    a, b);
}

/// From the parent's box into the layer's own.
std::optional<Point> enter(const Node& node, Point point) {
  const auto& [x, y, width, height] = node.rect;
  const std::optional<layers::Homography> inward = node.to_parent({x, y, x + width, y + height}, 1).inverse();
  return inward ? (*inward)(point) : std::nullopt;
}

std::optional<LayerHit> hit_within(const LayerTree::State& tree, Slot slot, Point in_parent) {
  const Node& node = tree.nodes[slot];
  const std::optional<Point> point = enter(node, in_parent);
  if (!point) return {};
  const bool is_root = slot == root_slot;
  const bool inside = layers::Outline(node.rect.width, node.rect.height, node.animator.radii()).contains(*point);
  if (!inside && !is_root && node.animator.style().clip) return {};
  for (Slot child = node.top_child; child != screen_slot; child = tree.nodes[child].below)
    if (std::optional<LayerHit> hit = hit_within(tree, child, *point)) return hit;
  if (!inside || is_root || !node.animator.style().takes_pointer) return {};
  return LayerHit{tree.id_of(slot), point->x, point->y};
}

std::optional<Point> locate_in(const LayerTree::State& tree, Slot slot, Point on_screen) {
  if (slot == screen_slot) return on_screen;
  const std::optional<Point> in_parent = locate_in(tree, tree.nodes[slot].parent, on_screen);
  return in_parent ? enter(tree.nodes[slot], *in_parent) : std::nullopt;
}

}  // namespace

LayerTree::LayerTree(FilterRegistry filters) : state_(std::make_unique<State>(std::move(filters))) {}
LayerTree::~LayerTree() = default;
LayerTree::LayerTree(LayerTree&&) noexcept = default;
LayerTree& LayerTree::operator=(LayerTree&&) noexcept = default;

LayerId LayerTree::root() const { return state_->id_of(root_slot); }

Result<LayerId> LayerTree::add(LayerId parent, const LayerRect& rect, const LayerStyle& style) {
  return capture([&] {
    check_rect(rect);
    const Slot slot = state_->create(state_->slot_of(parent));
    state_->set_rect(slot, rect);
    state_->set_style(slot, style, true);
    return state_->id_of(slot);
  });
}

Result<> LayerTree::move(LayerId layer, LayerId parent, std::optional<LayerId> before) {
  return capture([&] {
    state_->move(below_root(state_->slot_of(layer), "moved"), state_->slot_of(parent),
                 before ? state_->slot_of(*before) : screen_slot);
  });
}

Result<> LayerTree::remove(LayerId layer) {
  return capture([&] { state_->remove(below_root(state_->slot_of(layer), "removed")); });
}

Result<> LayerTree::set_rect(LayerId layer, const LayerRect& rect) {
  return capture([&] {
    check_rect(rect);
    state_->set_rect(below_root(state_->slot_of(layer), "given a box: it has the target's"), rect);
  });
}

Result<> LayerTree::set_style(LayerId layer, const LayerStyle& style) {
  return capture([&] {
    const Slot slot = state_->slot_of(layer);
    if (style != state_->nodes[slot].animator.style()) state_->set_style(slot, style, false);
  });
}

Result<> LayerTree::set_style_json(LayerId layer, std::string_view json) {
  return capture([&] {
    const Slot slot = state_->slot_of(layer);
    std::vector<StyleWarning> warnings;
    const LayerStyle style = unwrap(parse_layer_style(json, warnings));
    state_->warn(slot, std::move(warnings));
    unwrap(set_style(layer, style));
  });
}

Result<> LayerTree::set_content(LayerId layer, LayerContent content) {
  return capture([&] {
    const Slot slot = state_->slot_of(layer);
    Node& node = state_->nodes[slot];
    LayerContent next = checked(std::move(content));
    if (same_content(next, node.content)) return;
    const auto* texture = std::get_if<FrameTexture>(&next);
    node.held_view = gpu::TextureView::share(texture ? texture->view : nullptr);
    node.content = std::move(next);
    state_->touch(slot, layers::Change::content);
  });
}

Result<> LayerTree::invalidate(LayerId layer) {
  return capture([&] { state_->touch(state_->slot_of(layer), layers::Change::content); });
}

Result<> LayerTree::set_shared(std::string_view name, double value, const std::optional<Timing>& timing) {
  return capture([&] { state_->set_shared(name, value, timing); });
}

void LayerTree::forget_shared(std::string_view name) { state_->forget_shared(name); }

Result<> LayerTree::advance(double time) {
  return capture([&] { state_->advance(time); });
}

bool LayerTree::animating() const { return !state_->moving.empty() || !state_->moving_numbers.empty(); }

std::optional<LayerHit> LayerTree::hit_test(double x, double y) const { return hit_within(*state_, root_slot, {x, y}); }

std::optional<LayerHit> LayerTree::locate(LayerId layer, double x, double y) const {
  const std::optional<Slot> slot = state_->find(layer);
  const std::optional<Point> point = slot ? locate_in(*state_, *slot, {x, y}) : std::nullopt;
  if (!point) return {};
  return LayerHit{layer, point->x, point->y};
}

bool LayerTree::contains(LayerId layer) const { return state_->find(layer).has_value(); }

std::optional<LayerId> LayerTree::parent(LayerId layer) const {
  const std::optional<Slot> slot = state_->find(layer);
  if (!slot || *slot == root_slot) return {};
  return state_->id_of(state_->nodes[*slot].parent);
}

std::vector<LayerId> LayerTree::children(LayerId layer) const {
  std::vector<LayerId> found;
  const std::optional<Slot> slot = state_->find(layer);
  if (!slot) return found;
  for (Slot child = state_->nodes[*slot].bottom_child; child != screen_slot; child = state_->nodes[child].above)
    found.push_back(state_->id_of(child));
  return found;
}

std::size_t LayerTree::size() const { return state_->count; }

std::vector<LayerWarning> LayerTree::take_warnings() { return std::exchange(state_->warnings, {}); }

}  // namespace lacquer
