#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <cstring>

#include "base/half.h"
#include "media/conversion.h"
#include "media/pixels.h"
#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer::media {

using testing::contents_of;
using testing::fails_with;

/// Gives a test a folder and the FFmpeg programs, and checks that no library prints or leaves a file behind.
class MediaTest : public ::testing::Test {
 protected:
  void SetUp() override { ::testing::internal::CaptureStderr(); }
  void TearDown() override {
    EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
      EXPECT_FALSE(entry.path().filename().string().starts_with(".lacquer")) << entry.path();
  }

  /// These run in the folder, and return what the program prints.
  std::string ffmpeg(std::string_view arguments) const { return run(FFMPEG, fmt::format("-nostdin -y {}", arguments)); }
  std::string ffprobe(std::string_view entries, std::string_view file, std::string_view streams = "v") const {
    return run(FFPROBE, fmt::format("-select_streams {} -show_entries {} -of default=nw=1:nk=1 {} | xargs echo -n",
                                    streams, entries, file));
  }

  testing::TemporaryFolder folder;

 private:
  std::string run(std::string_view program, std::string_view arguments) const {
    const std::string command =
        fmt::format("cd '{}' && '{}' -v error {} >printed", folder.path().string(), program, arguments);
    EXPECT_EQ(std::system(command.c_str()), 0) << command;  // NOLINT(bugprone-command-processor)
    return contents_of(folder / "printed");
  }
};

/// While it lives, writes past `bytes` in any file fail, as on a full disk.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

inline float sample_at(const Image& image, std::size_t index) {
  if (image.format == PixelFormat::rgba8) return static_cast<float>(view_as<std::uint8_t>(image)[index]) / 255;
  if (image.format == PixelFormat::rgba16f) return from_half(view_as<std::uint16_t>(image)[index]);
  return view_as<float>(image)[index];
}

inline Rgba pixel_at(const Image& image, std::size_t x = 0, std::size_t y = 0) {
  const std::size_t first = (y * image.size.width + x) * 4;
  return {sample_at(image, first), sample_at(image, first + 1), sample_at(image, first + 2),
          sample_at(image, first + 3)};
}

inline Image filled(Size size, Rgba color, Encoding encoding = {.space = ColorSpace::srgb}) {
  Image image{.encoding = encoding};
  reshape(image, size, PixelFormat::rgba32f);
  std::ranges::fill(view_as<Rgba>(image), color);
  return image;
}

inline ::testing::AssertionResult is_near(Rgba actual, Rgba expected, double tolerance) {
  for (int c = 0; c < 4; ++c) {
    if (!(std::abs(actual[c] - expected[c]) <= tolerance))
      return ::testing::AssertionFailure()
             << ::testing::PrintToString(actual) << " is not " << ::testing::PrintToString(expected);
  }
  return ::testing::AssertionSuccess();
}

/// Linear Display P3 in linear sRGB (SMPTE RP 177 on their primaries), and the same for BT.2020 (BT.2087).
inline constexpr Matrix from_p3{{{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0983}}};
inline constexpr Matrix from_bt2020{
    {{1.6605, -0.5876, -0.0728}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1187}}};
inline constexpr Matrix from_srgb{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

inline Rgba mapped(Rgba pixel, const Curve& curve, const Matrix& matrix = from_srgb) {
  Rgba result{0, 0, 0, pixel[3]};
  for (int i = 0; i < 9; ++i) result[i / 3] += static_cast<float>(matrix[i / 3][i % 3] * curve(pixel[i % 3]));
  return result;
}

}  // namespace lacquer::media
