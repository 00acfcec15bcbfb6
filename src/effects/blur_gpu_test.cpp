// gaussian_blur and bloom.

#include <cmath>
#include <limits>

#include "effects/effects_test.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

class Blur : public ::testing::Test {
 protected:
  Image run(const std::string& spec, const Image& source) { return render(renderer_, stack_of({spec}), source); }

  ImageRenderer renderer_{shared_device()};
};

/// By the definition: in linear, premultiplied light, with the edge pixels extended.
Image true_gaussian(const Image& source, double sigma) {
  const int radius = static_cast<int>(std::ceil(5 * sigma));
  const auto convolve = [&](const Image& image, int dx, int dy) {
    const int length = static_cast<int>(dx ? image.size.width : image.size.height);
    std::vector<std::vector<double>> weights(length, std::vector<double>(length));  // From each texel to each.
    for (int to = 0; to < length; ++to) {
      double total = 0;
      for (int i = -radius; i <= radius; ++i) total += std::exp(-0.5 * i * i / (sigma * sigma));
      for (int i = -radius; i <= radius; ++i)
        weights[to][std::clamp(to + i, 0, length - 1)] += std::exp(-0.5 * i * i / (sigma * sigma)) / total;
    }
    return paint(image.size, PixelFormat::rgba32f, [&](int x, int y) {
      const int to = dx ? x : y;
      Rgba sum{};
      for (int from = std::max(0, to - radius); from <= std::min(length - 1, to + radius); ++from) {
        const Rgba color = pixel_at(image, x + dx * (from - to), y + dy * (from - to));
        for (int c = 0; c < 4; ++c) sum[c] += weights[to][from] * color[c] * (c < 3 ? color[3] : 1);
      }
      for (int c = 0; c < 3; ++c) sum[c] = sum[3] > 0 ? sum[c] / sum[3] : 0;
      return sum;
    });
  };
  return convolve(convolve(source, 1, 0), 0, 1);
}

/// As shown over black. Errors in the dark count thirteen times as much here as in linear light.
Image displayed(const Image& image) {
  return paint(image.size, PixelFormat::rgba32f, [&](int x, int y) {
    Rgba color = pixel_at(image, x, y);
    for (int c = 0; c < 3; ++c) color[c] = linear_to_srgb(color[c] * color[3]);
    return color;
  });
}

Rgba total_light(const Image& image) {
  Rgba sum{};
  for (std::size_t i = 0; i < image.size.area(); ++i) {
    const Rgba color = pixel_at(image, i % image.size.width, i / image.size.width);
    for (int c = 0; c < 3; ++c) sum[c] += color[c] * color[3];
  }
  return sum;
}

TEST_F(Blur, IsWithinTwoCodesOfATrueGaussian) {
  // A hard edge, stripes of every width, a one-pixel border, lone dots, and colour hidden under a transparent patch.
  const Image card = paint({101, 67}, PixelFormat::rgba16f, [](int x, int y) {
    if (x > 70 && y > 45) return Rgba{0, 1, 0, 0};
    return Rgba{x > 41 ? 1.0 : 0.0, y < 30 && x * x / 150 % 2 == 0 ? 1.0 : 0.0,
                y == 0 || x == 0 || (x % 17 == 3 && y % 13 == 5) ? 1.0 : 0.0, 1};
  });
  for (const double sigma : {0.1, 0.6, 1.49, 1.5, 2.0, 3.3, 7.99, 8.0, 11.0, 27.0, 64.0})
    EXPECT_TRUE(alike(displayed(run(fmt::format("gaussian_blur:sigma={}", sigma), card)),
                      displayed(true_gaussian(card, sigma)), 2.0 / 255))
        << sigma;
}

TEST_F(Blur, AFlatColourStaysFlat) {
  const Image flat = paint({33, 9}, PixelFormat::rgba16f, [](int, int) { return Rgba{0.25, 0.5, 0.75, 1}; });
  for (const char* spec : {"gaussian_blur:sigma=0", "gaussian_blur:sigma=4", "gaussian_blur:sigma=1e9", "bloom",
                           "bloom:intensity=1,spread=1"})
    EXPECT_TRUE(alike(run(spec, flat), flat, 0.002)) << spec;
}

/// A light one pixel across, which covers two pixels in part when it is between them.
Image light_at(double x, double alpha_around = 1) {
  return paint({256, 192}, PixelFormat::rgba16f, [&](int px, int py) {
    const double level = py == 96 ? 10'000 * std::max(0.0, 1 - std::abs(px - x)) : 0;
    return Rgba{level, level / 2, 0, level > 0 ? 1 : alpha_around};
  });
}

TEST_F(Blur, BloomKeepsTheLightAndItsGlowIsSteadyAsItMoves) {
  std::vector<double> first;
  for (int step = 0; step <= 32; ++step) {
    const double x = 120 + step / 4.0;
    const Image result = run("bloom:spread=1", light_at(x));
    EXPECT_NEAR(total_light(result)[0], 10'000, 50) << x;
    std::vector<double> glow;  // At distances from the light, wherever that is.
    for (const auto& [dx, dy] : {std::pair{0, 3}, {0, 8}, {10, 0}, {-20, 5}, {0, 30}})
      glow.push_back(
          std::lerp(pixel_at(result, x + dx, 96 + dy)[0], pixel_at(result, x + dx + 1, 96 + dy)[0], x - std::floor(x)));
    if (first.empty()) first = glow;
    for (std::size_t i = 0; i < glow.size(); ++i) EXPECT_NEAR(glow[i] / first[i], 1, 0.06) << x << " " << i;
  }
  EXPECT_GT(first.back(), 0.01);
}

TEST_F(Blur, BadPixelsDoNotSpreadThroughBloom) {
  const auto grey_with = [](double a, double b, double c) {
    return paint({64, 48}, PixelFormat::rgba16f, [&](int x, int y) {
      const double level = y != 20 ? 0.5 : x == 10 ? a : x == 30 ? b : x == 50 ? c : 0.5;
      return Rgba{level, level, level, 1};
    });
  };
  const Image result = run("bloom", grey_with(std::nan(""), std::numeric_limits<double>::infinity(), -100));
  EXPECT_TRUE(std::isfinite(total_light(result)[0]));
  EXPECT_TRUE(alike(result, grey_with(0.5, 0.5, 0.5), 0.004, 1 - 3.5 / (64 * 48)));
}

TEST_F(Blur, AGlowOnTransparencySurvivesEightBitsAndCompositing) {
  Image saved;  // As a PNG holds it.
  unwrap(renderer_.render(stack_of({"bloom:spread=1"}), light_at(128, 0), saved));
  const Image on_black = run("bloom:spread=1", light_at(128));
  for (const int distance : {16, 20, 24, 30}) {
    const Rgba color = pixel_at(saved, 128 + distance, 96);
    const double expected = pixel_at(on_black, 128 + distance, 96)[0];
    EXPECT_GT(expected, 0.02);
    EXPECT_NEAR(srgb_to_linear(color[0]) * color[3], expected, 0.006) << distance;
  }
  EXPECT_EQ(pixel_at(saved, 0, 0)[3], 0);
}

TEST_F(Blur, BloomLeavesLightUnderItsThresholdAlone) {
  const Image source = noise({40, 30}, 4, true);
  EXPECT_TRUE(alike(run("bloom:threshold=1", source), source, 0));
}

}  // namespace
}  // namespace lacquer::testing
