// The camera effects against published formulas, arithmetic on the CPU and exact coverage.

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "effects/effects_test.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

using Painter = std::function<Rgba(int x, int y)>;
using Matrix = std::array<std::array<double, 3>, 3>;

constexpr Size size{64, 48};
constexpr double infinity = std::numeric_limits<double>::infinity();

Image picture(const Painter& color, Size of = size, Encoding encoding = {}) {
  return paint(of, PixelFormat::rgba32f, color, encoding);
}

Rgba grey(double level) { return {level, level, level, 1}; }

Image flat(const Rgba& color, Encoding encoding = {}) {
  return picture([&](int, int) { return color; }, size, encoding);
}

Image mapped(const Image& image, const std::function<Rgba(Rgba)>& change) {
  return picture([&](int x, int y) { return change(pixel_at(image, x, y)); }, image.size, image.encoding);
}

Rgba each_channel(Rgba color, const std::function<double(double)>& change) {
  return {change(color[0]), change(color[1]), change(color[2]), color[3]};
}

std::vector<Rgba> pixels_of(const Image& image) {
  std::vector<Rgba> pixels;
  pixels.reserve(image.size.area());
  for (std::size_t i = 0; i < image.size.area(); ++i)
    pixels.push_back(pixel_at(image, i % image.size.width, i / image.size.width));
  return pixels;
}

/// Colours of many hues, over sixteen stops.
Image scene() {
  return mapped(noise(size, 3), [](Rgba color) {
    const double gain = std::exp2(16 * color[3] - 10);
    return Rgba{color[0] * gain, color[1] * gain, color[2] * gain, 1};
  });
}

Image with_broken_pixels(const Image& image) {
  const std::array broken{std::nan(""), infinity, -infinity, -5.0};
  return picture([&](int x, int y) { return y == 0 && x < 4 ? grey(broken[x]) : pixel_at(image, x, y); });
}

bool is_finite(const Image& image) {
  return std::ranges::all_of(pixels_of(image), [](const Rgba& c) { return std::isfinite(c[0] + c[1] + c[2] + c[3]); });
}

class Camera : public ::testing::Test {
 protected:
  Image apply(const std::string& spec, const Image& source) { return render(renderer_, stack_of({spec}), source); }

  ImageRenderer renderer_{shared_device()};
};

TEST_F(Camera, AnySizeAndEitherEndOfEachRangeIsFinite) {
  for (const char* name : {"tonemap", "auto_exposure", "lut", "fxaa", "smaa", "cas"})
    for (const Param& param : unwrap(shared_library().find(name))->params)
      for (const std::optional<double> end : {param.min, param.max})
        for (const Size each : {Size{1, 1}, Size{1, 37}, Size{301, 2}, Size{13, 7}}) {
          if (!end) continue;
          const std::string spec = fmt::format("{}:{}={}", name, param.name, *end);
          EXPECT_TRUE(is_finite(apply(spec, noise(each, 4)))) << spec;
        }
}

// Tone mapping.

Rgba times(const Matrix& matrix, const Rgba& color) {
  Rgba result = color;
  for (int row = 0; row < 3; ++row)
    result[row] = std::inner_product(matrix[row].begin(), matrix[row].end(), color.begin(), 0.0);
  return result;
}

/// With the sigmoid that the shader's polynomial stands for, and the inset undone by iteration.
Rgba agx(Rgba color) {
  constexpr Matrix inset{
      {{0.842479, 0.078434, 0.079224}, {0.042328, 0.878469, 0.079166}, {0.042376, 0.078434, 0.879143}}};
  const Rgba shown = each_channel(times(inset, color), [](double light) {
    const double stops = std::clamp(std::log2(light / 0.18), -10.0, 6.5), rise = 2 * std::abs(stops) / 16.5;
    const double power = stops < 0 ? 3 : 3.25, full_rise = 2 * (stops < 0 ? 10 : 6.5) / 16.5;
    const double inverse = std::pow(rise, -power) + std::pow(0.5, -power) - std::pow(full_rise, -power);
    return 0.5 + std::copysign(std::pow(inverse, -1 / power), stops);
  });
  color = shown;
  for (int i = 0; i < 60; ++i) color[i % 3] += shown[i % 3] - times(inset, color)[i % 3];
  return each_channel(color, [](double code) { return std::pow(std::max(code, 0.0), 2.2); });
}

Rgba aces(Rgba color) {
  color = times({{{0.59719, 0.35458, 0.04823}, {0.076, 0.90834, 0.01566}, {0.0284, 0.13383, 0.83777}}}, color);
  color = each_channel(color, [](double v) {
    return (v * v + 0.0245786 * v - 0.000090537) / (0.983729 * v * v + 0.432951 * v + 0.238081);
  });
  return times({{{1.60475, -0.53108, -0.07367}, {-0.10208, 1.10813, -0.00605}, {-0.00327, -0.07276, 1.07602}}}, color);
}

Rgba neutral(Rgba color) {
  const double least = std::min({color[0], color[1], color[2]});
  color = each_channel(color, [&](double v) { return v - (least < 0.08 ? least - 6.25 * least * least : 0.04); });
  const double peak = std::max({color[0], color[1], color[2]});
  if (peak <= 0.76) return color;
  const double fitted = 1 - 0.24 * 0.24 / (peak - 0.52), kept = 1 / (0.15 * (peak - fitted) + 1);
  return each_channel(color, [&](double v) { return v * fitted / peak * kept + fitted * (1 - kept); });
}

Rgba reinhard(Rgba color) {
  return each_channel(color, [](double v) { return v / (1 + v); });
}

TEST_F(Camera, ToneCurvesFollowTheirFormulas) {
  const auto shown = [](Rgba color) {
    return each_channel(color, [](double v) { return std::pow(std::clamp(v, 0.0, 1.0), 1 / 2.2); });
  };
  const std::tuple<const char*, Rgba (*)(Rgba), double> curves[] = {
      {"agx", agx, 2.5}, {"aces", aces, 0.25}, {"neutral", neutral, 0.25}, {"reinhard", reinhard, 0.25}};
  for (const auto& [name, curve, codes] : curves) {
    const std::string spec = fmt::format("tonemap:curve={},exposure=1", name);
    const Image expected =
        mapped(scene(), [&](Rgba color) { return shown(curve(each_channel(color, [](double v) { return 2 * v; }))); });
    EXPECT_TRUE(alike(mapped(apply(spec, scene()), shown), expected, codes / 255)) << name;

    const Image repaired = apply(spec, with_broken_pixels(scene()));
    for (int x = 0; x < 4; ++x) EXPECT_NEAR(pixel_at(repaired, x, 0)[1], x == 1 ? 1 : 0, 0.005) << name;
  }
}

TEST_F(Camera, ToneMappingKeepsAlphaAndGlows) {
  const std::string spec = "tonemap:curve=reinhard";
  EXPECT_TRUE(alike(apply(spec, flat({99, 1, 0, 0.25})), flat({0.99, 0.5, 0, 0.25}), 1e-3));
  EXPECT_TRUE(alike(apply(spec, flat({3, 1, 0, 0.01})), flat({0.75, 0.5, 0, 0.01}), 1e-3));
  EXPECT_TRUE(alike(apply(spec, flat({3, 1, 0, 0})), flat({0, 0, 0, 0}), 0));
  const Encoding premultiplied{.alpha = AlphaMode::premultiplied};
  EXPECT_TRUE(alike(apply(spec, flat({3, 1, 0, 0}, premultiplied)), flat({0.75, 0.5, 0, 0.75}), 1e-3));
}

// Exposure.

class Exposure : public Camera {
 protected:
  /// What the next frame is given, in stops.
  double stops(const Image& source, double time = 0) {
    const Image result = render(renderer_, stack_, source, time);
    EXPECT_TRUE(is_finite(result));
    return std::log2(pixel_at(result, 9, 9)[1] / pixel_at(source, 9, 9)[1]);
  }

  Stack stack_ = stack_of({"auto_exposure:brighten_time=2,darken_time=0.5"});
};

TEST_F(Exposure, IsTheTrimmedMeanOfTheLogarithms) {
  std::vector<double> logs;
  for (const Rgba& c : pixels_of(scene())) logs.push_back(std::log2(0.2126 * c[0] + 0.7152 * c[1] + 0.0722 * c[2]));
  std::ranges::sort(logs);
  for (const auto& [low, high] : {std::pair{10, 90}, {0, 100}, {60, 95}, {5, 30}}) {
    const auto first = logs.begin() + logs.size() * low / 100, last = logs.begin() + logs.size() * high / 100;
    stack_ = stack_of({fmt::format("auto_exposure:low_percentile={},high_percentile={},compensation=1", low, high)});
    EXPECT_NEAR(stops(scene()), 1 + std::log2(0.18) - std::accumulate(first, last, 0.0) / (last - first), 0.02) << low;
  }
}

TEST_F(Exposure, KeepsToItsLimits) {
  stack_ = stack_of({"auto_exposure:min_exposure=-2,max_exposure=3"});
  EXPECT_NEAR(stops(flat(grey(100))), -2, 1e-3);
  EXPECT_NEAR(stops(flat(grey(0.001))), 3, 1e-3);
}

TEST_F(Exposure, IgnoresTransparentAndBlackPixels) {
  const auto subject = [](int x, int y) { return x > 20 ? Rgba{50, 50, 50, 0} : grey(y > 20 ? 0 : 0.72); };
  EXPECT_NEAR(stops(picture(subject)), -2, 0.02);
}

TEST_F(Exposure, StripesDoNotAliasWithTheGrid) {
  EXPECT_NEAR(stops(picture([](int x, int) { return grey(x % 2 ? 0.09 : 0.36); }, {1024, 300})), 0, 0.03);
}

TEST_F(Exposure, AdaptsAtItsOwnSpeedEachWayWhateverTheFrameRate) {
  for (const double start : {0.0, 1023.5})
    for (const int frames : {1, 30})
      for (const auto& [wanted, lag] : {std::pair{3.0, 2.0}, {-3.0, 0.5}}) {
        renderer_.forget_history();
        double now = stops(flat(grey(0.18)), start);
        EXPECT_NEAR(now, 0, 0.02);
        for (int i = 1; i <= frames; ++i) now = stops(flat(grey(0.18 / std::exp2(wanted))), start + 1.0 * i / frames);
        EXPECT_NEAR(now, wanted * (1 - std::exp(-1 / lag)), 0.02) << start << " " << frames;
      }
}

TEST_F(Exposure, OutlastsBrokenAndBlackFrames) {
  EXPECT_NEAR(stops(with_broken_pixels(flat(grey(0.72))), 1), -2, 0.02);
  EXPECT_TRUE(alike(render(renderer_, stack_, flat(grey(std::nan(""))), 2), flat(grey(0)), 0));
  EXPECT_NEAR(stops(flat(grey(0.72)), 2.01), -2, 0.02);
}

// Colour tables.

/// Random entries, so that every corner of a cell counts.
std::vector<Rgba> random_entries(std::size_t count, std::string& text) {
  std::mt19937 random(count);
  std::vector<Rgba> entries(count);
  for (Rgba& entry : entries) {
    entry = each_channel({}, [&](double) { return random() % 1001 / 1000.0; });
    text += fmt::format("{} {} {}\n", entry[0], entry[1], entry[2]);
  }
  return entries;
}

double place_of(double value, double low, double high, std::size_t length) {
  return std::clamp((value - low) / (high - low), 0.0, 1 - 1e-12) * (length - 1);
}

Rgba tetrahedral(const std::vector<Rgba>& entries, int side, const Rgba& place) {
  const auto fraction = [&](int axis) { return place[axis] - std::floor(place[axis]); };
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, std::greater{}, fraction);
  const std::array stride{1, side, side * side};
  int index = 0;
  for (const int axis : axes) index += static_cast<int>(place[axis]) * stride[axis];
  Rgba result = entries[index];
  for (const int axis : axes) {
    for (int c = 0; c < 3; ++c) result[c] += fraction(axis) * (entries[index + stride[axis]][c] - entries[index][c]);
    index += stride[axis];
  }
  result[3] = place[3];
  return result;
}

class Lut : public Camera {
 protected:
  ::testing::AssertionResult gives(const std::string& text, const std::function<Rgba(Rgba)>& grade,
                                   const std::string& settings = "") {
    const std::string spec = fmt::format("lut:file={},{}", folder_.write("a.cube", text).string(), settings);
    return alike(apply(spec, source_), mapped(source_, grade), 1e-3);
  }

  TemporaryFolder folder_;
  // With many ties between the channels.
  Image source_ =
      picture([](int x, int y) { return Rgba{x % 16 / 15.0, y % 16 / 15.0, ((x >> 4) + (y >> 4) * 4) / 9.0, 0.5}; },
              size, {ColorSpace::srgb});
};

TEST_F(Lut, ChangesNothingWithNoFile) { EXPECT_TRUE(alike(apply("lut", source_), source_, 1e-6)); }

TEST_F(Lut, InterpolatesTetrahedraWithinItsDomain) {
  std::string text = "LUT_3D_SIZE 9\nDOMAIN_MIN 0 0.25 -1\nDOMAIN_MAX 1 0.75 1\n";
  const std::vector entries = random_entries(729, text);
  const auto grade = [&](Rgba c) {
    const Rgba graded =
        tetrahedral(entries, 9, {place_of(c[0], 0, 1, 9), place_of(c[1], 0.25, 0.75, 9), place_of(c[2], -1, 1, 9)});
    for (int i = 0; i < 3; ++i) c[i] = std::lerp(c[i], graded[i], 0.75);
    return c;
  };
  EXPECT_TRUE(gives(text, grade, "intensity=0.75"));
}

TEST_F(Lut, AShaperComesBeforeTheCube) {
  std::string text = "LUT_1D_SIZE 7\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0.125 1\n";
  const std::vector curves = random_entries(7, text), cube = random_entries(8, text);
  EXPECT_TRUE(gives(text, [&](Rgba color) {
    for (int c = 0; c < 3; ++c) {
      double cell = 0;
      const double t = std::modf(place_of(color[c], 0, 2, 7), &cell);
      color[c] = place_of(std::lerp(curves[cell][c], curves[cell + 1][c], t), 0.125, 1, 2);
    }
    return tetrahedral(cube, 2, color);
  }));
}

TEST_F(Lut, TheLongestCurvesWork) {
  const auto grade = [](Rgba c) { return Rgba{c[0] * c[0], 1 - c[1], std::min(c[2], 1.0) / 2, c[3]}; };
  std::string text = "LUT_1D_SIZE 65536\n";
  for (int i = 0; i < 65536; ++i) {
    const Rgba entry = grade(grey(i / 65535.0));
    text += fmt::format("{:.6f} {:.6f} {:.6f}\n", entry[0], entry[1], entry[2]);
  }
  EXPECT_TRUE(gives(text, grade));
}

// Anti-aliasing.

using Shape = std::function<bool(double x, double y)>;

/// With `samples` by `samples` points in each pixel, premultiplied.
Image draw(const Shape& shape, int samples, const Rgba& ink = grey(0.9), const Rgba& paper = grey(0.05)) {
  const auto color = [&](int x, int y) {
    Rgba sum{};
    for (int i = 0; i < samples * samples; ++i) {
      const int column = i % samples, row = i / samples;
      const Rgba& seen = shape(x + (column + 0.5) / samples, y + (row + 0.5) / samples) ? ink : paper;
      for (int c = 0; c < 4; ++c) sum[c] += seen[c] / (samples * samples);
    }
    return sum;
  };
  return picture(color, {96, 96}, {.alpha = AlphaMode::premultiplied});
}

/// Summed away from the border, where an edge cannot be followed to its end.
double squared_error(const Image& a, const Image& b) {
  double sum = 0;
  for (int y = 16; y < 80; ++y)
    for (int x = 16; x < 80; ++x)
      for (int c = 0; c < 4; ++c) sum += std::pow(pixel_at(a, x, y)[c] - pixel_at(b, x, y)[c], 2);
  return sum;
}

class AntiAliasing : public Camera, public ::testing::WithParamInterface<const char*> {
 protected:
  /// The share of the error against exact coverage that the effect leaves.
  double error_left(const Shape& shape, const Rgba& ink = grey(0.9), const Rgba& paper = grey(0.05)) {
    const Image jagged = draw(shape, 1, ink, paper), exact = draw(shape, 12, ink, paper);
    return squared_error(apply(GetParam(), jagged), exact) / squared_error(jagged, exact);
  }
};

TEST_P(AntiAliasing, BringsEdgesOfEverySlopeNearTheirCoverage) {
  double sum = 0;
  for (int i = 0; i < 26; ++i) {
    const int degrees = i / 13 * 90 + 3 + i % 13 * 7;
    const double angle = degrees * std::numbers::pi / 180;
    // At 45 degrees the samples cannot tell where between them the edge is, so it is put in the middle.
    const double left =
        error_left([&](double x, double y) { return (x - 48.5) * std::sin(angle) > (y - 48) * std::cos(angle); });
    EXPECT_LT(left, 0.25) << degrees;
    sum += left;
  }
  EXPECT_LT(sum / 26, 0.12);
}

TEST_P(AntiAliasing, SmoothsCurvesAndAlpha) {
  const Shape disc = [](double x, double y) { return std::hypot(x - 48.2, y - 47.6) < 27.3; };
  EXPECT_LT(error_left(disc), 0.35);
  EXPECT_LT(error_left(disc, grey(0), {}), 0.35);
  EXPECT_EQ(pixel_at(apply(GetParam(), draw(disc, 1, grey(1), {})), 5, 5), Rgba{});
}

TEST_P(AntiAliasing, JoinsUpThinLines) {
  for (const double slope : {0.07, -0.15, 0.3})
    EXPECT_LT(error_left([&](double x, double y) { return std::abs(y - 48.2 - slope * (x - 48)) < 0.5; }), 0.35)
        << slope;
}

TEST_P(AntiAliasing, LeavesGradientsAndEdgesAlongTheAxes) {
  for (const Image& source : {draw([](double x, double) { return x < 40 || x > 95; }, 1),
                              draw([](double, double y) { return y > 1 && y < 33; }, 1),
                              picture([](int x, int y) { return grey(0.1 + (x + 2 * y) / 200.0); })})
    EXPECT_TRUE(alike(apply(GetParam(), source), source, 1e-6));
}

INSTANTIATE_TEST_SUITE_P(Camera, AntiAliasing, ::testing::Values("fxaa", "smaa"));

TEST_F(Camera, SmaaKeepsCornersUnlessAskedToRoundThem) {
  const Image boxes = draw([](double x, double y) { return std::fmod(x, 19) > 7 && std::fmod(y, 12) > 7; }, 1);
  EXPECT_TRUE(alike(apply("smaa", boxes), boxes, 1e-6));
  EXPECT_LT(pixel_at(apply("smaa:corner_rounding=1", boxes), 7, 7)[0], 0.6);
}

// Sharpening.

TEST_F(Camera, CasRaisesSoftDetailByThePublishedWeight) {
  const auto stripes = [](double dark, double light) {
    return picture([=](int x, int) { return grey(x % 2 ? light : dark); });
  };
  for (const auto& [sharpness, peak] : {std::pair{0, -1 / 8.0}, {1, -1 / 5.0}}) {
    const double weight = peak * std::sqrt(0.3 / 0.4);
    EXPECT_NEAR(pixel_at(apply(fmt::format("cas:sharpness={}", sharpness), stripes(0.3, 0.4)), 9, 9)[0],
                (0.4 + weight * (2 * 0.3 + 2 * 0.4)) / (1 + 4 * weight), 1e-4);
  }
  const Image cut_out = picture([](int x, int) { return x < 9 ? grey(0.5) : Rgba{0.1, 0.9, 0.2, 0}; });
  for (const Image& source : {flat(grey(0.4)), stripes(0, 0.5), stripes(0.5, 20)})
    EXPECT_TRUE(alike(apply("cas", source), source, 1e-6));
  EXPECT_EQ(pixel_at(apply("cas", cut_out), 8, 9), grey(0.5));
}

}  // namespace
}  // namespace lacquer::testing
