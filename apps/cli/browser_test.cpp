// `lacquer filter` against screenshots from headless Chromium.

#include <lacquer/media/image_file.h>
#include <unistd.h>

#include <cmath>
#include <ranges>

#include "base/text.h"
#include "cli_test.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

constexpr Size tile{160, 120};
constexpr int columns = 8;

/// Ramps, hard edges, fine detail, a soft rim and a translucent bar, on a ground that hides a colour.
Image test_card() {
  const auto color = [](int x, int y) {
    const double disc = std::clamp(40 - std::hypot(x - 105, y - 55), 0.0, 1.0);
    if (x < 56 && y < 84) return Rgba{x / 55.0, y / 83.0, (x / 7 + y / 7) % 2 * 0.9, 1};
    if (y >= 100 && x >= 20) return Rgba{1 - x / 160.0, 0.4, x / 160.0, 0.6};
    return Rgba{0.5 + 0.5 * std::sin(x / 6.0), 0.5 + 0.5 * std::cos(y / 5.0), 0.5 + 0.5 * std::sin(x * y / 400.0),
                disc};
  };
  return paint(tile, PixelFormat::rgba8, color, {ColorSpace::srgb});
}

class Browser : public Cli {
 protected:
  struct Difference {
    double largest = 0;  ///< In codes.
    double psnr = 0;     ///< In decibels.
  };

  void SetUp() override {
    if (shell("command -v chromium") != 0) GTEST_SKIP() << "chromium is not on the PATH";
    unwrap(media::write_image(folder_ / "card.png", test_card(), {.has_alpha = true}));
  }

  /// Of premultiplied colour and alpha, which is what shows on any background.
  std::vector<Difference> compare(const std::vector<std::string>& chains) const {
    const Image page = screenshot(chains);
    std::vector<Difference> differences;
    for (const auto& [index, chain] : std::views::enumerate(chains)) {
      succeed("filter card.png -o ours.png " + shell_word(chain));
      const Image ours = unwrap(media::read_image(folder_ / "ours.png")).image;
      const auto left = static_cast<int>(index % columns * tile.width),
                 top = static_cast<int>(index / columns * tile.height);
      double largest = 0, squares = 0;
      for (int y = 0; std::cmp_less(y, tile.height); ++y) {
        for (int x = 0; std::cmp_less(x, tile.width); ++x) {
          const Rgba a = pixel_at(ours, x, y), b = pixel_at(page, left + x, top + y);
          for (int c = 0; c < 4; ++c) {
            const double error = c < 3 ? a[c] * a[3] - b[c] * b[3] : a[3] - b[3];
            largest = std::max(largest, std::round(255 * std::abs(error)));
            squares += error * error;
          }
        }
      }
      differences.emplace_back(largest, -10 * std::log10(squares / static_cast<double>(4 * tile.area())));
      fmt::println("{:2} codes {:5.1f} dB  {}", largest, differences.back().psnr, chain);
    }
    return differences;
  }

 private:
  int shell(const std::string& command) const {
    const std::string whole = fmt::format("cd {} && {} >log 2>&1", shell_word(folder_.path().string()), command);
    return std::system(whole.c_str());  // NOLINT(bugprone-command-processor): the tests write the text.
  }

  Image screenshot(const std::vector<std::string>& chains) const {
    std::string html = fmt::format("<!doctype html><body style='margin:0;width:{}px'>", columns * tile.width);
    for (const std::string& chain : chains)
      html += fmt::format(
          "<div style='float:left;overflow:hidden'><img src=card.png style='display:block;filter:{}'></div>", chain);
    const std::filesystem::path page = folder_.write("page.html", html);
    EXPECT_EQ(shell(fmt::format(
                  "timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run "
                  "--disable-background-networking "
                  "--disable-component-update --disable-sync --user-data-dir=profile {} --hide-scrollbars "
                  "--force-color-profile=srgb --force-device-scale-factor=1 --default-background-color=00000000 "
                  "--window-size={},{} --screenshot=page.png {}",
                  geteuid() == 0 ? "--no-sandbox" : "", columns * tile.width,
                  (chains.size() / columns + 4) * tile.height, shell_word("file://" + page.string()))),
              0)
        << contents_of(folder_ / "log");
    return unwrap(media::read_image(folder_ / "page.png")).image;
  }
};

TEST_F(Browser, ColourFunctionsAreWithinTwoCodes) {
  const std::vector<std::string> chains{
      "none",
      "brightness(0.4)",
      "brightness(170%)",
      "contrast(0.3)",
      "contrast(2)",
      "grayscale()",
      "grayscale(0.6)",
      "hue-rotate(90deg)",
      "hue-rotate(-0.4turn)",
      "invert(1)",
      "invert(30%)",
      "opacity(0.35)",
      "saturate(0.3)",
      "saturate(2.5)",
      "sepia(1)",
      "sepia(0.45)",
      "sepia(3) opacity(2)",
      "brightness(2) brightness(0.5)",
      "contrast(1.4) sepia(0.7) hue-rotate(200deg)",
      "opacity(0.6) invert(0.8) saturate(2)",
      "brightness(1.1) contrast(1.2) saturate(1.3) grayscale(0.2) sepia(0.3) invert(0.1) hue-rotate(20deg)"};
  for (const auto& [chain, difference] : std::views::zip(chains, compare(chains)))
    EXPECT_LE(difference.largest, 2) << chain;
}

// Below 0.8px, Chromium's software path does not blur at all. Lacquer does.
TEST_F(Browser, BlursAndShadowsReachFortyDecibels) {
  const std::vector<std::string> chains{"blur(0.8px)",
                                        "blur(1px)",
                                        "blur(1.5px)",
                                        "blur(1.8px)",
                                        "blur(2px)",
                                        "blur(3px)",
                                        "blur(4px)",
                                        "blur(5px)",
                                        "blur(6px)",
                                        "blur(8px)",
                                        "blur(20px)",
                                        "drop-shadow(3px 4px)",
                                        "drop-shadow(2.5px -1.5px red)",
                                        "drop-shadow(0 2px 6px #0008)",
                                        "drop-shadow(rebeccapurple -8px 5px 2px)",
                                        "drop-shadow(0 0 16px rgb(255 128 0 / 80%))",
                                        "blur(4px) drop-shadow(0 2px 6px #0008) hue-rotate(90deg)",
                                        "sepia(1) blur(3px) contrast(1.5)",
                                        "drop-shadow(4px 0 2px cyan) drop-shadow(0 4px 2px hsl(300, 100%, 50%))"};
  for (const auto& [chain, difference] : std::views::zip(chains, compare(chains)))
    EXPECT_GE(difference.psnr, 40) << chain;
}

TEST_F(Browser, ColoursAreReadAlike) {
  std::vector<std::string> chains;
  for (const char* color : {"greenyellow", "Gray", "#1a3c", "rgba(10, 200, 300, .5)", "rgb(20% 40% 80%)",
                            "hsl(0.1turn 70% 35%)", "hsla(-100, 50%, 70%, 0.7)", "hwb(200 20% 30%)", "hwb(10 80% 60%)",
                            "oklab(0.6 -0.1 0.05)", "oklch(70% 0.12 250)"})
    chains.push_back(fmt::format("drop-shadow(9px 9px {})", color));
  for (const auto& [chain, difference] : std::views::zip(chains, compare(chains)))
    EXPECT_LE(difference.largest, 2) << chain;
}

}  // namespace
}  // namespace lacquer::testing
