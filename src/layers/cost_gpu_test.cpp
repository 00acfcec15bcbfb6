// What the compositor does not draw, and that leaving it out never shows.

#include <random>

#include "layers/compositor_test.h"

namespace lacquer::testing {
namespace {

std::string tinted(double amount) {
  return fmt::format(R"({{"backgroundColor": "#39f", "filter": {{"name": "sepia", "params": {{"amount": {}}}}}}})",
                     amount);
}

/// Ten cached rows of a hundred filtered cells.
struct Thousand : Stage {
  Thousand() : Stage({400, 40}) {
    for (int y = 0; y < 10; ++y) {
      rows.push_back(add({0, y * 4.0, 400, 4}, R"({"cache": "always"})"));
      for (int x = 0; x < 100; ++x) cells.push_back(add(rows.back(), {x * 4.0, 0, 4, 4}, tinted(x / 99.0)));
    }
    first = draw();
  }

  std::vector<LayerId> rows;
  std::vector<LayerId> cells;
  LayerReport first;
};

TEST(Cost, OfAThousandLayersIsThatOfWhatChanges) {
  Thousand stage;
  EXPECT_EQ(stage.first.filter_passes, 1000);
  // Each of them had its own uniforms.
  const Rgba none = stage.at(0, 39);
  const Rgba full = stage.at(399, 39);
  EXPECT_NEAR(none[2], 1, half_error);
  for (int x = 0; x < 100; ++x)
    EXPECT_NEAR(stage.at(4 * x, x % 40)[2], std::lerp(none[2], full[2], x / 99.0), half_error);

  const std::uint64_t created = stage.compositor.stats().created;
  stage.set(stage.cells[7], tinted(7 / 99.0));
  unwrap(stage.tree.set_rect(stage.rows[0], {0, 0, 400, 4}));
  const LayerReport still = stage.draw(1);
  EXPECT_EQ(still.visited + still.captures + still.quads + still.filter_passes, 0);
  EXPECT_EQ(stage.compositor.stats().created, created);

  stage.set(stage.cells[555], tinted(0));
  const LayerReport refiltered = stage.draw(2);
  EXPECT_EQ(refiltered.visited, 3);  // The root, the row and the cell.
  EXPECT_EQ(refiltered.filter_passes, 1);
  EXPECT_EQ(refiltered.captures, 2);  // The row's and the screen's.
  EXPECT_EQ(refiltered.redrawn_pixels, 2 * 16);
  EXPECT_EQ(refiltered.quads, 4);  // Each erases, then draws.

  unwrap(stage.tree.invalidate(stage.cells[0]));
  unwrap(stage.tree.invalidate(stage.cells[999]));
  const LayerReport far_apart = stage.draw(3);
  EXPECT_EQ(far_apart.filter_passes, 2);
  EXPECT_EQ(far_apart.redrawn_pixels, 2 * 3 * 16);

  unwrap(stage.tree.set_rect(stage.rows[3], {7, 9, 400, 4}));
  stage.set(stage.rows[3], R"({"cache": "always", "opacity": 0.5, "transform3d": {"rotateZ": 5}})");
  const LayerReport moved = stage.draw(4);
  EXPECT_EQ(moved.visited, 2);
  EXPECT_EQ(moved.captures, 1);
  EXPECT_EQ(moved.filter_passes, 0);

  unwrap(stage.tree.remove(stage.cells[950]));
  EXPECT_EQ(stage.draw(5).redrawn_pixels, 2 * 16);
}

TEST(Cost, OfSevenColourFiltersIsOnePass) {
  Stage stage({8, 8});
  stage.add({0, 0, 8, 8}, R"({"backgroundColor": "#39f", "filter": [{"name": "brightness"}, {"name": "contrast"},
      {"name": "saturate"}, {"name": "grayscale"}, {"name": "sepia"}, {"name": "invert"}, {"name": "hueRotate"}]})");
  EXPECT_EQ(stage.draw().filter_passes, 1);
}

TEST(Cost, OfABackdropFollowsOnlyWhatLiesBeneathIt) {
  const Image pixels = noise({128, 32}, 1, true);
  const HostTexture scene(pixels, WGPUTextureFormat_RGBA16Float);
  const HostTexture target(pixels, WGPUTextureFormat_RGBA16Float);
  Stage stage(pixels.size);
  const std::string white = R"({"backgroundColor": "#fff"})";
  const LayerId near = stage.add({34, 0, 4, 4}, white);
  const LayerId far = stage.add({100, 0, 4, 4}, white);
  const LayerId panel = stage.add({0, 0, 32, 32}, R"({"backdropFilter": {"name": "blur", "params": {"radius": 4}}})");
  const LayerId label = stage.add(panel, {4, 4, 8, 8}, white);
  const LayerId above = stage.add({8, 8, 8, 8}, white);
  const auto gathers = [&](bool scene_changed) {
    return record(stage, target, {.scene = scene.described(), .scene_changed = scene_changed}).backdrops;
  };
  EXPECT_EQ(gathers(false), 1);
  for (const LayerId layer : {far, panel, label, above}) unwrap(stage.tree.invalidate(layer));
  EXPECT_EQ(gathers(false), 0);
  unwrap(stage.tree.invalidate(near));
  EXPECT_EQ(gathers(false), 1);
  EXPECT_EQ(gathers(true), 1);

  // Neighbours that only touch do not lie beneath each other.
  const std::string inverted = R"({"backdropFilter": {"name": "invert"}})";
  const LayerId left = stage.add({64, 0, 8, 8}, inverted);
  stage.add({72, 0, 8, 8}, inverted);
  EXPECT_EQ(gathers(false), 2);
  stage.set(left, R"({"backdropFilter": {"name": "sepia"}})");
  const LayerReport report = record(stage, target, {.scene = scene.described(), .scene_changed = false});
  EXPECT_EQ(report.backdrops, 0);
  EXPECT_EQ(report.visited, 2);
}

TEST(Memory, IsFlatUnderResizesAndChurn) {
  Stage stage({64, 64});
  const LayerId resized = stage.add(
      {}, R"({"backgroundColor": "#39f8", "filter": {"name": "shadow"}, "backdropFilter": {"name": "invert"}})");
  const auto run = [&](int first, int last) {
    for (int frame = first; frame < last; ++frame) {
      const auto side = static_cast<std::uint32_t>(20 + frame % 50);
      stage.image.size = {side, side};
      unwrap(stage.tree.set_rect(resized, {2, 2, side / 2.0, side / 3.0}));
      const LayerId visitor = stage.add({0, 0, 8, 8}, tinted(0.5));
      unwrap(stage.tree.set_content(visitor, std::make_shared<const Image>(noise({4, 4}, frame))));
      stage.draw(frame);
      unwrap(stage.tree.remove(visitor));
    }
    return stage.compositor.stats();
  };
  const RendererStats early = run(0, 50);
  const RendererStats late = run(50, 150);
  EXPECT_EQ(late.objects, early.objects);
  EXPECT_EQ(late.pool_bytes, early.pool_bytes);

  unwrap(stage.tree.remove(resized));
  for (int frame = 0; frame < 8; ++frame) stage.draw();
  EXPECT_EQ(stage.compositor.stats().pool_bytes, (2 * stage.image.size.area() + 1) * 8);  // Target, picture, blank.
}

TEST(Memory, StaysWithinItsBudgetWhileALongListScrolls) {
  constexpr std::size_t row_bytes = 16 * 16 * 8;
  Stage stage({16, 16}, {.offline = true, .cache_bytes = 10 * row_bytes, .max_bytes = 14 * row_bytes});
  const LayerId list = stage.add({});
  for (int row = 0; row < 50; ++row)
    stage.add(list, {0, 16.0 * row, 16, 16}, R"({"cache": "always", "backgroundColor": "#0f0"})");
  for (int step = 0; step < 100; ++step) {
    unwrap(stage.tree.set_rect(list, {0, -16.0 * (step % 50), 16, 800}));
    stage.draw();
    ASSERT_TRUE(stage.shows(8, 8, {0, 1, 0, 1}));
    ASSERT_LE(stage.compositor.stats().pool_bytes, 11 * row_bytes);
  }
  const LayerId vast = stage.add({0, 0, 100, 100}, R"({"cache": "always"})");
  EXPECT_FAILURE(stage.draw(), "MB of textures");
  unwrap(stage.tree.remove(vast));
  stage.draw();
  EXPECT_TRUE(stage.shows(8, 8, {0, 1, 0, 1}));
}

/// Edits trees at random. Two of these with one seed do the same.
class Editor {
 public:
  Editor(LayerTree& tree, unsigned seed) : tree_(tree), random_(seed), layers_{tree.root()} {}

  void edit() {
    const LayerId layer = any_layer();
    // An edit that the tree refuses, such as moving the root, is an edit too.
    switch (below(layers_.size() < 12 ? 4 : 9)) {
      case 0: std::ignore = tree_.set_rect(layer, any_rect()); break;
      case 1: unwrap(tree_.set_style_json(layer, any_style())); break;
      case 4: std::ignore = tree_.remove(layer); break;
      case 5: std::ignore = tree_.move(layer, any_layer()); break;
      case 6: {
        const LayerId other = any_layer();
        std::ignore = tree_.move(layer, tree_.parent(other).value_or(other), other);
        break;
      }
      case 7:
        unwrap(tree_.set_content(layer, below(3) ? std::make_shared<const Image>(noise({5, 5}, random_())) : nullptr));
        break;
      default:
        layers_.push_back(unwrap(tree_.add(below(2) ? layer : tree_.root(), any_rect())));
        unwrap(tree_.set_style_json(layers_.back(), any_style()));
    }
    std::erase_if(layers_, [&](LayerId each) { return !tree_.contains(each); });
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  LayerId any_layer() { return layers_[below(layers_.size())]; }
  LayerRect any_rect() {
    const auto length = [&](std::size_t most) { return static_cast<double>(below(2 * most)) / 2; };
    return {length(60) - 10, length(60) - 10, length(40), length(40)};
  }
  std::string any_style() {
    constexpr std::string_view parts[] = {R"("opacity": 0.6)",
                                          R"("opacity": 0)",
                                          R"("groupAlpha": false, "opacity": 0.7)",
                                          R"("overflow": "hidden")",
                                          R"("borderRadius": 9)",
                                          R"("cache": "always")",
                                          R"("filter": {"name": "invert"})",
                                          R"("filter": {"name": "blur", "params": {"radius": 3}})",
                                          R"("backdropFilter": {"name": "invert"})",
                                          R"("backdropFilter": {"name": "blur", "params": {"radius": 3}})",
                                          R"("transform3d": {"perspective": 200, "rotateY": 30, "rotateZ": 20})",
                                          R"("transform3d": {"scale": 1.7})"};
    std::string style = fmt::format(R"({{"backgroundColor": "#{:04x}")", below(4) ? below(0x10000) : 0);
    for (std::size_t count = below(3); count > 0; --count) {
      const std::string_view part = parts[below(std::size(parts))];
      const auto has = [&](std::string_view key) { return part.contains(key) && style.contains(key); };
      if (!has(part.substr(0, part.find(':'))) && !has("opacity")) style += fmt::format(", {}", part);
    }
    return style + "}";
  }

  LayerTree& tree_;
  std::mt19937 random_;
  std::vector<LayerId> layers_;
};

TEST(Caching, NeverChangesThePicture) {
  Stage cached({80, 80}, {.offline = true, .cache_bytes = 1 << 18});
  Stage fresh(cached.image.size);
  for (unsigned seed = 0; seed < 4; ++seed) {
    cached.tree = LayerTree();
    fresh.tree = LayerTree();
    Editor one(cached.tree, seed);
    Editor other(fresh.tree, seed);
    for (unsigned frame = 0; frame < 80; ++frame) {
      for (unsigned edit = 0; edit <= frame % 3; ++edit) {
        one.edit();
        other.edit();
      }
      const double scale = frame < 70 ? 1 : 1.25;
      cached.draw(0, scale);
      LayerTree empty;  // Drawing another tree makes a compositor forget all.
      unwrap(fresh.compositor.render(empty, fresh.image));
      fresh.draw(0, scale);
      ASSERT_TRUE(alike(cached.image, fresh.image, 0)) << "seed " << seed << ", frame " << frame;
    }
  }
}

TEST(Compositor, RefusesBadFramesAndRecoversFromAPainterThatThrows) {
  Stage stage({8, 8});
  const HostTexture target(noise({8, 8}, 0), WGPUTextureFormat_RGBA16Float);
  EXPECT_FAILURE(record(stage, target, {.scene = target.described()}), "different textures");
  EXPECT_FAILURE(record(stage, target, {.scale = 0}), "the scale must be");
  EXPECT_TRUE(fails_with(stage.compositor.record(nullptr, stage.tree, {}), "is null"));

  const LayerId layer = stage.add({0, 0, 8, 8}, R"({"backgroundColor": "#f00", "cache": "always"})");
  unwrap(stage.tree.set_content(layer, GpuPainter{[](const LayerCanvas&) { throw std::runtime_error("host"); }}));
  EXPECT_THROW(stage.draw(), std::runtime_error);
  unwrap(stage.tree.set_content(layer, {}));
  stage.draw();
  EXPECT_TRUE(stage.shows(4, 4, {1, 0, 0, 1}));

  unwrap(stage.compositor.prepare(stage.tree, {.target = target.described()}, {.builtins = {{"nothing"}}}));
  EXPECT_EQ(stage.tree.take_warnings().at(0).warning.kind, "precompileFilters");
}

}  // namespace
}  // namespace lacquer::testing
