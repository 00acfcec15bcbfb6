#include <gtest/gtest.h>

#include <cstring>

#include "materials/texture_file.h"
#include "materials/texture_levels.h"
#include "testing/errors.h"
#include "testing/files.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

using Kind = TextureData::Kind;
using enum TextureRole;

constexpr Encoding srgb{.space = ColorSpace::srgb};

TextureRef made(const Image& image, TextureRole role, Kind kind = Kind::flat) {
  return unwrap(make_texture(image, role, kind));
}

/// As it is stored.
Rgba stored(const TextureData& texture, std::size_t level, int x = 0, int y = 0, int layer = 0) {
  const auto [width, height, depth] = level_layout(texture, level).extent;
  const PixelFormat format =
      texture.format == WGPUTextureFormat_RGBA16Float ? PixelFormat::rgba16f : PixelFormat::rgba8;
  return pixel_at({{width, height * depth}, format, {}, texture.levels.at(level)}, x,
                  y + layer * static_cast<int>(height));
}

::testing::AssertionResult near(const Rgba& got, const Rgba& expected, double tolerance = 0.6 / 255) {
  if (std::ranges::equal(got, expected, [&](double a, double b) { return std::abs(a - b) <= tolerance; }))
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << ::testing::PrintToString(got) << " is not "
                                       << ::testing::PrintToString(expected);
}

Image pair_of(Rgba left, Rgba right, PixelFormat format = PixelFormat::rgba8, Encoding encoding = srgb) {
  return paint({2, 1}, format, [&](int x, int) { return x == 0 ? left : right; }, encoding);
}

TEST(Texture, AveragesColourAsLightAndDataAsNumbers) {
  const Image image = pair_of({0, 0, 1, 1}, {1, 0, 1, 1});
  const TextureRef picture = made(image, color), numbers = made(image, data);
  EXPECT_EQ(picture->format, WGPUTextureFormat_RGBA8UnormSrgb);
  EXPECT_EQ(numbers->format, WGPUTextureFormat_RGBA8Unorm);
  EXPECT_EQ(picture->levels[0], image.pixels);
  EXPECT_TRUE(near(stored(*picture, 1), {linear_to_srgb(0.5), 0, 1, 1}));
  EXPECT_TRUE(near(stored(*numbers, 1), {0.5, 0, 1, 1}));
}

TEST(Texture, WeighsColourByAlpha) {
  const Image cut_out = pair_of({1, 0, 0, 1}, {0, 1, 0, 0});
  EXPECT_TRUE(near(stored(*made(cut_out, color), 1), {1, 0, 0, 0.5}));
  EXPECT_TRUE(near(stored(*made(cut_out, data), 1), {0.5, 0.5, 0, 0.5}));
  EXPECT_TRUE(near(stored(*made(pair_of({0, 0.4, 0, 0}, {0, 0.4, 0, 0}), color), 1), {0, 0.4, 0, 0}));
}

TEST(Texture, KeepsEveryEvenColourAtEveryLevel) {
  for (int code = 0; code < 256; ++code) {
    const Rgba even{code / 255.0, 1 - code / 255.0, 0, code / 255.0};
    const TextureRef texture = made(paint({5, 3}, PixelFormat::rgba8, [&](int, int) { return even; }, srgb), color);
    EXPECT_TRUE(near(stored(*texture, 2), even, 1e-6));
  }
}

TEST(Texture, KeepsTheMeanAtAnySize) {
  for (const Size size : {Size{1, 1}, {7, 1}, {1, 9}, {13, 6}, {31, 33}, {64, 64}}) {
    const Image image = noise(size, 5);
    Rgba mean{};
    for (std::uint32_t i = 0; i < size.area(); ++i) {
      const Rgba pixel = pixel_at(image, static_cast<int>(i % size.width), static_cast<int>(i / size.width));
      for (int c = 0; c < 4; ++c) mean[c] += pixel[c] / static_cast<double>(size.area());
    }
    const TextureRef texture = made(image, data);
    EXPECT_EQ(texture->levels.back().size(), 8);
    EXPECT_TRUE(near(stored(*texture, texture->levels.size() - 1), mean, 1.0 / 2048));
  }
}

TEST(Texture, TakesFloatsOfAnyEncodingAndRange) {
  const Image wild = pair_of({1e9, NAN, -2, 1}, {INFINITY, 4, -2, 1}, PixelFormat::rgba32f, {});
  EXPECT_TRUE(near(stored(*made(wild, color), 1), {65504, 2, -2, 1}));
  for (const PixelFormat format : {PixelFormat::rgba16f, PixelFormat::rgba32f}) {
    const Rgba grey{0.25, 0.25, 0.25, 0.5};
    const Image image = pair_of(grey, grey, format, {ColorSpace::srgb, AlphaMode::premultiplied});
    const double light = srgb_to_linear(0.5);
    EXPECT_TRUE(near(stored(*made(image, color), 0), {light, light, light, 0.5}));
    EXPECT_TRUE(near(stored(*made(image, data), 0), grey));
  }
  const Image bytes = pair_of({0.2, 0, 0, 0.4}, {}, PixelFormat::rgba8, {ColorSpace::srgb, AlphaMode::premultiplied});
  EXPECT_TRUE(near(stored(*made(bytes, color), 0), {0.5, 0, 0, 0.4}));
}

/// Squares of two pixels a side, whose red and green are their place, and whose blue marks their top left.
Image squares(std::uint32_t columns, std::uint32_t rows) {
  return paint({2 * columns, 2 * rows}, PixelFormat::rgba32f, [](int x, int y) {
    return Rgba{std::floor(x / 2.0), std::floor(y / 2.0), x % 2 + y % 2 == 0 ? 1.0 : 0.0, 1};
  });
}

std::string layers_of(const TextureData& texture) {
  std::string text;
  for (int layer = 0; std::cmp_less(layer, texture.depth); ++layer) {
    const Rgba corner = stored(texture, 0, 0, 0, layer);
    text += fmt::format("{}{}{} ", corner[0], corner[1], corner[2] == 1 ? "" : "v");
  }
  return text;
}

TEST(Texture, CutsStripsAndCrosses) {
  EXPECT_EQ(layers_of(*made(squares(6, 1), data, Kind::cube)), "00 10 20 30 40 50 ");
  EXPECT_EQ(layers_of(*made(squares(1, 6), data, Kind::cube)), "00 01 02 03 04 05 ");
  EXPECT_EQ(layers_of(*made(squares(4, 3), data, Kind::cube)), "21 01 10 12 11 31 ");
  EXPECT_EQ(layers_of(*made(squares(3, 4), data, Kind::cube)), "21 01 10 12 11 13v ");
  EXPECT_EQ(layers_of(*made(squares(1, 1), data, Kind::cube)), "00 00 00 00 00 00 ");
  EXPECT_EQ(layers_of(*made(squares(3, 1), data, Kind::array)), "00 10 20 ");
  EXPECT_EQ(layers_of(*made(squares(3, 2), data, Kind::array)), "00 ");
  EXPECT_TRUE(fails_with(make_texture(squares(5, 2), data, Kind::cube), "a 10x4 picture cannot be a cube map"));
}

TEST(Texture, AveragesSlicesButNotLayers) {
  EXPECT_TRUE(near(stored(*made(squares(1, 5), data, Kind::array), 1, 0, 0, 3), {0, 3, 0.25, 1}));
  const TextureRef volume = made(squares(1, 5), data, Kind::volume);
  EXPECT_EQ(volume->levels.size(), 3);
  EXPECT_TRUE(near(stored(*volume, 2), {0, 2, 0.25, 1}));
}

TEST(Texture, RefusesAnImageThatIsNone) {
  EXPECT_TRUE(fails_with(make_texture({}, color), "a 0x0 texture is empty"));
  EXPECT_TRUE(fails_with(make_texture({.size = {2, 2}}, color), "a 2x2 image needs 16 bytes, but has 0"));
  EXPECT_TRUE(fails_with(make_texture({.size = {20000, 2}}, color), "too large"));
}

TEST(Texture, IsWhiteForEveryKind) {
  for (const Kind kind : {Kind::flat, Kind::cube, Kind::array, Kind::volume}) {
    EXPECT_EQ(white_texture(kind)->kind, kind);
    EXPECT_EQ(white_texture(kind)->levels, std::vector(1, std::vector(kind == Kind::cube ? 24 : 4, std::byte{255})));
  }
}

TEST(TextureFile, ReadsImagesThroughTheLibrary) {
  const LibraryDesc library{.read_image = [](const std::string&) { return squares(5, 2); }};
  EXPECT_EQ(read_texture("wall.png", color, Kind::flat, library)->levels.size(), 4);
  EXPECT_FAILURE(read_texture("wall.png", color, Kind::cube, library), "wall.png: error: a 10x4 picture");
  EXPECT_FAILURE(read_texture("wall.png", color, Kind::flat, {}), "cannot read image files");
}

/// `header` is the version, the width, the height, the levels and the format.
std::string rmip(std::array<std::uint32_t, 5> header, std::size_t bytes) {
  std::string file = "RMIP" + std::string(sizeof header, '\0');
  std::memcpy(&file[4], header.data(), sizeof header);
  for (std::size_t i = 0; i < bytes; ++i) file += static_cast<char>(i);
  return file;
}

TextureRef read_rmip(const std::string& file, TextureRole role = color, Kind kind = Kind::flat) {
  const TemporaryFolder folder;
  return read_texture(folder.write("wall.RMIP", file).string(), role, kind, {});
}

TEST(TextureFile, ReadsEveryRmipFormat) {
  // Levels of 12x8, 6x4, 3x2 and 1x1 are 127 texels, or 10 blocks.
  constexpr std::pair<WGPUTextureFormat, std::size_t> formats[] = {
      {WGPUTextureFormat_RGBA8UnormSrgb, 508},   {WGPUTextureFormat_RGBA8Unorm, 508},
      {WGPUTextureFormat_BC7RGBAUnormSrgb, 160}, {WGPUTextureFormat_BC7RGBAUnorm, 160},
      {WGPUTextureFormat_BC5RGUnorm, 160},       {WGPUTextureFormat_BC1RGBAUnormSrgb, 80},
      {WGPUTextureFormat_BC1RGBAUnorm, 80},      {WGPUTextureFormat_BC3RGBAUnormSrgb, 160},
      {WGPUTextureFormat_BC3RGBAUnorm, 160},     {WGPUTextureFormat_BC4RUnorm, 80}};
  for (std::uint32_t number = 0; number < std::size(formats); ++number) {
    const auto [format, bytes] = formats[number];
    const TextureRef texture = read_rmip(rmip({1 + number % 2, 12, 8, 4, number}, bytes));
    EXPECT_EQ(texture->format, format);
    EXPECT_EQ(texture->levels.at(3).back(), static_cast<std::byte>(bytes - 1));
  }
  EXPECT_EQ(read_rmip(rmip({2, 4, 4, 1, 2}, 16), data)->format, WGPUTextureFormat_BC7RGBAUnorm);
  EXPECT_EQ(read_rmip(rmip({2, 3, 5, 1, 0}, 60))->size, (Size{3, 5}));
  EXPECT_EQ(read_rmip(rmip({2, 6, 1, 1, 0}, 24), color, Kind::cube)->depth, 6);
}

TEST(TextureFile, RefusesADamagedRmip) {
  const std::string whole = rmip({2, 4, 4, 3, 5}, 24);
  for (std::size_t length = 0; length < whole.size(); ++length)
    EXPECT_FAILURE(read_rmip(whole.substr(0, length)), length < 24 ? "no RMIP header" : "its header calls for 48");
  EXPECT_FAILURE(read_rmip(whole + "more"), "its header calls for 48");
  EXPECT_FAILURE(read_rmip(whole, color, Kind::cube), "cannot be cut");
  EXPECT_FAILURE(read_rmip(rmip({2, 16384, 16384, 15, 0}, 4)), "the file has 28 bytes");
  EXPECT_FAILURE(read_rmip(rmip({2, ~0U, ~0U, 1, 0}, 4)), "a side must be from 1 to 16384");
  EXPECT_FAILURE(read_rmip(rmip({2, 0, 4, 1, 0}, 0)), "a side must be");
  EXPECT_FAILURE(read_rmip(rmip({2, 4, 4, ~0U, 0}, 64)), "cannot have 4294967295 levels");
  EXPECT_FAILURE(read_rmip(rmip({2, 4, 4, 0, 0}, 0)), "cannot have 0 levels");
  EXPECT_FAILURE(read_rmip(rmip({3, 4, 4, 1, 0}, 64)), "version 3");
  EXPECT_FAILURE(read_rmip(rmip({2, 4, 4, 1, 10}, 64)), "format 10");
  EXPECT_FAILURE(read_rmip(rmip({2, 6, 4, 1, 5}, 16)), "multiples of 4");
  EXPECT_FAILURE(read_texture("missing.rmip", color, Kind::flat, {}), "missing.rmip: error: cannot read");
}

}  // namespace
}  // namespace lacquer::testing
