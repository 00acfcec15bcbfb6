#include "layers/tree.h"

#include <cmath>
#include <numbers>
#include <random>

#include "testing/errors.h"

namespace lacquer::layers {
namespace {

using testing::fails_with;

/// A tree with one layer that has been through a frame, so that its styles no longer snap.
struct OneLayer {
  explicit OneLayer(std::string_view json = "{}") {
    set(json);
    unwrap(tree.advance(0));
  }

  void set(std::string_view json) { unwrap(tree.set_style_json(layer, json)); }
  const Animator& animator() const { return tree.state().nodes[tree.state().slot_of(layer)].animator; }
  const Appearance& at(double time) {
    unwrap(tree.advance(time));
    return animator().shown();
  }
  std::vector<std::string> warning_kinds() {
    std::vector<std::string> kinds;
    for (const LayerWarning& each : tree.take_warnings()) kinds.push_back(each.warning.kind);
    return kinds;
  }

  LayerTree tree;
  LayerId layer = unwrap(tree.add(tree.root(), {10, 20, 100, 50}));
};

std::vector<double> value_of(const filter::Resolved& entry, std::string_view name) {
  const auto& params = entry.filter->params;
  return entry.values.at(std::ranges::find(params, name, &Param::name) - params.begin()).numbers;
}

TEST(LayerTree, KeepsChildrenInOrderThroughMovesAndRemovals) {
  LayerTree tree;
  const LayerId a = unwrap(tree.add(tree.root()));
  const LayerId b = unwrap(tree.add(tree.root()));
  const LayerId c = unwrap(tree.add(tree.root()));
  unwrap(tree.move(c, tree.root(), a));
  EXPECT_EQ(tree.children(tree.root()), (std::vector{c, a, b}));
  unwrap(tree.move(a, b));
  EXPECT_EQ(tree.children(tree.root()), (std::vector{c, b}));
  EXPECT_EQ(tree.parent(a), b);
  EXPECT_TRUE(fails_with(tree.move(b, a), "inside itself"));
  EXPECT_TRUE(fails_with(tree.move(c, tree.root(), a), "not a child"));
  EXPECT_TRUE(fails_with(tree.remove(tree.root()), "the root cannot be removed"));

  unwrap(tree.remove(b));
  EXPECT_EQ(tree.size(), 2);
  const LayerId reused = unwrap(tree.add(c));
  EXPECT_TRUE(reused != a && reused != b);
  for (const LayerId gone : {a, b, LayerId{}, LayerId{12345}}) {
    EXPECT_FALSE(tree.contains(gone));
    EXPECT_TRUE(fails_with(tree.set_rect(gone, {}), "not in the tree"));
  }
}

TEST(LayerTree, RefusesWhatIsPastItsLimits) {
  LayerTree tree;
  LayerId deepest = tree.root();
  for (std::size_t depth = 0; depth < LayerTree::max_depth; ++depth) deepest = unwrap(tree.add(deepest));
  EXPECT_TRUE(fails_with(tree.add(deepest), "at most 256 deep"));
  const LayerId pair = unwrap(tree.add(tree.root()));
  const LayerId inner = unwrap(tree.add(pair));
  EXPECT_TRUE(fails_with(tree.move(pair, *tree.parent(deepest)), "at most 256 deep"));
  EXPECT_TRUE(tree.move(inner, *tree.parent(deepest)));

  EXPECT_TRUE(fails_with(tree.set_rect(pair, {0, 0, -1, 1}), "cannot be -1 by 1"));
  EXPECT_TRUE(fails_with(tree.set_rect(pair, {NAN, 0, 1, 1}), "must be within"));
  EXPECT_TRUE(
      fails_with(tree.set_content(pair, std::make_shared<const Image>(Size{2, 2})), "a 2x2 image needs 16 bytes"));
  EXPECT_TRUE(fails_with(tree.set_content(pair, FrameTexture()), "needs a view"));
  EXPECT_TRUE(fails_with(tree.advance(INFINITY), "not a finite number"));
  EXPECT_TRUE(fails_with(tree.set_style_json(pair, "[1]"), "must be a JSON object"));
  EXPECT_TRUE(fails_with(tree.set_style_json(pair, "{\"filter\":"), "is not JSON"));
  EXPECT_TRUE(fails_with(tree.set_style_json(pair, std::string(100'000, '[')), "can nest 256 deep"));

  while (tree.size() < LayerTree::max_layers) unwrap(tree.add(pair));
  EXPECT_TRUE(fails_with(tree.add(pair), "at most 100000 layers"));
}

TEST(LayerStyle, JsonMeansTheSameAsValues) {
  std::vector<StyleWarning> warnings;
  const LayerStyle parsed =
      unwrap(parse_layer_style("\xEF\xBB\xBF"
                               R"({
    "filter": [{"name": "blur", "params": {"radius": {"animated": "r", "seed": 8}}}],
    "morphFilter": {"key": 2.0, "name": "crossfade"}, "opacity": "0.5", "groupAlpha": false, "cache": "Always",
    "transform3d": {"scaleX": 3, "scale": 2, "rotateY": "0.25turn", "origin": {"x": "25%", "y": "6px"}},
    "backgroundColor": "#f00", "borderRadius": [1, 2, "3px", 4], "overflow": "hidden", "pointerEvents": "none",
    "transition": {"filter": {"duration": "0.2s", "delay": 50, "easing": "easeOut"}, "opacity": {"damping": 4}},
    "backdropFilter": null, "padding": 16})",
                               warnings));
  const LayerStyle expected{
      .filter = {{"blur", {{"radius", 8}}}},
      .morph_filter = MorphStyle{"2", {"crossfade"}},
      .opacity = 0.5,
      .group_alpha = false,
      .transform3d =
          Transform3d{
              .rotate_y = 90, .scale_x = 3, .scale_y = 2, .origin_x = 0.25, .origin_y = 0, .origin_offset_y = 6},
      .cache = CacheMode::always,
      .background = "#f00",
      .corner_radii = {1, 2, 3, 4},
      .clip = true,
      .takes_pointer = false,
      .transition = {.filter = Timing{0.2, 0.05, Easing::ease_out}, .opacity = Timing{.spring = Spring{.damping = 4}}},
      .bindings = {{"filter[0].radius", "r"}}};
  EXPECT_TRUE(parsed == expected);
  EXPECT_TRUE(warnings.empty());
  EXPECT_TRUE(std::ranges::is_sorted(layer_style_keys()));
}

TEST(LayerStyle, EachFaultWarnsWithItsKindAndTheRestApplies) {
  const std::pair<std::string, std::string> cases[] = {
      {R"("filter": {"name": "blurr"})", "filterUnknown"},
      {R"("filter": {"name": "blur", "params": {"radius": "50%"}})", "filterParams"},
      {R"("filter": {"name": "crossfade"})", "filterParams"},
      {R"("filter": [7])", "filterParams"},
      {R"("filter": true)", "filterParams"},
      {R"("backdropFilter": {"name": "nothing"})", "backdropFilterUnknown"},
      {R"("backdropFilter": {"params": {"radius": {"animated": "x"}}})", "backdropFilterParams"},
      {R"("morphFilter": {"key": 1, "name": "nothing"})", "morphFilterUnknown"},
      {R"("morphFilter": {"key": 1, "name": "blur"})", "morphFilterParams"},
      {R"("morphFilter": {"name": "crossfade"})", "morphFilterParams"},
      {R"("filter": {"name": "blur", "params": {"size": {"animated": "x"}}})", "filterBinding"},
      {R"("backdropFilter": {"name": "shadow", "params": {"color": {"animated": "x"}}})", "backdropFilterBinding"},
      {R"("morphFilter": {"key": 1, "name": "linearWipe", "params": {"angle":
          {"animated": {"shared": "x", "input": [1, 0], "output": [0, 1]}}}})",
       "morphFilterBinding"},
      {R"("opacity": {"animated": 3})", "styleBinding"},
      {R"("opacity": "faint")", "opacity"},
      {R"("cache": "sometimes")", "cache"},
      {R"("transform3d": {"rotate": 3})", "transform3d"},
      {R"("transition": {"filter": {"damping": 0}})", "transition"},
      {R"("transition": {"filter": {"duration": "2 days"}})", "transition"},
      {R"("borderRadius": -1)", "borderRadius"},
  };
  for (const auto& [member, kind] : cases) {
    OneLayer one("{" + member + R"(, "backgroundColor": "#fff"})");
    EXPECT_EQ(one.warning_kinds(), std::vector{kind}) << member;
    EXPECT_EQ(one.at(0).background[3], 1) << member;
  }
  OneLayer one(R"({"filter": [{"name": "nothing"}, {"name": "blur", "params": {"radius": {"animated": "r"}}}]})");
  unwrap(one.tree.set_shared("r", 5));
  EXPECT_EQ(value_of(one.at(0).filter.at(0), "radius")[0], 5);
}

TEST(Timing, CurvesAreCubicAndWaitForTheirDelay) {
  const auto at = [](Easing easing, double seconds) { return progress_after({2, 1, easing}, seconds); };
  EXPECT_EQ(at(Easing::linear, 0.5), 0);
  EXPECT_EQ(at(Easing::linear, 1.5), 0.25);
  EXPECT_EQ(at(Easing::ease_in, 2), 0.125);
  EXPECT_EQ(at(Easing::ease_out, 2), 0.875);
  EXPECT_EQ(at(Easing::ease_in_out, 1.5), 0.0625);
  EXPECT_EQ(at(Easing::ease_in_out, 2.5), 0.9375);
  EXPECT_FALSE(at(Easing::linear, 3));
}

TEST(Timing, SpringsFollowNewtonsLawAndComeToRest) {
  for (const Spring spring : {Spring{}, Spring{100, 20, 1}, Spring{80, 40, 2}, Spring{400, 4, 0.5}}) {
    constexpr double step = 1e-5;
    double position = 0;
    double speed = 0;
    for (int i = 1; i <= 60'000; ++i) {
      speed += step * (spring.stiffness * (1 - position) - spring.damping * speed) / spring.mass;
      position += step * speed;
      if (i % 5000 != 0) continue;
      EXPECT_NEAR(progress_after({.spring = spring}, i * step).value_or(1), position, 1e-3) << spring.damping;
    }
    EXPECT_FALSE(progress_after({.spring = spring}, 10));
  }
}

TEST(Transition, StartsAtTheNextFrameResumesFromTheScreenAndEndsExactly) {
  OneLayer one;
  one.set(R"({"opacity": 0, "transition": {"opacity": {"duration": 1000}}})");
  EXPECT_EQ(one.at(50).opacity, 1);
  EXPECT_EQ(one.at(50.5).opacity, 0.5);
  one.set(R"({"opacity": 0, "cache": "always", "transition": {"opacity": {"duration": 1000}}})");
  EXPECT_EQ(one.at(50.75).opacity, 0.25);
  one.set(R"({"opacity": 0.75, "transition": {"opacity": {"duration": 2000}}})");
  EXPECT_EQ(one.at(50.75).opacity, 0.25);
  EXPECT_EQ(one.at(51.75).opacity, 0.5);
  EXPECT_TRUE(one.tree.animating());
  EXPECT_EQ(one.at(60).opacity, 0.75);
  EXPECT_FALSE(one.tree.animating());
  one.set(R"({"opacity": 0.1})");
  EXPECT_EQ(one.at(60).opacity, 0.1);

  EXPECT_EQ(OneLayer(R"({"opacity": 0, "transition": {"opacity": {}}})").at(0).opacity, 0);
}

TEST(Transition, LeavesForNoChainNoTransformAndNoColourGradually) {
  OneLayer one(R"({"filter": {"name": "blur", "params": {"radius": 20}}, "backgroundColor": "#f00",
                   "transform3d": {"perspective": 500, "rotateY": 80}})");
  one.set(R"({"transition": {"filter": {"duration": 1000}, "transform3d": {"duration": 1000},
                             "backgroundColor": {"duration": 1000}}})");
  one.at(0);
  const Appearance half = one.at(0.5);
  EXPECT_EQ(value_of(half.filter.at(0), "radius")[0], 10);
  EXPECT_TRUE(half.transform == (Transform3d{.perspective = 500, .rotate_y = 40}));
  EXPECT_EQ(half.background, (Rgba{1, 0, 0, 0.5}));
  EXPECT_TRUE(one.at(1).filter.empty() && !one.at(1).transform);
}

TEST(Transition, OnlyAChangeOfKeyStartsAMorph) {
  OneLayer one(R"({"morphFilter": {"key": "a", "name": "crossfade"}})");
  one.set(R"({"morphFilter": {"key": "a", "name": "linearWipe"}})");
  EXPECT_FALSE(one.animator().morph_progress());
  one.set(R"({"morphFilter": {"key": "b", "name": "linearWipe"}})");
  one.at(0);
  one.at(0.075);
  EXPECT_DOUBLE_EQ(one.animator().morph_progress().value_or(-1), 0.0625);
  one.set(R"({"morphFilter": {"key": "c", "name": "blur"}})");
  EXPECT_FALSE(one.animator().morph_progress());
}

TEST(Binding, DrivesNumbersColoursAndVectors) {
  OneLayer one(R"({
    "transform3d": {"rotateZ": {"animated": "x", "seed": 7}},
    "filter": {"name": "shadow", "params": {
      "color": {"animated": {"shared": "x", "input": [0, 10, 20], "output": ["#000", "#f00", "#00f"]}}}},
    "morphFilter": {"key": 0, "name": "pixelize", "params": {
      "squaresMin": {"animated": {"shared": "x", "input": [10, 20], "output": [[2, 4], [4, 12]]}}}}})");
  EXPECT_TRUE(one.warning_kinds().empty());
  const auto angle = [&](double time) { return one.at(time).transform.value_or(Transform3d()).rotate_z; };
  EXPECT_EQ(angle(0), 7);
  unwrap(one.tree.set_shared("x", 15));
  EXPECT_EQ(value_of(one.at(0).filter.at(0), "color"), (std::vector<double>{0.5, 0, 0.5, 1}));
  EXPECT_EQ(value_of(one.at(0).morph.at(0), "squaresMin"), (std::vector<double>{3, 8}));

  unwrap(one.tree.set_shared("x", 115, Timing{.duration = 1}));
  EXPECT_EQ(angle(1), 15);
  EXPECT_EQ(angle(1.5), 65);
  EXPECT_EQ(value_of(one.at(1.5).filter.at(0), "color"), (std::vector<double>{0, 0, 1, 1}));
  one.tree.forget_shared("x");
  EXPECT_EQ(angle(1.6), 7);
  EXPECT_FALSE(one.tree.animating());
}

TEST(HitTest, FindsTheTopmostLayerWithinCornersAndClips) {
  LayerTree tree;
  const LayerId low = unwrap(tree.add(tree.root(), {0, 0, 200, 200}));
  const LayerId panel =
      unwrap(tree.add(tree.root(), {50, 50, 100, 100}, {.corner_radii = {40, 0, 0, 0}, .clip = true}));
  const LayerId child = unwrap(tree.add(panel, {80, 0, 100, 20}));
  const LayerId glass = unwrap(tree.add(tree.root(), {0, 0, 200, 200}, {.takes_pointer = false}));
  const LayerId button = unwrap(tree.add(glass, {190, 190, 50, 50}));
  const auto at = [&](double x, double y) { return tree.hit_test(x, y).value_or(LayerHit()).layer; };
  EXPECT_EQ(at(55, 55), low);
  EXPECT_EQ(at(65, 65), panel);
  EXPECT_EQ(at(149, 51), child);
  EXPECT_EQ(at(151, 51), low);
  EXPECT_EQ(at(220, 220), button);
  EXPECT_FALSE(tree.hit_test(300, 10));
  EXPECT_EQ(tree.locate(child, 0, 0).value_or(LayerHit()).x, -130);
}

TEST(HitTest, UndoesNestedTransformsAsCssDefinesThem) {
  LayerTree tree;
  const LayerId card = unwrap(
      tree.add(tree.root(), {100, 100, 200, 100},
               {.transform3d = Transform3d{.perspective = 400, .translate_z = 20, .rotate_x = 25, .rotate_y = 140}}));
  const LayerId knob = unwrap(tree.add(card, {20, 20, 40, 40}, {.transform3d = Transform3d{.rotate_z = 90}}));
  // (30, 10) in the knob turns clockwise to (30, 30), which is (-50, 0) from the card's centre. (10, 10) goes to (30,
  // 10).
  for (const auto& [knob_x, y] : {std::pair{30.0, 0.0}, {10.0, -20.0}}) {
    constexpr double degree = std::numbers::pi / 180;
    const double z = y * std::sin(25 * degree);
    const double turned_x = -50 * std::cos(140 * degree) + z * std::sin(140 * degree);
    const double turned_z = 50 * std::sin(140 * degree) + z * std::cos(140 * degree) + 20;
    const double w = 1 - turned_z / 400;
    const LayerHit hit = tree.hit_test(200 + turned_x / w, 150 + y * std::cos(25 * degree) / w).value_or(LayerHit());
    EXPECT_EQ(hit.layer, knob);
    EXPECT_NEAR(hit.x, knob_x, 1e-9);
    EXPECT_NEAR(hit.y, 10, 1e-9);
  }
  unwrap(tree.set_style(card, {.transform3d = Transform3d{.rotate_y = 90}}));
  EXPECT_FALSE(tree.hit_test(200, 150));
}

TEST(Region, CoversAllThatIsAddedWithBoxesThatDoNotOverlap) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> place(0, 500);
  Region region;
  for (int i = 0; i < 40; ++i) {
    const double x = place(random);
    const double y = place(random);
    const Box box{x, y, x + 9, y + 9};
    region.add(box);
    EXPECT_EQ(std::ranges::count_if(region.boxes(), [&](const Box& each) { return (each & box) == box; }), 1);
    for (const Box& one : region.boxes())
      EXPECT_EQ(std::ranges::count_if(region.boxes(), [&](const Box& each) { return overlap(each, one); }), 1);
  }
}

}  // namespace
}  // namespace lacquer::layers
