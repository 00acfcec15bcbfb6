// What holds for every built-in effect, then some of them against their definitions.

#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "effects/effects_test.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

using Picture = std::function<Rgba(int x, int y)>;
using Names = std::set<std::string>;

constexpr Size size{96, 64};
constexpr double code = 1.0 / 255;

/// All tests use one renderer, so that each effect is compiled once.
Image run(const Stack& stack, const Image& source, double time = 0, bool afresh = true) {
  static ImageRenderer renderer(shared_device());
  if (afresh) renderer.forget_history();
  return render(renderer, stack, source, time);
}

Image run(const std::string& spec, const Image& source) { return run(stack_of({spec}), source); }

Image picture(const Picture& color, Encoding encoding = {}) {
  return paint(size, PixelFormat::rgba16f, color, encoding);
}
Image flat(Rgba color) {
  return picture([&](int, int) { return color; });
}

bool everywhere(const Image& image, const std::function<bool(const Rgba&)>& holds) {
  for (std::size_t i = 0; i < image.size.area(); ++i)
    if (!holds(pixel_at(image, i % image.size.width, i / image.size.width))) return false;
  return true;
}

double mean_difference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < size.area(); ++i) {
    const Rgba p = pixel_at(a, i % size.width, i / size.width), q = pixel_at(b, i % size.width, i / size.width);
    for (int c = 0; c < 3; ++c) sum += std::abs(p[c] - q[c]);
  }
  return sum / (3.0 * size.area());
}

Rgba operator+(Rgba a, const Rgba& b) {
  for (int c = 0; c < 4; ++c) a[c] += b[c];
  return a;
}

Rgba operator*(double factor, Rgba color) {
  for (double& each : color) each *= factor;
  return color;
}

Rgba opaque(const Rgba& color) { return {color[0], color[1], color[2], 1}; }
double luma_of(const Rgba& color) { return 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2]; }

double ease(double low, double high, double x) {
  const double t = std::clamp((x - low) / (high - low), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

Rgba saturated(Rgba color, double saturation) {
  const double grey = luma_of(color);
  for (int c = 0; c < 3; ++c) color[c] = std::lerp(grey, color[c], saturation);
  return color;
}

/// Dim waves of colour, and two white lamps.
Rgba lamps(int x, int y) {
  if (std::hypot(x - 56, y - 16) < 7 || std::hypot(x - 26, y - 44) < 5) return {1, 1, 1, 1};
  return {0.2 + 0.15 * std::sin(x * 0.35), 0.2 + 0.15 * std::sin(y * 0.4), 0.2 + 0.15 * std::sin((x + y) * 0.2), 1};
}

/// A disc with a soft edge. All around it is `hidden`, at an alpha of 0.
Image cutout(const Rgba& color, const Rgba& hidden) {
  return picture([&](int x, int y) {
    const double alpha = std::clamp((20 - std::hypot(x - 44, y - 30)) / 2, 0.0, 1.0);
    return alpha > 0 ? Rgba{color[0], color[1], color[2], alpha} : Rgba{hidden[0], hidden[1], hidden[2], 0};
  });
}

Image premultiplied(const Image& image) {
  return picture([&](int x, int y) { return pixel_at(image, x, y)[3] * opaque(pixel_at(image, x, y)); });
}

/// From -1 to 30, with every alpha.
Image harsh(Size extent) {
  const Image random = noise(extent, 4);
  return paint(extent, PixelFormat::rgba16f, [&](int x, int y) {
    Rgba color = pixel_at(random, x, y);
    for (int c = 0; c < 3; ++c) color[c] = 31 * std::pow(color[c], 4) - 1;
    color[3] = std::clamp(2 * color[3] - 0.3, 0.0, 1.0);
    return color;
  });
}

bool is_finite(const Image& image) {
  return everywhere(image, [](const Rgba& color) { return std::isfinite(color[0] + color[1] + color[2] + color[3]); });
}

/// The ends of a parameter's range, zero, and values past the ends. A count also gets one that no loop could finish.
std::vector<double> extremes(const Param& param) {
  if (param.components != 1 || !param.options.empty() || param.type == ParamType::boolean) return {};
  if (param.storage == Param::Storage::u32) return {0, 1, 1e9};
  if (!param.min || !param.max) return {0};
  const double span = *param.max - *param.min;
  return {*param.min, *param.max, 0, *param.min - span, param.step == 1 ? 1e9 : *param.max + span};
}

TEST(EveryEffect, IsFiniteAtTinyThinAndOddSizes) {
  for (const std::string& name : shared_library().names())
    for (const Size extent : {Size{1, 1}, Size{1, 19}, Size{19, 1}, Size{13, 7}})
      EXPECT_TRUE(is_finite(run(name, harsh(extent)))) << name << " at " << extent.width << "x" << extent.height;
}

TEST(EveryEffect, IsFiniteAtAndPastTheEndsOfItsRanges) {
  const Image source = harsh({13, 7});
  for (const std::string& name : shared_library().names()) {
    Stack lowest = stack_of({name}), highest = lowest;
    for (const Param& param : lowest.find(name)->effect()->params) {
      const std::vector<double> values = extremes(param);
      for (const double value : values) {
        Stack stack = stack_of({name});
        unwrap(stack.find(name)->set(param.name, value));
        EXPECT_TRUE(is_finite(run(stack, source))) << name << ":" << param.name << "=" << value;
      }
      if (values.size() < 2) continue;
      unwrap(lowest.find(name)->set(param.name, values[0]));
      unwrap(highest.find(name)->set(param.name, values[1]));
    }
    EXPECT_TRUE(is_finite(run(lowest, source))) << name << " with everything lowest";
    EXPECT_TRUE(is_finite(run(highest, source))) << name << " with everything highest";
  }
}

TEST(EveryEffect, MovesWithItsClockAndDoesNotJumpWhenThatWraps) {
  const Image source = picture(lamps);
  for (const std::string& name : shared_library().names()) {
    Stack stack = stack_of({name});
    Entry& entry = *stack.find(name);
    if (entry.effect()->has_history) continue;  // Its clock times the gap between frames, and moves nothing.
    for (const Param& param : entry.effect()->params) {
      if (!param.clock) continue;
      if (!param.clock->rate.empty()) unwrap(entry.set(param.clock->rate, 1));
      const auto change = [&](double from, double to) {
        return mean_difference(run(stack, source, from), run(stack, source, to));
      };
      EXPECT_GT(change(0, 1.4), 0.1 * code) << name;
      double usual = 0;
      for (const double time : {1.0, 2.5, 8.0}) usual = std::max(usual, change(time - 0.03, time + 0.03));
      EXPECT_LE(change(param.clock->wrap - 0.03, param.clock->wrap + 0.03), 3 * usual) << name;
    }
  }
}

TEST(EveryEffect, LeavesTransparentPixelsSoUnlessItPaintsABackground) {
  const Names paint_a_background{"crt", "letterbox", "pillowbox"};
  const Image source = flat({1, 0.9, 1, 0});
  for (const std::string& name : shared_library().names())
    EXPECT_EQ(everywhere(run(name, source), [](const Rgba& color) { return color[3] == 0; }),
              !paint_a_background.contains(name))
        << name;
}

TEST(EveryEffect, KeepsAnOpaquePictureOpaque) {
  const Image source = picture(lamps);
  for (const std::string& name : shared_library().names())
    EXPECT_TRUE(everywhere(run(name, source), [](const Rgba& color) { return std::abs(color[3] - 1) < code / 2; }))
        << name;
}

TEST(EveryEffect, NeverShowsColourThatWasInvisible) {
  const Image on_white = cutout({0.9, 0.4, 0.1}, {1, 1, 1}), on_blue = cutout({0.9, 0.4, 0.1}, {0, 0, 1});
  for (const std::string& name : shared_library().names())
    EXPECT_TRUE(alike(premultiplied(run(name, on_white)), premultiplied(run(name, on_blue)), code)) << name;
}

TEST(EveryEffect, LeavesNoFringeOnAColourThatItDoesNotChange) {
  const Names draw_on_edges{"bloom", "edge_glow", "outline"};
  const Rgba color{0.45, 0.3, 0.15, 1};
  const auto unchanged = [&](const Rgba& seen) {
    return seen[3] < 0.05 ||
           std::ranges::equal(opaque(seen), color, [](double a, double b) { return std::abs(a - b) < 2 * code; });
  };
  for (const std::string& name : shared_library().names()) {
    if (draw_on_edges.contains(name) || !everywhere(run(name, flat(color)), unchanged)) continue;
    EXPECT_TRUE(everywhere(run(name, cutout(color, {})), unchanged)) << name;
  }
}

TEST(Glows, HaveTheAlphaToSurviveCompositing) {
  const Image lamp = cutout({1, 1, 1}, {});
  for (const char* name : {"bloom:intensity=1", "dream", "edge_glow", "god_rays", "light_streaks"}) {
    // Just outside the disc, on the side that streaks and shafts go to.
    const Rgba outside = pixel_at(run(name, lamp), 24, 30);
    EXPECT_GT(outside[3], 0.05) << name;
    EXPECT_GT(outside[1], 0.98) << name << " is darker than its light";
  }
}

class Definition : public ::testing::Test {
 protected:
  /// Noise whose numbers are sRGB codes, which effects in that space are given as they are.
  void use_codes() {
    source_ = noise(size, 8, true);
    source_.encoding.space = ColorSpace::srgb;
  }

  Rgba at(int x, int y) const { return pixel_at(source_, x, y); }

  /// Bilinear, in pixels from the centre of the first.
  Rgba near(double x, double y) const {
    const double left = std::floor(x), top = std::floor(y), s = x - left, t = y - top;
    return (1 - t) * ((1 - s) * at(left, top) + s * at(left + 1, top)) +
           t * ((1 - s) * at(left, top + 1) + s * at(left + 1, top + 1));
  }

  ::testing::AssertionResult gives(const std::string& spec, const Picture& expected, double share = 1) const {
    return alike(run(spec, source_), picture(expected), code, share) << " for " << spec;
  }

  /// How far a fast algorithm is from the plain kernel, as a fraction of what that kernel changes.
  double error(const std::string& spec, const Picture& plain) const {
    const Image expected = picture(plain);
    return mean_difference(run(spec, source_), expected) / mean_difference(source_, expected);
  }

  Image source_ = picture(lamps);
};

TEST_F(Definition, Dithering) {
  use_codes();
  const int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  EXPECT_TRUE(gives("dithering:color_depth=4", [&](int x, int y) {
    Rgba color = at(x, y);
    for (double& each : color) each = std::floor(each * 4 + (bayer[y % 4][x % 4] + 0.5) / 16) / 4;
    return color;
  }));
}

TEST_F(Definition, Pixelation) {
  EXPECT_TRUE(gives("pixelation:pixel_size=5", [&](int x, int y) { return at(x / 5 * 5, y / 5 * 5); }));
}

TEST_F(Definition, HexagonsTakeTheColourOfTheNearestCentre) {
  const Image result = run("hex_pixelate:hex_size=6", source_);
  EXPECT_TRUE(gives("hex_pixelate:hex_size=6", [&](int x, int y) {
    std::multimap<double, Rgba> by_distance;
    for (int column = 0; column < 13; ++column) {
      for (int row = -1; row < 8; ++row) {
        const double cx = 9 * column, cy = 6 * std::numbers::sqrt3 * (row + 0.5 * (column % 2));
        by_distance.emplace(std::hypot(x + 0.5 - cx, y + 0.5 - cy), at(cx, cy));
      }
    }
    const bool on_border = std::next(by_distance.begin())->first - by_distance.begin()->first < 1;
    return on_border ? pixel_at(result, x, y) : by_distance.begin()->second;
  }));
}

TEST_F(Definition, SobelEdgeAndSketch) {
  use_codes();
  const auto sobel = [&](int x, int y, int spacing) {
    double across = 0, down = 0;
    for (int i = -1; i <= 1; ++i) {
      const int weight = 2 - std::abs(i), aside = i * spacing;
      across += weight * (luma_of(at(x + spacing, y + aside)) - luma_of(at(x - spacing, y + aside)));
      down += weight * (luma_of(at(x + aside, y + spacing)) - luma_of(at(x + aside, y - spacing)));
    }
    return std::hypot(across, down);
  };
  EXPECT_TRUE(gives("sobel_edge:intensity=0.5,threshold=0",
                    [&](int x, int y) { return Rgba{0, std::min(0.5 * sobel(x, y, 1), 1.0), 0, 1}; }));
  EXPECT_TRUE(gives("sketch:line_density=2",
                    [&](int x, int y) { return opaque(0.95 * std::exp2(-1.5 * sobel(x, y, 2)) * Rgba{1, 1, 1}); }));
}

TEST_F(Definition, Sharpen) {
  use_codes();
  EXPECT_TRUE(gives("sharpen:strength=0.2", [&](int x, int y) {
    Rgba color = 1.8 * at(x, y) + -0.2 * (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1));
    for (double& each : color) each = std::clamp(each, 0.0, 1.0);
    return color;
  }));
}

TEST_F(Definition, Swirl) {
  EXPECT_TRUE(gives("swirl", [&](int x, int y) {
    const double u = (x + 0.5) / size.width - 0.5, v = (y + 0.5) / size.height - 0.5, away = std::hypot(u, v);
    const double angle = std::atan2(v, u) + 3 * std::pow(std::max(1 - away / 0.5, 0.0), 2);
    return near((0.5 + away * std::cos(angle)) * size.width - 0.5, (0.5 + away * std::sin(angle)) * size.height - 0.5);
  }));
}

TEST_F(Definition, ChromaticAberration) {
  for (const int samples : {2, 3, 6, 7}) {
    EXPECT_TRUE(gives(fmt::format("chromatic_aberration:intensity=0.1,samples={}", samples), [&](int x, int y) {
      Rgba mean{};
      for (int i = 0; i < samples; ++i)
        mean = mean + 1.0 / samples * near(x + 0.1 * size.width * (i / (samples - 1.0) - 0.5), y);
      return Rgba{mean[0], at(x, y)[1], mean[2], 1};
    }));
  }
}

TEST_F(Definition, BarsLeaveTheAspectRatioAskedFor) {
  const Rgba black{0, 0, 0, 1};
  EXPECT_TRUE(gives("letterbox:aspect_ratio=2", [&](int x, int y) { return y < 8 || y >= 56 ? black : at(x, y); }));
  EXPECT_TRUE(gives("pillowbox:aspect_ratio=1", [&](int x, int y) { return x < 16 || x >= 80 ? black : at(x, y); }));
  EXPECT_TRUE(gives("letterbox:aspect_ratio=1", [&](int x, int y) { return at(x, y); }));
}

TEST_F(Definition, Kuwahara) {
  use_codes();
  for (const int radius : {1, 3, 8}) {
    const auto calmest = [&](int x, int y) {
      std::map<double, Rgba> by_variance;
      const int side = radius + 1;
      // A square that would start outside the picture moves into it.
      for (const int left : {std::max(x - radius, 0), x}) {
        for (const int top : {std::max(y - radius, 0), y}) {
          Rgba mean{};
          double square = 0;
          for (int i = 0; i < side * side; ++i) {
            const Rgba color = at(left + i % side, top + i / side);
            mean = mean + 1.0 / (side * side) * color;
            square += std::pow(std::hypot(color[0], color[1], color[2]), 2) / (side * side);
          }
          by_variance[square - std::pow(std::hypot(mean[0], mean[1], mean[2]), 2)] = mean;
        }
      }
      return by_variance.begin()->second;
    };
    // The squares of noise are so alike that half floats cannot tell a few of them apart.
    EXPECT_TRUE(gives(fmt::format("kuwahara:radius={}", radius), calmest, 0.97));
  }
}

TEST_F(Definition, OilPaintingPicksTheCommonestTone) {
  // Two fields of paint, with specks that every window outvotes.
  const auto field = [](int x, int) { return x < 40 ? Rgba{0.8, 0.3, 0.1, 1} : Rgba{0.1, 0.7, 0.9, 1}; };
  source_ = picture([&](int x, int y) { return x % 16 == 2 && y % 5 == 1 ? Rgba{1, 1, 1, 1} : field(x, y); },
                    {ColorSpace::srgb});
  EXPECT_TRUE(gives("oil_painting", field));

  source_ = picture(lamps, {ColorSpace::srgb});
  const auto commonest = [&](int x, int y) {
    std::array<Rgba, 8> bins{};
    for (int i = 0; i < 49; ++i) {
      const Rgba color = at(x + i % 7 - 3, y + i / 7 - 3);
      Rgba& bin = bins[std::min<int>(luma_of(color) * 8, 7)];
      bin = bin + color;
    }
    const Rgba fullest = std::ranges::max(bins, {}, [](const Rgba& bin) { return bin[3]; });
    return 1 / fullest[3] * fullest;
  };
  // Two rounds of voting can choose the runner-up where three tones meet, and average only the rows that they won.
  EXPECT_LT(error("oil_painting", commonest), 0.35);
}

TEST_F(Definition, Dream) {
  EXPECT_LT(error("dream",
                  [&](int x, int y) {
                    Rgba color = saturated(at(x, y), 1 - 0.3 * 0.4);
                    for (int i = 0; i < 25; ++i) {
                      const Rgba tap = at(x + 3 * (i % 5 - 2), y + 3 * (i / 5 - 2));
                      if (luma_of(tap) > 0.5) color = color + 0.4 / 25 * tap;
                    }
                    for (double& each : color) each = std::min(each, 1.0);
                    return color;
                  }),
            0.15);
}

TEST_F(Definition, GodRays) {
  for (const auto& [decay, density] : {std::pair{0.97, 1.0}, {0.9, 1.0}, {1.0, 0.5}}) {
    const auto march = [&](int x, int y) {
      Rgba color = at(x, y);
      for (int i = 0; i < 64; ++i) {
        const double part = density * (i + 0.5) / 64;
        const Rgba tap = near(std::lerp(x, 0.5 * size.width - 0.5, part), std::lerp(y, 0.3 * size.height - 0.5, part));
        color = color + 0.5 * std::pow(decay, i) * std::max(luma_of(tap) - 0.7, 0.0) * tap;
      }
      return color;
    };
    EXPECT_LT(error(fmt::format("god_rays:decay={},density={}", decay, density), march), 0.2) << decay;
  }
}

TEST_F(Definition, LightStreaks) {
  EXPECT_LT(error("light_streaks",
                  [&](int x, int y) {
                    Rgba color = at(x, y);
                    for (int i = 0; i < 12; ++i) {
                      const Rgba tap = near(x + 0.1 * size.width * (i + 0.5) / 12, y);
                      if (luma_of(tap) > 0.7) color = color + 0.4 * (12 - i) / 78 * tap;
                    }
                    return color;
                  }),
            0.25);
}

TEST_F(Definition, RadialBlur) {
  const auto zoom = [&](double intensity, int taps) {
    return [=, this](int x, int y) {
      Rgba mean{};
      for (int i = 0; i < taps; ++i) {
        const double part = intensity * i / (taps - 1);
        mean = mean + 1.0 / taps *
                          near(std::lerp(x, size.width / 2.0 - 0.5, part), std::lerp(y, size.height / 2.0 - 0.5, part));
      }
      return mean;
    };
  };
  EXPECT_TRUE(gives("radial_blur", zoom(0.02, 8)));
  EXPECT_LT(error("radial_blur:intensity=0.2", zoom(0.2, 8)), 0.1);
}

TEST_F(Definition, TiltShift) {
  EXPECT_LT(error("tilt_shift",
                  [&](int x, int y) {
                    const double amount = ease(0.1, 0.25, std::abs((y + 0.5) / size.height - 0.5));
                    Rgba mean{};
                    for (int i = 0; i < 49; ++i) {
                      const int across = i % 7 - 3, down = i / 7 - 3;
                      mean = mean + (4 - std::abs(across)) * (4 - std::abs(down)) / 256.0 *
                                        near(x + 3 * amount * across, y + 3 * amount * down);
                    }
                    return saturated(mean, 1 + 0.2 * amount);
                  }),
            0.1);
  EXPECT_TRUE(gives("tilt_shift:focus_width=0.5", [&](int x, int y) { return at(x, y); }));
}

TEST_F(Definition, MosaicRoundsItsCorners) {
  source_ = flat({1, 1, 1, 1});
  EXPECT_GT(pixel_at(run("mosaic:roundness=0", source_), 4, 4)[0], 0.99);
  EXPECT_LT(pixel_at(run("mosaic:roundness=1", source_), 4, 4)[0], 0.05);
}

class Transition : public Definition {
 protected:
  Image at_progress(double progress, const Image& live) {
    unwrap(entry_.set("progress", progress));
    return run(stack_, live, 0, !std::exchange(started_, true));
  }

  const Image red_ = flat({1, 0, 0, 1});
  Stack stack_ = stack_of({"screen_transition:smoothness=0"});
  Entry& entry_ = *stack_.find("screen_transition");
  bool started_ = false;
};

TEST_F(Transition, StartsFromTheLastFinishedFrameAndEndsOnTheLiveOne) {
  for (int mode = 0; mode < 4; ++mode) {
    unwrap(entry_.set("mode", mode));
    EXPECT_TRUE(alike(at_progress(1, source_), source_, code));
    for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(alike(at_progress(0, red_), source_, code)) << mode;
    EXPECT_TRUE(alike(at_progress(0.99999, red_), red_, code)) << mode;
  }
}

TEST_F(Transition, StartsFromItsImageOrElseFromBlack) {
  EXPECT_TRUE(alike(at_progress(0, source_), flat({0, 0, 0, 1}), 0));
  unwrap(entry_.set_image("outgoing", std::make_shared<Image>(red_)));
  EXPECT_TRUE(alike(at_progress(1, source_), source_, code));
  EXPECT_TRUE(alike(at_progress(0, source_), red_, code));
}

TEST_F(Transition, WipesAndSlidesGoOppositeWays) {
  unwrap(entry_.set_image("outgoing", std::make_shared<Image>(red_)));
  const std::array<std::pair<int, int>, 4> travel{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  for (int direction = 0; direction < 4; ++direction) {
    const auto [dx, dy] = travel[direction];
    const auto behind = [&](int x, int y) { return dx * (x - 47.5) + dy * (y - 31.5) < 0; };
    const Rgba red{1, 0, 0, 1};
    unwrap(entry_.set("direction", direction));
    unwrap(entry_.set("mode", 1));
    EXPECT_TRUE(alike(at_progress(0.5, source_), picture([&](int x, int y) { return behind(x, y) ? at(x, y) : red; }),
                      code, 1 - 2.01 / size.height));
    unwrap(entry_.set("mode", 2));
    EXPECT_TRUE(alike(at_progress(0.5, source_),
                      picture([&](int x, int y) { return behind(x, y) ? red : at(x - 48 * dx, y - 32 * dy); }), code));
  }
}

}  // namespace
}  // namespace lacquer::testing
