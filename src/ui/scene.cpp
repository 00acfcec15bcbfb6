#include "ui/scene.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/text.h"
#include "ui/limits.h"
#include "ui/paint.h"

namespace lacquer::ui {
namespace {

constexpr std::size_t max_warnings = 1024;

bool is_layer_key(const std::string& key) { return std::ranges::binary_search(layer_style_keys(), key); }

/// The word that a message quotes last is the one at fault, as in "'blur' has no parameter 'size'".
std::string_view last_quoted(std::string_view message) {
  const std::vector<std::string_view> parts = split(message, '\'');
  return parts.size() < 3 ? "" : parts[parts.size() - 2];
}

}  // namespace

Scene::Scene(const FilterRegistry& filters, Fonts fonts, bool live, const Field& root, Size size)
    : tree(filters),
      library_(filters.library()),
      fonts_(std::move(fonts)),
      live_(live),
      width_(size.width),
      height_(size.height) {
  root_ = add(root, nullptr);
}

Scene::Node Scene::read_node(const Field& field) {
  Node node;
  node.where = Location(field.where().source, field.where().offset, 1);
  if (const auto type = field.find("type"))
    node.type = Type(type->one_of({"node", "text", "image"}));
  else
    node.type = field.find("text") ? Type::text : field.find("src") ? Type::image : Type::node;
  field.allow_only({"type", "id", "style", "text", "src", "children"});
  if (const auto id = field.find("id")) node.id = id->text();
  merge(node, field);
  if (node.type == Type::image) node.content = field.at("src");
  return node;
}

void Scene::merge(Node& node, const Field& field) {
  for (const auto& [key, type] : {std::pair("text", Type::text), std::pair("src", Type::image)}) {
    const auto content = field.find(key);
    if (!content) continue;
    if (node.type != type)
      fail(Code::bad_value, content->where_key(),
           fmt::format("only {} has '{}'", type == Type::text ? "a text" : "an image", key));
    node.content = content;
  }
  if (const auto style = field.find("style"))
    for (const Field& member : style->members()) {
      node.style.erase(member.key());
      if (!member.is_null()) node.style.emplace(member.key(), member);
    }
}

Box Scene::read_box(const Node& node) {
  Box box;
  const auto attempt = [&](const Field& field, const auto& read) {
    if (const Result<> done = capture(read); !done) complain({"style", field.key(), done.error()});
  };
  for (const auto& [key, member] : node.style)
    if (!is_layer_key(key)) attempt(member, [&] { box.read(member); });
  if (!node.content) return box;

  const Field& content = *node.content;
  attempt(content, [&] {
    if (node.type == Type::image) {
      const Result<ImageRef> image = library_.image(content.path());
      if (!image)
        fail(image.error().code, content.where(), fmt::format("{}: {}", content.string(), image.error().message));
      box.paint.image = *image;
      return;
    }
    if (content.text().size() > max_text_bytes)
      fail(Code::limit, content.where_key(), fmt::format("a text can have {} bytes", max_text_bytes));
    const auto family = node.style.find("fontFamily");
    box.paint.font =
        fonts_.find(box.font_family, box.font_weight, (family == node.style.end() ? content : family->second).where());
    box.paint.text = content.text();
  });
  return box;
}

std::unique_ptr<Scene::Node> Scene::add(const Field& field, Node* parent) {
  auto node = std::make_unique<Node>(read_node(field));
  node->parent = parent;
  node->depth = parent ? parent->depth + 1 : 1;
  if (node->depth > max_node_depth)
    fail(Code::limit, node->where, fmt::format("nodes can nest {} deep", max_node_depth));
  if (node_count() == max_nodes) fail(Code::limit, node->where, fmt::format("a tree can have {} nodes", max_nodes));
  if (by_id_.contains(node->id))
    fail(Code::bad_value, field.at("id").where(), fmt::format("another node has the id '{}'", node->id));

  node->layer = unwrap(tree.add(parent ? parent->layer : tree.root()), node->where);
  by_layer_[node->layer] = node.get();
  if (!node->id.empty()) by_id_[node->id] = node.get();
  try {
    restyle(*node);
    if (const auto children = field.find("children"))
      for (const Field& child : children->items()) node->children.push_back(add(child, node.get()));
  } catch (const Failure&) {
    forget(*node);
    throw;
  }
  return node;
}

void Scene::forget(const Node& node) {
  for (const auto& child : node.children) forget(*child);
  by_id_.erase(node.id);
  by_layer_.erase(node.layer);
  painted_area_ -= node.painted_area;
  unwrap(tree.remove(node.layer));
}

void Scene::replace_children(Node& node, const Field& children) {
  const std::vector<Field> items = children.items();
  const auto is_id = [](const Field& item) { return item.is_string() || item.is_number(); };
  std::unordered_map<const Node*, std::size_t> places;
  for (const auto& [place, item] : std::views::enumerate(items)) {
    if (!is_id(item)) continue;
    const Node& kept = find(item);
    if (kept.parent != &node || !places.emplace(&kept, place).second)
      fail(Code::bad_value, item.where(),
           fmt::format("'{}' is not a child of '{}', or is listed twice", kept.id, node.id));
  }
  std::erase_if(node.children,
                [&](const auto& child) { return !places.contains(child.get()) && (forget(*child), true); });
  for (const auto& [place, item] : std::views::enumerate(items))
    if (!is_id(item)) places[node.children.emplace_back(add(item, &node)).get()] = place;

  std::ranges::sort(node.children, {}, [&](const auto& child) { return places[child.get()]; });
  const std::vector<LayerId> before = tree.children(node.layer);
  for (auto moved = std::ranges::mismatch(node.children, before, {}, &Node::layer).in1; moved != node.children.end();
       ++moved)
    unwrap(tree.move((*moved)->layer, node.layer));
}

void Scene::restyle(Node& node) {
  std::vector<std::string> members;
  for (const auto& [key, member] : node.style)
    if (is_layer_key(key)) members.push_back(quoted_json(key) + ":" + to_json(member));
  std::vector<StyleWarning> malformed;
  const LayerStyle style = unwrap(parse_layer_style("{" + join(members) + "}", malformed), node.where);
  unwrap(tree.set_style(node.layer, style), node.where);
  for (LayerWarning& each : tree.take_warnings()) malformed.push_back(std::move(each.warning));
  for (StyleWarning& each : malformed) complain_of_layer(node, std::move(each));

  Box box = read_box(node);
  if (box.paint.border_width > 0) box.paint.radii = style.corner_radii;
  if (box.paint != node.box.paint) {
    const ImagePainter painter = std::bind_front(paint_box, box.paint);
    unwrap(tree.set_content(node.layer, box.paint.is_blank() ? LayerContent() : painter));
  }
  node.box = std::move(box);
  lay_out(node);
}

void Scene::lay_out(Node& node) {
  const LayerRect outer = node.parent ? *node.parent->rect : LayerRect{0, 0, width_, height_};
  const LayerRect rect = node.box.place(outer.width, outer.height, node.type != Type::node);
  const double area = node.box.paint.is_blank() ? 0 : rect.width * rect.height;
  if (area > 0 && std::max(rect.width, rect.height) > max_side)
    fail(Code::limit, node.where,
         fmt::format("this node is {:.0f}x{:.0f}; a painted one can have {} pixels a side", rect.width, rect.height,
                     max_side));
  if (painted_area_ + area - node.painted_area > max_painted_area)
    fail(Code::limit, node.where,
         fmt::format("gradients, borders, images and texts can cover {:.0f} pixels in all", max_painted_area));
  painted_area_ += area - std::exchange(node.painted_area, area);
  unwrap(tree.set_rect(node.layer, rect), node.where);
  const std::optional<LayerRect> before = std::exchange(node.rect, rect);
  if (before && (before->width != rect.width || before->height != rect.height))
    for (const auto& child : node.children) lay_out(*child);
}

void Scene::resize(double width, double height) {
  width_ = width;
  height_ = height;
  lay_out(*root_);
}

void Scene::change(const Field& change) {
  ++change_count;
  if (const auto name = change.find("shared")) {
    change.allow_only({"at", "shared", "value", "timing"});
    if (!change.find("value") && change.has("value")) return tree.forget_shared(name->string());
    std::optional<Timing> timing;
    if (const auto given = change.find("timing")) {
      const Result<Timing> parsed = parse_timing(to_json(*given));
      if (!parsed) fail(parsed.error().code, given->where(), parsed.error().message, parsed.error().hint);
      timing = *parsed;
    }
    return unwrap(tree.set_shared(name->string(), change.at("value").number(-1e30, 1e30), timing), change.where());
  }
  change.allow_only({"at", "id", "style", "text", "src", "children", "shared"});
  Node& node = find(change.at("id"));
  merge(node, change);
  restyle(node);
  if (const auto children = change.find("children")) replace_children(node, *children);
}

LayerRect Scene::measure(const Field& node) {
  // What is wrong with it is reported when it joins the tree.
  const std::size_t earlier = warnings.size();
  const Box box = read_box(read_node(node));
  warnings.resize(earlier);
  return box.place(max_side, max_side, true);
}

std::vector<Scene::Hit> Scene::locate(double x, double y, const std::optional<Field>& id) const {
  const Node* node = id && by_id_.contains(id->text()) ? by_id_.at(id->text()) : nullptr;
  if (const auto hit = id ? std::nullopt : tree.hit_test(x, y); hit && by_layer_.contains(hit->layer))
    node = by_layer_.at(hit->layer);
  std::vector<Hit> path;
  for (; node; node = node->parent) {
    const LayerHit at = tree.locate(node->layer, x, y).value_or(LayerHit());
    if (!node->id.empty()) path.push_back({node->id, at.x, at.y});
  }
  return path;
}

Scene::Node& Scene::find(const Field& id) const {
  if (const auto found = by_id_.find(id.text()); found != by_id_.end()) return *found->second;
  std::vector known = std::ranges::to<std::vector>(std::views::keys(by_id_));
  std::ranges::sort(known);
  fail(Code::unknown_name, id.where(), fmt::format("no node has the id '{}' at this time", id.text()),
       suggest(id.text(), known));
}

void Scene::complain(StyleWarning warning) {
  if (!live_) throw Failure(std::move(warning.cause));
  if (warnings.size() < max_warnings) warnings.push_back(std::move(warning));
}

/// The layer tree knows nothing of files, so the place is found from what its warning names.
void Scene::complain_of_layer(const Node& node, StyleWarning warning) {
  const Diagnostic& cause = warning.cause;
  Location where = node.where;
  std::pair best(false, false);
  for (const auto& [key, member] : node.style) {
    if (!is_layer_key(key)) continue;
    Location place = member.place_of(last_quoted(cause.message));
    if (place.offset == member.where().offset && !member.is_string()) place = member.place_of(warning.value);
    const bool quotes_it =
        place.offset != member.where().offset || (member.is_string() && member.string() == warning.value);
    const std::pair fit(warning.kind.starts_with(key) || warning.value == key, quotes_it);
    if (fit > best) std::tie(best, where) = std::pair(fit, place);
  }
  warning.cause = diagnose(cause.code, where, cause.message, cause.hint);
  complain(std::move(warning));
}

}  // namespace lacquer::ui
